#include "discovery/pane_copy.h"
#include "discovery/task_finder.h"
#include "hosts/pane_copies.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/sshd.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTest>

#include <future>

namespace tw::test {
namespace {

/// A real tmux server on a socket of its own, with one shell that works in the sandbox. There, `python` is the
/// stand-in.
class TmuxServer {
public:
    explicit TmuxServer(const Sandbox& sandbox) {
        QDir().mkpath(sandbox.path("env/bin"));
        QFile::link(TEST_PROGRAMS "/standin", sandbox.path("env/bin/python"));
        run({"new-session", "-d", "-c", sandbox.path(), "env", "PATH=" + sandbox.path("env/bin:/usr/bin:/bin"),
             "STANDIN_ACTS=loop", "PS1=me@box:~$ ", "HISTFILE=", "bash", "--norc"});
        enter("echo pri''vate-before");
        if (!comesToShow("private-before\nme@box:~$"))
            qWarning("The shell did not start: %s", qPrintable(text()));
    }
    ~TmuxServer() { run({"kill-server"}); }
    Q_DISABLE_COPY_MOVE(TmuxServer)

    QString run(const QStringList& arguments) const {
        const QStringList tmux{"tmux", "-u", "-S", m_folder.filePath("socket"), "-f", "/dev/null"};
        return QString::fromUtf8(LocalHost().run(tmux + arguments, std::chrono::seconds(20)).output);
    }
    void enter(const QString& line) const { run({"send-keys", line, "Enter"}); }
    [[nodiscard]] QString text() const { return run({"capture-pane", "-t", "%0", "-p", "-J", "-S", "-"}); }
    [[nodiscard]] bool comesToShow(const QString& part) const {
        return QTest::qWaitFor([&] { return text().contains(part); }, 30'000);
    }

private:
    QTemporaryDir m_folder;
};

QString wholeLogOf(const HostPtr& host, const Task& task) {
    return QString::fromUtf8(host->readWhole(task.output.path, kMiB).valueOr({}));
}

/// True if the log has each step from the first on, once and in order.
bool countsFromOne(const QString& log) {
    int step = 0;
    for (const QRegularExpressionMatch& match : QRegularExpression("iter (\\d+):").globalMatch(log)) {
        if (match.captured(1).toInt() != ++step)
            return false;
    }
    return step > 0;
}

class TmuxTest : public QObject {
    Q_OBJECT
private slots:
    void init() { QDir(parentOf(paneFolderOf(LocalHost()))).removeRecursively(); }

    void aJobHasItsLogCurveAndCause_data() {
        QTest::addColumn<bool>("isRemote");
        QTest::addColumn<QString>("command");
        QTest::newRow("here") << false << "python train.py";
        QTest::newRow("over SSH") << true << "python train.py";
        QTest::newRow("in a script") << false << "sh run.sh";
    }
    void aJobHasItsLogCurveAndCause() {
        QFETCH(bool, isRemote);
        QFETCH(QString, command);
        const auto sshd = isRemote ? std::make_unique<Sshd>() : nullptr;
        const Sandbox sandbox;
        sandbox.write("run.sh", "echo private-first\npython train.py\necho private-in-script\n");
        const HostPtr host = isRemote ? HostPtr(Sshd::connect()) : sandbox.host;
        const TmuxServer tmux(sandbox);
        tmux.enter(command);
        QVERIFY(tmux.comesToShow("iter 20:"));
        TaskFinder finder(host);
        Task task;
        QTRY_COMPARE((task = finder.scan().value(0)).output.kind, Output::File);
        QCOMPARE(QFile::exists(task.output.path), !isRemote);
        const QString stored = storedPanePath(*host, task.output.path);
        QCOMPARE(QFile::permissions(stored) & 0x77, 0);
        QCOMPARE(QFile::permissions(parentOf(stored)) & 0x77, 0);
        QCOMPARE(RunReader(host).load({.task = task})->state(), State::Running);

        sandbox.write("crash", {});
        QVERIFY(tmux.comesToShow("\nme@box:~$ \n"));
        tmux.enter("echo pri''vate-after");
        QVERIFY(tmux.comesToShow("private-after\nme@box:~$"));
        const QString shown = tmux.text();
        QTRY_VERIFY(TaskFinder(host).scan().isEmpty()); // Not the finder that began the copy.
        QCOMPARE(tmux.text(), shown);
        const QString log = wholeLogOf(host, task);
        QVERIFY2(countsFromOne(log) && log.endsWith("2.00 GiB\n") && !log.contains("private"), qPrintable(log));
        const DetailPtr run = RunReader(host).load(contextFor({}, task.output.path));
        QCOMPARE(run->state(), State::Failed);
        QCOMPARE(run->status.evidence, "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB");
        QCOMPARE(run->curves.value(run->roles.value("loss")).line.size(), log.count("iter "));
        QCOMPARE(QDir(parentOf(stored)).entryList(QDir::Files), {baseName(stored)});
    }

