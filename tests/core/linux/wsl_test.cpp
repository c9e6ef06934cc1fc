#include "analysis/verdicts.h"
#include "engine/polling_engine.h"
#include "hosts/remote/remote_host.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/sshd.h"
#include "support/test_clock.h"

#include <QStandardPaths>

namespace tw::test {
namespace {

using namespace std::chrono_literals;

/// A wsl.exe with one distribution, `Ubuntu`, which is this machine. As in WSL, a command starts the distribution, and
/// runs under a process named Relay. The test decides when the idle time-out passes.
class StandInWsl {
public:
    explicit StandInWsl(const Sandbox& sandbox) : m_sandbox(sandbox) {
        writeProgram(sandbox.path("wsl/wsl.exe"), uR"(cd '%1'
if [ "$*" = '--list --running --quiet' ]; then
    echo >>lists
    [ -e running ] && printf 'U\0b\0u\0n\0t\0u\0\r\0\n\0'
    exit 0
fi
[ "$1 $2 $3" != '-d Ubuntu --exec' ] && echo 'There is no distribution with the supplied name.' && exit 255
shift 3
echo $$ >>clients
: >running
exec './Relay(1)' -c '"$@"; exit' sh "$@")"_s.arg(sandbox.path("wsl"))
                                                      .toUtf8());
        QFile::link(QStandardPaths::findExecutable("sh"), sandbox.path("wsl/Relay(1)"));
        qputenv(kWslVariable, sandbox.path("wsl/wsl.exe").toUtf8());
        TestClock::skip(1min); // An earlier test's list is then too old.
    }
    ~StandInWsl() { qunsetenv(kWslVariable); }
    Q_DISABLE_COPY_MOVE(StandInWsl)

    /// Lasts until its input is closed.
    void openTerminal(QProcess& terminal) const {
        terminal.start(m_sandbox.path("wsl/wsl.exe"), {"-d", "Ubuntu", "--exec", "sh", "-c", "echo; read -r line"});
        terminal.waitForReadyRead();
    }
    [[nodiscard]] bool isRunning() const { return QFile::exists(m_sandbox.path("wsl/running")); }
    [[nodiscard]] qsizetype commands() const { return readFile(m_sandbox.path("wsl/clients")).count('\n'); }
    /// Stops the distribution unless a client is attached. True if it has stopped.
    [[nodiscard]] bool timeOut() const {
        const QByteArrayList pids = readFile(m_sandbox.path("wsl/clients")).trimmed().split('\n');
        if (std::ranges::none_of(pids, [](const QByteArray& pid) { return QFile::exists("/proc/" + pid); }))
            QFile::remove(m_sandbox.path("wsl/running"));
        return !isRunning();
    }
    /// Lets time pass until the distributions have been listed twice more.
    [[nodiscard]] bool awaitLists() const {
        const auto lists = [this] { return readFile(m_sandbox.path("wsl/lists")).size(); };
        return QTest::qWaitFor([&, before = lists()] { return TestClock::skip(5s), lists() >= before + 2; }, 30'000);
    }

private:
    const Sandbox& m_sandbox;
};

bool isAsleep(const std::optional<Outage>& outage) { return outage && outage->isAsleep(); }

class WslTest : public QObject {
    Q_OBJECT
private slots:
    void findsARunningDistributionAndLetsItStop() {
        const Sandbox sandbox;
        const StandInWsl wsl(sandbox);
        const RunId id{"wsl/Ubuntu", sandbox.copyRun("swift-dpo")};
        QProcess terminal;
        wsl.openTerminal(terminal);
        PollingEngine engine({sandbox.host, RunStore(sandbox.path("state/runs.json"))});
        QTRY_VERIFY(engine.hosts().value(id.host).hasAnswered);
        engine.send(command::Open{"//wsl.localhost/Ubuntu" + id.key});
        QTRY_VERIFY(engine.snapshot(id) && engine.snapshot(id)->state() == State::Finished);

        terminal.closeWriteChannel();
        QVERIFY(terminal.waitForFinished());
        QTRY_VERIFY((TestClock::skip(1s), isAsleep(engine.host(id.host)->outage())));
        QTRY_VERIFY(wsl.timeOut());
        QVERIFY(wsl.awaitLists());
        QVERIFY(!wsl.isRunning());
        QTRY_VERIFY(isAsleep(engine.snapshot(id)->outage));
        QCOMPARE(engine.snapshot(id)->state(), State::Finished);
        QCOMPARE(verdictOf(*engine.snapshot(id)).action, Verdict::Reconnect);

        engine.send(command::Open{id.text()});
        QTRY_VERIFY(!engine.snapshot(id)->outage);
        QVERIFY(wsl.isRunning());
    }
    void staysOnlyForTheUsersSessions() {
        const Sandbox sandbox;
        const StandInWsl wsl(sandbox);
        const HostSpec spec{.distribution = "Ubuntu"};
        ShellConnection window(spec, {}, {.heartbeatPause = 1s});
        QVERIFY(isAsleep(window.reach()));
        QCOMPARE(wsl.commands(), 0);
        QCOMPARE(sandbox.host->stat("//wsl$/Ubuntu/run").problem().detail, "WSL is asleep");

        QProcess terminal;
        wsl.openTerminal(terminal);
        QVERIFY(wsl.awaitLists());
        ShellConnection watcher(spec, {}, {.heartbeatPause = 1s});
        QCOMPARE(watcher.ask("wsl_sessions").output, "1\n");
        QCOMPARE(window.ask("wsl_sessions").output, "1\n");
        terminal.closeWriteChannel();
        QVERIFY(terminal.waitForFinished());
        QCOMPARE(window.ask("wsl_sessions").output, "0\n");
    }
    void saysWhyARequestFailed() {
        const Sandbox sandbox;
        const StandInWsl wsl(sandbox);
        ShellConnection link(HostSpec{.distribution = "Gone"}, {});
        link.reconnect();
        QCOMPARE(link.reach().value_or(Outage()).reason, "There is no distribution with the supplied name.");
    }
};

REGISTER_TEST(WslTest);

} // namespace
} // namespace tw::test

#include "wsl_test.moc"
