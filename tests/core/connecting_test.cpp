#include "hosts/remote/child_pipe.h"
#include "hosts/remote/connecting_program.h"
#include "hosts/remote/ssh_errors.h"
#include "hosts/remote/wsl.h"
#include "hosts/remote/wsl_schedule.h"
#include "model/host_spec.h"
#include "support/command_line_run.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/test_clock.h"

#include <QScopeGuard>

namespace tw::test {
namespace {

using namespace std::chrono_literals;

QByteArray asUtf16(const QString& text) { return {reinterpret_cast<const char*>(text.utf16()), 2 * text.size()}; }

/// A distribution as WSL's service keeps it, with some Trainwatch programs that watch it. A step is one second.
class SimulatedWsl {
public:
    SimulatedWsl(int programs, int idleSeconds) : m_idleSeconds(idleSeconds), m_programs(size_t(programs)) {}

    /// Returns for how many of these seconds a program was connected.
    int pass(int seconds, int sessions) {
        int connected = 0;
        for (; seconds > 0; --seconds, ++m_now) {
            m_clock.advance(1s);
            bool hasClient = false;
            for (int index = 0; Program & program : m_programs)
                hasClient = step(program, sessions, 17 * index++) || hasClient;
            connected += hasClient ? 1 : 0;
            m_secondsLeft = hasClient || sessions > 0 ? m_idleSeconds : m_secondsLeft - 1;
        }
        return connected;
    }
    [[nodiscard]] bool isRunning() const { return m_secondsLeft > 0; }
    void request() { m_programs.front().schedule.request(); }

private:
    struct Program {
        WslSchedule schedule;
        bool isConnected = false;
    };

    bool step(Program& program, int sessions, int startsAt) const {
        if (!program.isConnected) {
            if (m_now < startsAt || !program.schedule.mayConnect(isRunning()))
                return false;
            program.schedule.beginVisit(std::chrono::seconds(m_idleSeconds));
        }
        program.isConnected = program.schedule.mayStay(sessions);
        program.schedule.settleRequest();
        if (!program.isConnected)
            program.schedule.endVisit();
        return true;
    }