    void twoWatchersMakeOneLog() {
        const Sandbox sandbox;
        const TmuxServer tmux(sandbox);
        tmux.enter("python train.py");
        const auto watch = [&] {
            TaskFinder finder(sandbox.host);
            QString log;
            (void)QTest::qWaitFor(
                [&] { return (log = wholeLogOf(sandbox.host, finder.scan().value(0))).contains("iter 200:"); }, 60'000);
            return log;
        };
        std::future<QString> other = std::async(std::launch::async, watch);
        for (const QString& log : {watch(), other.get()})
            QVERIFY2(countsFromOne(log) && log.contains("iter 200:"), qPrintable(log));
    }

    void aSuspendedJobsPaneIsNotCopied() {
        const Sandbox sandbox;
        const TmuxServer tmux(sandbox);
        tmux.enter("python train.py");
        TaskFinder finder(sandbox.host);
        Task task;
        QTRY_COMPARE((task = finder.scan().value(0)).output.kind, Output::File);
        tmux.run({"send-keys", "C-z"});
        QVERIFY(tmux.comesToShow("Stopped"));
        tmux.enter("echo pri''vate-between");
        QVERIFY(tmux.comesToShow("private-between"));
        tmux.enter("fg");
        const QRegularExpression goesOn("may be missing here]\niter ");
        QTRY_VERIFY(wholeLogOf(sandbox.host, finder.scan().value(0)).contains(goesOn));
        QVERIFY(!wholeLogOf(sandbox.host, task).contains("vate-"));
    }

    void keysAndBackgroundProgramsAreLeftOut() {
        const Sandbox sandbox;
        sandbox.write("noise.sh", "read word <order; echo iter 0: private-$word; read word <order\n");
        const TmuxServer tmux(sandbox);
        tmux.enter("mkfifo order; sh noise.sh &");
        tmux.enter("python train.py");
        TaskFinder finder(sandbox.host);
        Task task;
        QTRY_COMPARE((task = finder.scan().value(0)).output.kind, Output::File);
        const auto copiesOn = [&] {
            const QString next = u"iter %1:"_s.arg(tmux.text().count("iter ") + 5);
            const auto stepIn = [](const QString& text) {
                return text.section("iter ", -1).section(':', 0, 0).toInt();
            };
            return QTest::qWaitFor(
                [&] { return stepIn(wholeLogOf(sandbox.host, finder.scan().value(0))) > stepIn(next); }, 30'000);
        };
        QCOMPARE(QProcess::execute("sh", {"-c", R"(echo behind >"$0")", sandbox.path("order")}), 0);
        QVERIFY(tmux.comesToShow("private-behind"));
        QVERIFY(copiesOn());

        // Only a client's keys count as typing, so one is attached from a pane of another session.
        const QString socket = tmux.run({"display-message", "-p", "#{socket_path}"}).trimmed();
        tmux.run({"new-session", "-d", "-s", "keyboard", "env", "TMUX=", "TERM=screen", "tmux", "-S", socket, "attach",
                  "-t", "$0"});
        QTRY_VERIFY(!tmux.run({"list-clients"}).isEmpty());
        tmux.run({"send-keys", "-t", "keyboard:", "private-typed", "Enter"});
        QTRY_VERIFY(tmux.text().contains("typed"));
        QVERIFY(copiesOn());
        const QString log = wholeLogOf(sandbox.host, task);
        QVERIFY2(!log.contains("private") && !log.contains("typed"), qPrintable(log));
    }

    void aPaneThatClosesWithItsJobLeavesItsTraceback() {
        const Sandbox sandbox;
        const TmuxServer tmux(sandbox);
        tmux.run({"new-window", "-d", "-c", sandbox.path(), "env", "STANDIN_ACTS=loop linger",
                  sandbox.path("env/bin/python"), "train.py"});
        TaskFinder finder(sandbox.host);
        Task task;
        QTRY_COMPARE((task = finder.scan().value(0)).output.kind, Output::File);
        sandbox.write("crash", {});
        QTRY_VERIFY(wholeLogOf(sandbox.host, task).contains("2.00 GiB")); // With no further scan.
        sandbox.write("exit", {});
        QTRY_VERIFY(finder.scan().isEmpty());
        QCOMPARE(RunReader(sandbox.host).load(contextFor({}, task.output.path))->state(), State::Failed);
    }

    void aDeadPaneTellsTheExitStatusOverSsh() {
        const Sshd sshd;
        const Sandbox sandbox;
        const TmuxServer tmux(sandbox);
        tmux.run({"set-option", "-gw", "remain-on-exit", "on"});
        tmux.run({"new-window", "-d", "-c", sandbox.path(), "env", "STANDIN_ACTS=loop", sandbox.path("env/bin/python"),
                  "train.py"});
        const HostPtr host = Sshd::connect();
        TaskFinder finder(host);
        Task task;
        QTRY_COMPARE((task = finder.scan().value(0)).output.kind, Output::File);
        sandbox.write("exit", "7");
        QTRY_VERIFY(finder.scan().isEmpty() && !finder.exits().isEmpty());
        QCOMPARE(finder.exits().first().exit, ProcessExit{.code = 7});
        QVERIFY(!wholeLogOf(host, task).contains("Pane is dead"));
    }

    void aPaneThatIsNotTheJobsAloneIsNotCopied_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("jobs");
        QTest::newRow("in the background") << "python train.py &" << 1;
        QTest::newRow("beside another") << "sh -c 'python a.py & python b.py'" << 2;
        QTest::newRow("the variable names another pane") << "TMUX_PANE=%1 python train.py" << 1;
        QTest::newRow("a plain terminal") << "TMUX= python train.py" << 1;
    }
    void aPaneThatIsNotTheJobsAloneIsNotCopied() {
        QFETCH(QString, command);
        QFETCH(int, jobs);
        const Sandbox sandbox;
        const TmuxServer tmux(sandbox);
        tmux.run({"new-window", "-d", "cat"});
        tmux.enter(command);
        QTRY_VERIFY(tmux.text().count("iter 20:") == jobs);
        TaskFinder finder(sandbox.host);
        QVERIFY(finder.scan().isEmpty());
        QCOMPARE(finder.pythonJobs().otherJobs().size(), jobs);
        QCOMPARE(finder.pythonJobs().otherJobs().first().output.kind, Output::Terminal);
        QVERIFY(QDir(paneFolderOf(*sandbox.host)).entryList(QDir::Files).isEmpty());
    }

    void anotherUsersSocketIsNotAsked() {
        const Sandbox sandbox;
        if (!sandbox.host->currentUser().isAdministrator)
            QSKIP("Only root can give a file away");
        const TmuxServer tmux(sandbox);
        const TmuxPane pane{"tmux", tmux.run({"display-message", "-p", "#{socket_path}"}).trimmed(), "%0"};
        QVERIFY(captureTmuxPane(*sandbox.host, pane).has_value());
        QCOMPARE(QProcess::execute("chown", {"12345", pane.socket}), 0);
        QVERIFY(!captureTmuxPane(*sandbox.host, pane).has_value());
    }

    void theCopyOfAJobThatNeverTrainedIsDeleted() {
        const Sandbox sandbox;
        const TmuxServer tmux(sandbox);
        tmux.enter("STANDIN_ACTS=bar python infer.py");
        QVERIFY(tmux.comesToShow("Script has begun"));
        TaskFinder finder(sandbox.host);
        QVERIFY(finder.scan().isEmpty());
        const QString log = finder.pythonJobs().otherJobs().value(0).output.path;
        QVERIFY(readFile(log).contains("/5000"));
        sandbox.write("exit", "0");
        QTRY_VERIFY(finder.scan().isEmpty() && !QFile::exists(log));
    }

    void aCopyHasNoSecretsAndNoRepeatsAfterACrash() {
        const LocalHost host;
        const ProcessId job{7, 70};
        QVERIFY(PaneCopy(host, job).save({}, "sent Zq81xLmw04Ttbc55\npassword=Zq81xLmw04Ttbc55\n"));
        PaneCopy copy(host, job);
        QFile unrecorded(copy.log());
        QVERIFY(unrecorded.open(QIODevice::Append) && unrecorded.write("next\nne") > 0 && unrecorded.flush());
        QVERIFY(copy.save({}, "next\n"));
        QCOMPARE(readFile(copy.log()), "sent ***\npassword=***\nnext\n");
    }

    void copiesAreLimitedInSizeAndAge() {
        const LocalHost host;
        const auto endedLog = [&](qint64 pid, qint64 size, int days) {
            PaneCopy copy(host, {pid, 1});
            QFile file(copy.log());
            if (!file.open(QIODevice::WriteOnly) || !file.resize(size) ||
                !file.setFileTime(QDateTime::currentDateTime().addDays(-days), QFile::FileModificationTime))
                qWarning("The log cannot be made");
            return copy.log();
        };
        const QString old = endedLog(1, 10, PaneCopy::kDaysKept + 1);
        const QString recent = endedLog(2, 10, 3);
        QVERIFY(PaneCopy::tidyAndListOpen(host).isEmpty());
        QVERIFY(!QFile::exists(old) && QFile::exists(recent));
        const QString large = endedLog(3, PaneCopy::kLargestTotal, 2);
        QVERIFY(PaneCopy::tidyAndListOpen(host).isEmpty());
        QVERIFY(!QFile::exists(recent) && QFile::exists(large));

        const QString full = endedLog(4, PaneCopy::kLargest, 0);
        QVERIFY(PaneCopy(host, {4, 1}).save({}, "cut\nnewest\n"));
        QCOMPARE(readFile(full), "[Trainwatch: older output was dropped at the size limit]\nnewest\n");
    }
};

REGISTER_TEST(TmuxTest);

} // namespace
} // namespace tw::test

#include "tmux_test.moc"
