#include "platform/this_program.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QDateTime>
#include <QFileInfo>
#include <QProcess>

#include <csignal>
#include <ctime>

namespace tw::test {
namespace {

/// A script of /bin/zsh in the sandbox. Its processes wait on their input, so they end with this object.
class MacShell {
public:
    MacShell(const Sandbox& sandbox, const QString& script) {
        child.setWorkingDirectory(sandbox.path());
        child.start("/bin/zsh", {"-fc", script});
        child.waitForReadyRead(30'000); // Each script prints once it is ready.
        process = LocalHost().processes()->process(child.processId()).value_or(Process());
    }
    ~MacShell() {
        child.closeWriteChannel();
        child.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(MacShell)

    QProcess child;
    Process process;
};

class MacProcessesTest : public QObject {
    Q_OBJECT

    [[nodiscard]] const ProcessTable& table() const { return *m_host.processes(); }

    LocalHost m_host;

private slots:
    void describesAProcess() {
        const Sandbox sandbox;
        const qint64 beforeMs = QDateTime::currentMSecsSinceEpoch();
        const QString script = "trap : TERM; exec 3>written 4</etc/hosts; echo 训练; read line";
        const MacShell shell(sandbox, script);
        QCOMPARE(shell.process.argv, (QStringList{"/bin/zsh", "-fc", script}));
        QCOMPARE(shell.process.parent, QCoreApplication::applicationPid());
        QVERIFY(!shell.process.isFork);
        QVERIFY(shell.process.startedMs >= beforeMs && shell.process.startedMs <= QDateTime::currentMSecsSinceEpoch());
        QVERIFY(table().pids().contains(shell.process.id.pid));
        const ProcessDetails details = table().inspect(shell.process);
        QCOMPARE(details.workingFolder, m_host.canonical(sandbox.path()));
        QCOMPARE(details.executable, "/bin/zsh");
        QCOMPARE(details.owner, m_host.currentUser());
        const QString written = m_host.canonical(sandbox.path("written"));
        const QStringList files = table().activityOf(shell.process).writtenFiles;
        QVERIFY(files.contains(written) && !files.contains("/private/etc/hosts"));
        QVERIFY(table().filesOpenForWriting({}).contains(written));
        QCOMPARE(table().handlesPoliteSignal(shell.process.id), std::optional(true));
    }

    void describesThisProgram() {
        const Process self = table().process(QCoreApplication::applicationPid()).value();
        QVERIFY(table().inspect(self).environment.contains("PATH"));
        QVERIFY(table().hasLoaded(self, {"/libtorch", "/QtCore"}));
        QVERIFY(!table().hasLoaded(self, {"/libtorch"}));
        const auto clockSeconds = [] { return double(std::clock()) / CLOCKS_PER_SEC; };
        while (clockSeconds() < 0.5) {
        } // Long enough that a wrong length of Mach's tick would show.
        const ProcessUsage usage = table().usage(self.id).value();
        QVERIFY(qAbs(usage.cpuSeconds - clockSeconds()) < 0.2);
        const HostMemory memory = table().memory().value();
        QVERIFY(usage.residentBytes > kMiB && usage.residentBytes < memory.totalBytes);
        QVERIFY(memory.availableBytes > 0 && memory.availableBytes < memory.totalBytes);
    }

    void findsTheOutputFile_data() {
        QTest::addColumn<QString>("redirection");
        QTest::newRow("direct") << "exec >train.log 2>&1";
        QTest::newRow("tee") << "exec > >(tee train.log >/dev/null) 2>&1";
        QTest::newRow("two pipes") << "exec > >(cat | tee -a train.log >/dev/null) 2>&1";
    }
    void findsTheOutputFile() {
        QFETCH(QString, redirection);
        const Sandbox sandbox;
        const MacShell shell(sandbox, "exec 3>&1; " + redirection + "; echo >&3; read line");
        const Output expected{Output::File, m_host.canonical(sandbox.path("train.log"))};
        QTRY_COMPARE(table().outputOf(shell.process, table().all()), expected);
    }

    void tellsHowAProcessEnded() {
        const Sandbox sandbox;
        MacShell shell(sandbox, "echo; read line; exit 7");
        const ExitWatch watch = table().watchExit(shell.process.id);
        QCOMPARE(watch(), std::nullopt);
        shell.child.closeWriteChannel();
        QVERIFY(shell.child.waitForFinished());
        QTRY_COMPARE(watch(), std::optional(ProcessExit{.code = 7}));
        QCOMPARE(watch(), std::optional(ProcessExit{.code = 7}));
        QVERIFY(!table().usage(shell.process.id));
    }

    void stopsOnlyTheIntendedProcess() {
        const Sandbox sandbox;
        const MacShell shell(sandbox, "echo; exec cat");
        const MacShell neighbour(sandbox, "echo; read line");
        const ProcessId& id = shell.process.id;
        QTRY_COMPARE(table().process(id.pid).value().argv, QStringList{"cat"});
        const ExitWatch watch = table().watchExit(id);
        QCOMPARE(table().signal({neighbour.process.id.pid, id.startTicks}, Signal::Force), Delivery::Gone);
        QVERIFY(id.pid > 1 && ::kill(pid_t(id.pid), SIGSTOP) == 0);
        QTRY_COMPARE(table().usage(id).value().activity, ProcessUsage::Suspended);
        QCOMPARE(table().signal(id, Signal::Polite), Delivery::Sent);
        QTRY_COMPARE(watch(), std::optional(ProcessExit{.signal = SIGTERM}));
        QVERIFY(table().usage(neighbour.process.id));
    }

    void givesAFolderOneName() {
        QCOMPARE(m_host.canonical("/tmp/not made yet"), "/private/tmp/not made yet");
        const Sandbox sandbox;
        const QString file = sandbox.write("Runs/Best/train.log", "");
        if (!QFileInfo::exists(sandbox.path("runs")))
            QSKIP("This volume tells letter cases apart.");
        QCOMPARE(m_host.canonical(sandbox.path("RUNS/best/Train.log")), m_host.canonical(file));
    }

    void endsAChildOnceThePipeToItsShellCloses() {
        QProcess child;
        endWithThisProgram(child);
        child.start("/bin/cat", QStringList());
        QVERIFY(child.waitForStarted());
        child.findChild<QProcess*>()->closeWriteChannel(); // As the system does when this program ends.
        QTRY_COMPARE(child.state(), QProcess::NotRunning);
    }
};

REGISTER_TEST(MacProcessesTest);

} // namespace
} // namespace tw::test

#include "mac_processes_test.moc"