    StoppedClock m_clock;
    int m_idleSeconds;
    int m_secondsLeft = 0;
    int m_now = 0;
    std::vector<Program> m_programs;
};

class ConnectingTest : public QObject {
    Q_OBJECT
private slots:
    void readsTheErrorsOfSsh_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* text, int status, const char* expected) {
            QTest::newRow(name) << QByteArray(text) << status << QString::fromUtf8(expected);
        };
        row("no askpass", "CreateProcessW failed error:2\r\nme@jump: Permission denied (password).\r\nclosed\r\n", 255,
            "refused: me@jump: Permission denied (password).");
        row("escapes", R"(ssh: Could not resolve hostname x: \344\270\215\347\237\245)", 255,
            "ssh: Could not resolve hostname x: 不知");
        row("backslashes", R"(Bad owner or permissions on C:\\Users\\234/.ssh/config)", 255,
            R"(Bad owner or permissions on C:\Users\234/.ssh/config)");
        row("Chinese cmd", "'sh' \xB2\xBB\xCA\xC7\r\n", 1, "Windows");
        row("German cmd", "Der Befehl \"sh\" ist entweder falsch geschrieben oder\r\n", 1, "Windows");
        row("PowerShell", "sh : ...\r\n + FullyQualifiedErrorId : CommandNotFoundException\r\n", 1, "Windows");
        row("container", "exec: \"sh\": executable file not found", 127, "exec: \"sh\": executable file not found");
    }
    void readsTheErrorsOfSsh() {
        QFETCH(const QByteArray, text);
        QFETCH(const int, status);
        const SshError error = parseSshError(text, status);
        const QString told = error.isLoginRefused ? QString("refused: " + error.message) : error.message;
        QTEST(error.isFromWindowsShell ? u"Windows"_s : told, "expected");
    }
    void neverTakesAProgramFromTheCurrentFolder() {
        const QString program = programPath("standin");
        const auto restore = qScopeGuard([folder = QDir::currentPath(), path = qgetenv("PATH")] {
            QDir::setCurrent(folder);
            qputenv("PATH", path);
        });
        QVERIFY(QDir::setCurrent(parentOf(program)));
        qputenv("PATH", ".");
        QCOMPARE(findConnectingProgram("standin"), QString());
        qputenv("PATH", parentOf(program).toLocal8Bit());
        QCOMPARE(findConnectingProgram("standin"), program);
    }
    void handsOverOutputWithoutWaitingForMore() {
        const QStringList command = kIsOnWindows ? QStringList{"cmd", "/q", "/d"} : QStringList{"sh"};
        ChildPipe pipe(command, {}, true);
        auto quickest = std::chrono::steady_clock::duration::max();
        for (int round = 0; round < 100 && quickest >= ChildPipe::kLongestWait / 2; ++round) {
            const auto start = std::chrono::steady_clock::now();
            QByteArray output = pipe.exchange(kIsOnWindows ? "echo here\r\n" : "echo here\n").value_or("");
            while (!output.contains("here") && pipe.isRunning())
                output += pipe.exchange({}).value_or("");
            QVERIFY(output.contains("here"));
            quickest = std::min(quickest, std::chrono::steady_clock::now() - start);
        }
        QVERIFY(quickest < ChildPipe::kLongestWait / 2);
    }
    void readsWhatWslSays() {
        const QString list = "Ubuntu-22.04\r\ndocker-desktop\r\nDebian\r\n";
        QCOMPARE(wsl::parseList(list.toUtf8()), (QStringList{"Ubuntu-22.04", "Debian"}));
        QCOMPARE(wsl::parseList(asUtf16(list)), (QStringList{"Ubuntu-22.04", "Debian"}));
        QCOMPARE(wsl::parseList(asUtf16(u"没有正在运行的分发。\r\n"_s)), QStringList());
        QVERIFY(wsl::parseIdleTimeout("[wsl2]\nvmIdleTimeout=-1\n") == 15s);
        QVERIFY(wsl::parseIdleTimeout("[general]\n# instanceIdleTimeout=1\n[wsl2]\ninstanceIdleTimeout=2") == 15s);
        QVERIFY(wsl::parseIdleTimeout("[general]\r\ninstanceIdleTimeout = 600000\r\n") == 10min);
        QVERIFY(!wsl::parseIdleTimeout("[wsl2]\n[General]\nx=1\ninstanceidletimeout=-1"));
    }
    void namesPathsInWsl() {
        const auto parsed = [](const char* path) {
            return wsl::parseSharePath(QString::fromUtf8(path), {"Ubuntu"}).value_or(HostPath()).text();
        };
        QCOMPARE(parsed(R"(\\wsl$\ubuntu\home\李\run)"), u"wsl/Ubuntu:/home/李/run"_s);
        QCOMPARE(parsed("//WSL.localhost/Debian"), "wsl/Debian:/");
        QCOMPARE(parsed(R"(\\?\UNC\wsl.localhost\Ubuntu\a)"), "wsl/Ubuntu:/a");
        QCOMPARE(parsed(R"(\\wsl\share\a)"), "");
        QCOMPARE(HostPath::parse("wsl/Ubuntu:run").host, "wsl/Ubuntu");
        QCOMPARE(HostSpec::parse("wsl/docker/box").value_or(HostSpec()).ssh, "wsl");
        QVERIFY(!HostSpec::parse("wsl/--shutdown"));
    }
    void letsWslFallAsleep_data() {
        QTest::addColumn<int>("programs");
        QTest::addColumn<int>("idleSeconds");
        QTest::addColumn<int>("longest");
        QTest::newRow("one") << 1 << 15 << 36;
        QTest::newRow("window and watcher") << 2 << 15 << 36;
        QTest::newRow("long time-out") << 2 << 600 << 621;
        QTest::newRow("more that start later") << 6 << 15 << 60;
    }
    void letsWslFallAsleep() {
        QFETCH(const int, programs);
        QFETCH(const int, idleSeconds);
        QFETCH(const int, longest);
        SimulatedWsl machine(programs, idleSeconds);
        QCOMPARE(machine.pass(5, 0), 0);
        QCOMPARE(machine.pass(30, 1), 29);
        QCOMPARE(machine.pass(19, 0), 19);
        (void)machine.pass(longest - 19, 0);
        QVERIFY(!machine.isRunning());
        QCOMPARE(machine.pass(3600, 0), 0);
        machine.request();
        QCOMPARE(machine.pass(119, 0), 119);
        (void)machine.pass(3 * idleSeconds + 300, 0);
        QVERIFY(!machine.isRunning());
    }
    void readsNowAndThenWhereSomethingElseKeepsWslRunning() {
        StoppedClock clock;
        WslSchedule schedule;
        for (const auto absence : {40s, 80s, 160s}) {
            schedule.beginVisit(15s);
            QVERIFY(!schedule.mayStay(0));
            schedule.endVisit();
            clock.advance(absence - 1s);
            QVERIFY(!schedule.mayConnect(true));
            clock.advance(1s);
            QVERIFY(schedule.mayConnect(true));
        }
        schedule.beginVisit(15s);
        QVERIFY(schedule.mayStay(0));
        clock.advance(WslSchedule::kStayAfterSessions);
        QVERIFY(!schedule.mayStay(0));
        schedule.beginVisit(std::nullopt);
        clock.advance(1h);
        QVERIFY(schedule.mayStay(0));
    }
};

REGISTER_TEST(ConnectingTest);

} // namespace
} // namespace tw::test

#include "connecting_test.moc"
