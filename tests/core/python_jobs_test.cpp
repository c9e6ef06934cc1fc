#include "discovery/task_finder.h"
#include "engine/attaching.h"
#include "engine/run_lookup.h"
#include "engine/stopper.h"
#include "formats/console/held_lines.h"
#include "runs/run_reader.h"
#include "support/command_line_run.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"
#include "support/test_clock.h"

#include <QTest>
#include <QVersionNumber>

#include <rapidcheck.h>

namespace tw::test {
namespace {

QList<qint64> topPidsOf(const QList<Task>& tasks) {
    QList<qint64> pids;
    for (const Task& task : tasks)
        pids += task.id.pid;
    std::ranges::sort(pids);
    return pids;
}

JobOptions inShell(JobOptions options, const QString& shell) {
    options.shell = shell;
    return options;
}

/// The job prints to `nohup.out`, and the line that tells the test of its start goes to the test.
JobOptions underNohup(const JobOptions& options) {
    return inShell(options, R"("$@" >>nohup.out 2>&1 & until [ -d env/torch-$! ]; do sleep 0.02; done;)"
                            R"( echo Script has begun; wait)");
}

/// Wine and macOS do not.
bool countsWrittenBytes() {
    const LocalHost host;
    const Process own = host.processes()->process(QCoreApplication::applicationPid()).value_or(Process());
    return host.processes()->activityOf(own).writtenBytes.has_value();
}
constexpr auto kNoByteCount = "This system does not count what a process writes.";

class PythonJobsTest : public QObject {
    Q_OBJECT
private slots:
    void tellsTrainingFromOtherJobs_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("acts");
        QTest::addColumn<bool>("isTask");
        QTest::newRow("a print loop") << "train.py"
                                      << "loop" << true;
        QTest::newRow("a module") << "-m mine.train"
                                  << "loop" << true;
        QTest::newRow("an installed command") << "bin/finetune go"
                                              << "loop" << true;
        QTest::newRow("a silent job on a GPU") << "train.py"
                                               << "autograd" << true;
        QTest::newRow("ranks on GPUs") << "-m torch.distributed.run ddp.py"
                                       << "autograd" << true;
        QTest::newRow("ranks that print") << "-m torch.distributed.run ddp.py"
                                          << "loop" << true;
        QTest::newRow("only checkpoints") << "train.py"
                                          << "trainer silent" << true;
        QTest::newRow("only a CSV file") << "train.py"
                                         << "csv" << true;
        QTest::newRow("only W&B") << "train.py"
                                  << "wandb" << true;
        QTest::newRow("a command that names no folder") << "main.py fit --config a.yaml"
                                                        << "nothing" << true;
        QTest::newRow("inference") << "infer.py"
                                   << "bar" << false;
        QTest::newRow("inference on two ranks") << "-m torch.distributed.run infer.py"
                                                << "bar" << false;
        QTest::newRow("a server") << "serve.py"
                                  << "nothing" << false;
        QTest::newRow("pytest") << "-m pytest"
                                << "loop autograd" << false;
        QTest::newRow("an idle kernel") << "-m ipykernel_launcher -f k.json"
                                        << "autograd" << false;
    }
    void tellsTrainingFromOtherJobs() {
        QFETCH(QString, command);
        QFETCH(QString, acts);
        QFETCH(bool, isTask);
        SKIP_IF(!kIsLinux && isTask && acts == "autograd", "PyTorch names its threads only on Linux.");
        SKIP_IF((acts == "trainer silent" || acts == "csv") && !countsWrittenBytes(), kNoByteCount);
        const Sandbox sandbox;
        const Job job(sandbox, plainScript(command, acts, "out"));
        TaskFinder finder(sandbox.host);
        const QList<Task> tasks = finder.scan();
        QCOMPARE(tasks.size(), isTask ? 1 : 0);
        QCOMPARE(finder.pythonJobs().otherJobs().size(), isTask ? 0 : 1);
        const Task task = (tasks + finder.pythonJobs().otherJobs()).first();
        QCOMPARE(task.id.pid, job.pids().first());
        QCOMPARE(task.processes.size(), job.pids().size());
        QCOMPARE(task.output.path, job.log());
    }

    void aBarShowsTheLinesThatABufferHolds() {
        const auto heldAt = [](const QList<int>& steps, const QString& name = {}) {
            QString log;
            for (int step = 0; step <= 40; ++step)
                log +=
                    drawing(name, step, 90) + (steps.contains(step) ? "\r    \r" + drawing(name, step, 90) : QString());
            return heldLinesIn(view(log.toUtf8()));
        };
        QCOMPARE(heldAt({10}), (HeldLines{1, 10}));
        QCOMPARE(heldAt({1, 10, 20, 30}), (HeldLines{3, 10}));
        for (const QList<int>& steps : {QList<int>(), {0, 1, 2}, {1, 2, 3}, {9}, {9, 19, 29}, {5, 10, 30}})
            QCOMPARE(heldAt(steps), HeldLines());
        QCOMPARE(heldAt({10, 20}, "Generating"), HeldLines());
        QVERIFY(rc::check([](const std::string& text) { RC_ASSERT(heldLinesIn(text + "\r \r").count == 0); }));
    }

    void aTrainerWhoseLinesAreHeldBackIsATaskWithNoCurve() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        const Job job(sandbox, inShell(plainScript("train.py", "bar held"), R"(PYTHONUNBUFFERED= exec "$@")"));
        QDir().mkpath(sandbox.path("trainer_output"));
        TaskFinder finder(sandbox.host);
        QList<Task> tasks;
        QTRY_COMPARE(topPidsOf(tasks = finder.scan({}, true)), job.pids());
        const DetailPtr run = RunReader(sandbox.host).load({.task = tasks.first()});
        QVERIFY(run->step >= 10 && run->secondsLeft() && run->curves.isEmpty());
        QCOMPARE(run->problems, Problems{{Problem::OutputBuffered}});
    }

    void aScriptWithNoFrameworkIsNotOffered() {
        const Sandbox sandbox;
        const Job job(sandbox, {.arguments = {"plot.py"}, .scriptProcesses = 1});
        TaskFinder finder(sandbox.host);
        QVERIFY(finder.scan().isEmpty());
        QVERIFY(finder.pythonJobs().otherJobs().isEmpty());
    }

    void theSameCommandMayTrainOrNot() {
        const Sandbox sandbox;
        const Job training(sandbox, plainScript("main.py", "trainer evaluate", "out"));
        const Job inference(sandbox, plainScript("main.py", "bar"));
        RunCatalog catalog;
        catalog.remember(TaskFinder(sandbox.host).scan().value(0));
        QCOMPARE(topPidsOf(TaskFinder(sandbox.host).scan(catalog)), training.pids());
    }

    void anEarlierJobsLinesProveNothing() {
        SKIP_ON_WINDOWS("It needs the programs of POSIX.");
        const Sandbox sandbox;
        for (int step = 1; step <= 2000; ++step)
            sandbox.append("nohup.out", u"iter %1: loss 2.%1, time 20ms\n"_s.arg(step).toUtf8());
        const Job job(sandbox, underNohup(plainScript("serve.py", "nothing")));
        QTRY_VERIFY(readFile(sandbox.path("nohup.out")).endsWith("begun\n"));
        TaskFinder finder(sandbox.host);
        QVERIFY(finder.scan().isEmpty());
        QCOMPARE(topPidsOf(finder.pythonJobs().otherJobs()), job.pids());
    }

    void aSharedLogDoesNotMakeInferenceATask() {
        SKIP_ON_WINDOWS("It needs the programs of POSIX.");
        const Sandbox sandbox;
        const Job training(sandbox, underNohup(plainScript("train.py", "loop")));
        TaskFinder finder(sandbox.host);
        QTRY_COMPARE(topPidsOf(finder.scan()), training.pids());
        const Job inference(sandbox, underNohup(plainScript("infer.py", "bar")));
        QTRY_VERIFY(readFile(sandbox.path("nohup.out")).count("it/s") > 30);
        QCOMPARE(topPidsOf(finder.scan()), training.pids());
        QCOMPARE(topPidsOf(finder.pythonJobs().otherJobs()), inference.pids());
        QVERIFY(finder.scan().value(0).sharesLog);
    }

    void aJobWithNoFileIsARunningRun() {
        SKIP_UNLESS_LINUX("PyTorch names its threads only there.");
        const Sandbox sandbox;
        const Job job(sandbox, inShell(plainScript("train.py", "autograd"),
                                       R"("$@" >/dev/null 2>&1 & until grep -qs autograd /proc/$!/task/*/comm;)"
                                       R"( do sleep 0.02; done; echo Script has begun; wait)"));
        const Task task = job.findTask().value_or(Task());
        QCOMPARE(task.output.kind, Output::Discarded);
        const DetailPtr run = RunReader(sandbox.host).load({.task = task});
        QCOMPARE(run->state(), State::Running);
        QCOMPARE(run->name, "train.py");
        QVERIFY(run->problems.isEmpty());
        Stopper stopper(sandbox.host, task, {std::chrono::seconds(5)});
        QTRY_COMPARE(stopper.advance().phase, StopProgress::Done);
        QVERIFY(job.pids().isEmpty());
    }

    void ranksThatOutliveTheirLauncherAreOneTask() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("-m torch.distributed.run ddp.py", "loop"));
        QCOMPARE(sandbox.host->signal(job.processes().first().id, Signal::Force), Delivery::Sent);
        QTRY_COMPARE(job.pids().size(), 2);
        const QList<Task> tasks = TaskFinder(sandbox.host).scan();
        QCOMPARE(tasks.size(), 1);
        QCOMPARE(tasks.first().processes.size(), 2);
    }

    void aKernelIsATaskWhileItTrains() {
        SKIP_UNLESS_LINUX("PyTorch names its threads only there.");
        const Sandbox sandbox;
        const Job kernel(sandbox, plainScript("-m ipykernel_launcher -f k.json", "autograd compute"));
        TaskFinder finder(sandbox.host);
        QTRY_COMPARE(topPidsOf(finder.scan()), kernel.pids());
        QVERIFY(finder.scan().first().isKernel);
        sandbox.write("idle", {});
        // The first measurements may still cover some of its work, so it has to stay no task over several.
        QDeadlineTimer stayed(1000);
        const auto staysNoTask = [&] {
            TestClock::skip(std::chrono::seconds(11));
            if (!finder.scan().isEmpty())
                stayed.setRemainingTime(1000);
            return stayed.hasExpired();
        };
        QVERIFY(QTest::qWaitFor(staysNoTask, 30'000));
        QCOMPARE(topPidsOf(finder.pythonJobs().otherJobs()), kernel.pids());
    }

    void twinsAreToldApartByTheirEvaluations() {
        const Sandbox sandbox;
        const Job a(sandbox, plainScript("train.py", "trainer evaluate", "out/a"));
        const Job b(sandbox, plainScript("train.py", "trainer evaluate", "out/b"));
        for (const auto& [job, folder] : {std::pair(&a, "out/a"), std::pair(&b, "out/b")}) {
            const Task task = job->findTask().value_or(Task());
            QCOMPARE(task.runDir, sandbox.path(folder));
            QVERIFY(!task.isFolderGuessed);
        }
    }

    void twinsWithNoProofStayUntiedUntilTheUserSays() {
        const Sandbox sandbox;
        const Job a(sandbox, plainScript("train.py", "trainer", "out/a"));
        const Job b(sandbox, plainScript("train.py", "trainer", "out/b"));
        const qint64 savesBefore = QDir(sandbox.path("out/a")).count();
        QTRY_VERIFY(QDir(sandbox.path("out/a")).count() > savesBefore + 1 || savesBefore > 9);
        TaskFinder finder(sandbox.host);
        QList<Task> tasks = finder.scan();
        QCOMPARE(tasks.size(), 2);
        const Task second = tasks.first();
        QCOMPARE(second.runDir + tasks.last().runDir, QString());
        QCOMPARE(second.problems.value(0).kind, Problem::SeveralFoldersFit);

        RunCatalog catalog;
        catalog.choose({second.id.pid, qint64(second.id.startTicks), sandbox.path("out/b")});
        tasks = finder.scan(catalog);
        QCOMPARE(tasks.first().runDir, sandbox.path("out/b"));
        QVERIFY(!tasks.first().isFolderGuessed && tasks.first().problems.isEmpty());
        QCOMPARE(tasks.last().runDir, sandbox.path("out/a"));
        QVERIFY(tasks.last().isFolderGuessed);
    }

    void aJobKeepsItsFolderWhenATwinBegins() {
        SKIP_IF(!countsWrittenBytes(), kNoByteCount);
        const Sandbox sandbox;
        const Job a(sandbox, plainScript("train.py", "trainer silent", "out/a"));
        TaskFinder finder(sandbox.host);
        QCOMPARE(finder.scan().value(0).runDir, sandbox.path("out/a"));
        const Job b(sandbox, plainScript("train.py", "trainer silent", "out/b"));
        const QList<Task> tasks = finder.scan();
        QCOMPARE(tasks.value(0).runDir, sandbox.path("out/b"));
        QCOMPARE(tasks.value(1).runDir, sandbox.path("out/a"));
    }

    void anotherMachinesCheckpointIsNotTaken() {
        SKIP_IF(!countsWrittenBytes(), kNoByteCount);
        const Sandbox sandbox;
        const Job inference(sandbox, plainScript("infer.py", "nothing"));
        const Job loop(sandbox, plainScript("train.py", "loop"));
        sandbox.write("out/checkpoint-5/optimizer.pt", QByteArray(2'000'000, 'x'));
        sandbox.write("out/checkpoint-5/trainer_state.json", R"({"global_step": 5})");
        const QList<Task> tasks = TaskFinder(sandbox.host).scan();
        QCOMPARE(topPidsOf(tasks), loop.pids());
        QCOMPARE(tasks.first().runDir, QString());
    }

    void aRerunIsFoundInAnOldFolder() {
        SKIP_ON_WINDOWS("It needs the programs of POSIX.");
        const Sandbox sandbox;
        sandbox.write("out/a/README.md", {});
        QCOMPARE(QProcess::execute("touch", {"-d", "yesterday", sandbox.path("out")}), 0);
        const Job job(sandbox, plainScript("train.py", "trainer evaluate", "out/a"));
        QCOMPARE(job.findTask().value_or(Task()).runDir, sandbox.path("out/a"));
    }

    void theLoggerGoesWithTheFolder() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("train.py", "trainer evaluate wandb", "out"));
        const Task task = job.findTask().value_or(Task());
        QCOMPARE(task.runDir, sandbox.path("out"));
        QCOMPARE(task.loggingDir, sandbox.path(u"wandb/offline-run-20260101_120000-%1"_s.arg(task.id.pid)));
    }

    void aChosenJobIsATask() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("infer.py", "bar"));
        const ProcessId id = job.processes().first().id;
        RunCatalog catalog;
        catalog.choose({id.pid, qint64(id.startTicks) + 1}); // An earlier process with that pid.
        TaskFinder finder(sandbox.host);
        QVERIFY(finder.scan(catalog).isEmpty());
        catalog.choose({.pid = id.pid, .startTicks = qint64(id.startTicks), .logFile = sandbox.write("mine.log", {})});
        QCOMPARE(finder.scan(catalog).value(0).output.path, sandbox.path("mine.log"));
        QVERIFY(finder.pythonJobs().otherJobs().isEmpty());
    }

    void jobsAreFoundOverSsh() {
        SKIP_WITHOUT_SSHD();
        const Sshd sshd;
        const Sandbox sandbox;
        const Job trainer(sandbox, plainScript("train.py", "trainer evaluate wandb", "out"));
        const Job silent(sandbox, plainScript("gpu.py", "autograd"));
        const Job inference(sandbox, plainScript("infer.py", "bar"));
        TaskFinder finder(Sshd::connect());
        QList<Task> tasks;
        QTRY_COMPARE(topPidsOf(tasks = finder.scan()), trainer.pids() + silent.pids());
        QCOMPARE(tasks.last().runDir, sandbox.path("out"));
        QVERIFY(tasks.last().loggingDir.contains("/wandb/offline-run-"));
        QCOMPARE(tasks.first().runDir, QString());
        QCOMPARE(topPidsOf(finder.pythonJobs().otherJobs()), inference.pids());
    }

    void aJobWhoseFilesAreSlowHasNotEnded() {
        SKIP_UNLESS_LINUX("PyTorch names its threads only there.");
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("train.py", "autograd"));
        const RunContext followed{.task = job.findTask()};
        sandbox.write("hanging/data", {});
        sandbox.host->isHanging = true;
        TaskFinder finder(sandbox.host, std::chrono::milliseconds(200));
        const HostScan scan = scanHost(finder, {});
        sandbox.host->isHanging = false;
        QVERIFY(scan.tasks.isEmpty());
        QVERIFY(followedContext(followed, {{}, scan}).task);
        QTRY_COMPARE(finder.scan().size(), 1);
    }

    void theCommandLineOffersOtherJobs() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("infer.py", "bar"));
        const QString pid = QString::number(job.pids().first());
        QVERIFY(runCommandLine({"tasks", "--other"}).output.contains(pid.toUtf8()));
        QCOMPARE(runCommandLine({"stop", pid, "--yes"}).status, 2);
        QCOMPARE(runCommandLine({"attach", pid, "--log", sandbox.path("absent.log")}).status, 2);
        QCOMPARE(runCommandLine({"attach", "1"}).status, 2);
        QCOMPARE(runCommandLine({"status", pid}).status, 2);
        const QString log = sandbox.write("mine.log", "its own words\n");
        QCOMPARE(runCommandLine({"attach", pid, "--log", log}).status, 0);
        QCOMPARE(runCommandLine({"log", pid}).output, "its own words\n");
    }

    void aGuessedFolderStopsNothing() {
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("train.py", "trainer", "out"));
        const CommandLineRun refused = runCommandLine({"stop", sandbox.path("out"), "--yes", "--force"});
        QCOMPARE(refused.status, 1);
        QVERIFY(refused.errors.contains("only a guess"));
        QCOMPARE(runCommandLine({"wait", sandbox.path("out"), "--stop-on", "zero_loss"}).status, 1);
        const QString pid = QString::number(job.pids().first());
        for (const QStringList& words : {QStringList{"wait", pid, "--stop-on", "zero_loss"},
                                         QStringList{"stop", pid, "--after-checkpoint", "--yes"}}) {
            const CommandLineRun unguarded = runCommandLine(words);
            QCOMPARE(unguarded.status, 1);
            QVERIFY(unguarded.errors.contains("attach " + pid.toUtf8() + " --folder"));
        }
        QCOMPARE(runCommandLine({"attach", pid, "--folder", sandbox.path("out")}).status, 0);
        QCOMPARE(runCommandLine({"stop", sandbox.path("out"), "--yes", "--force"}).status, 0);
        QVERIFY(job.pids().isEmpty());
    }

    void anotherTasksFolderCannotBeAttached() {
        const Sandbox sandbox;
        const Job owner(sandbox, plainScript("train.py", "trainer evaluate", "out"));
        const Job other(sandbox, plainScript("loop.py", "loop"));
        const QList<Task> tasks = TaskFinder(sandbox.host).scan();
        const auto attachment = attachmentOf(*sandbox.host, {.task = tasks.value(0)}, sandbox.path("out"), tasks);
        QVERIFY(!attachment);
        QCOMPARE(attachment.problem().kind, Problem::FolderTaken);
    }

    void theExitStatusDecidesASilentEnd_data() {
        QTest::addColumn<int>("code");
        QTest::addColumn<int>("signal");
        QTest::addColumn<int>("lastStep");
        QTest::addColumn<QString>("state");
        QTest::newRow("done") << 0 << 0 << 90 << "finished";
        QTest::newRow("left early") << 0 << 0 << 50 << "ended";
        QTest::newRow("error") << 1 << 0 << 50 << "failed";
        QTest::newRow("segmentation fault") << 0 << 11 << 50 << "failed";
        QTest::newRow("kill") << 0 << 15 << 50 << "stopped";
        QTest::newRow("handled Ctrl-C") << 130 << 0 << 50 << "stopped";
        QTest::newRow("kill -9") << 0 << 9 << 50 << "ended";
    }
    void theExitStatusDecidesASilentEnd() {
        QFETCH(int, code);
        QFETCH(int, signal);
        QFETCH(int, lastStep);
        QFETCH(QString, state);
        const Sandbox sandbox;
        for (int step = 0; step <= lastStep; step += 10)
            sandbox.append("a.log", u"iter %1/100: loss 2.%1, time 20ms\n"_s.arg(step).toUtf8());
        const RunStore store(sandbox.path("runs.json"));
        const RunStore::Edit noteExit = [&](RunCatalog& catalog) {
            catalog.remember(RunLocation{{}, sandbox.path("a.log")}).exit = ProcessExit{code, signal};
            catalog.runs.first().exitedMs = sandbox.host->nowMs();
        };
        QVERIFY(store.update({noteExit}).problems.isEmpty());
        RunRecord record = store.load().catalog.runs.value(sandbox.path("a.log"));
        const RunStatus status = RunReader(sandbox.host).load({record})->status;
        QCOMPARE(stateName(status.state), state);
        QCOMPARE(status.basis, RunStatus::Exit);
        record.exitedMs -= 3'600'000; // The log is now that of a later job.
        QVERIFY(RunReader(sandbox.host).load({record})->status.basis != RunStatus::Exit);
    }

    void anErrorWhoseTextIsLostIsNoFinish() {
        const Sandbox sandbox;
        const QString log =
            sandbox.write("a.log", "{'loss': 1.5, 'epoch': 1.0}\n{'train_runtime': 9.5, 'epoch': 1.0}\n");
        RunRecord record{.location = {{}, log}};
        QCOMPARE(RunReader(sandbox.host).load({record})->state(), State::Finished);
        record.exit = ProcessExit{.code = 1};
        record.exitedMs = sandbox.host->nowMs();
        QCOMPARE(RunReader(sandbox.host).load({record})->state(), State::Failed);
    }

    void theExitStatusOfAZombieIsKept_data() {
        QTest::addColumn<bool>("isRemote");
        QTest::newRow("here") << false;
        QTest::newRow("over SSH") << true;
    }
    void theExitStatusOfAZombieIsKept() {
        SKIP_WITHOUT_SSHD();
        QFETCH(bool, isRemote);
        const auto sshd = isRemote ? std::make_unique<Sshd>() : nullptr;
        const Sandbox sandbox;
        // The parent never collects the status, so that this works on every kernel.
        const Job job(sandbox, inShell(plainScript("train.py", "loop"), R"("$@" & exec sleep 100)"));
        TaskFinder finder(isRemote ? HostPtr(Sshd::connect()) : sandbox.host);
        Task task;
        QTRY_VERIFY((task = finder.scan().value(0)).id.pid > 0);
        QVERIFY(finder.exits().isEmpty());
        sandbox.write("exit", "7");
        QTRY_VERIFY(finder.scan().isEmpty() && finder.exits().size() == 1);
        QCOMPARE(finder.exits().first().top.id, task.id);
        QCOMPARE(finder.exits().first().exit, ProcessExit{.code = 7});
    }

    void aStatusThatComesAfterTheTaskLeftTheListIsKeptExceptForAKernel() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        const Job job(sandbox, inShell(plainScript("train.py", "loop"), R"("$@" & exec sleep 100)"));
        QList<Task> tasks = TaskFinder(sandbox.host).scan();
        QCOMPARE(tasks.size(), 1);
        ExitWatcher ofScript;
        ExitWatcher ofKernel;
        ofScript.update(*sandbox.host, tasks);
        tasks.first().isKernel = true;
        ofKernel.update(*sandbox.host, tasks);
        const auto exitsOf = [&](ExitWatcher& watcher) {
            watcher.update(*sandbox.host, {});
            return watcher.exits();
        };
        QVERIFY(exitsOf(ofScript).isEmpty() && exitsOf(ofKernel).isEmpty());
        sandbox.write("exit", "7");
        QTRY_COMPARE(exitsOf(ofScript).value(0).exit, ProcessExit{.code = 7});
        QVERIFY(exitsOf(ofKernel).isEmpty());
    }

    void theExitStatusOfACollectedProcessIsKept() {
        SKIP_UNLESS_LINUX("It reads /proc.");
        if (QVersionNumber::fromString(QSysInfo::kernelVersion()) < QVersionNumber(6, 15))
            QSKIP("Only Linux 6.15 and later keep the status");
        const Sandbox sandbox;
        const Job job(sandbox, plainScript("train.py", "loop"));
        TaskFinder finder(sandbox.host);
        const Task task = finder.scan().value(0);
        QCOMPARE(sandbox.host->signal(task.id, Signal::Force), Delivery::Sent);
        QTRY_VERIFY(!QFile::exists(u"/proc/%1"_s.arg(task.id.pid)));
        QTRY_VERIFY(finder.scan().isEmpty() && finder.exits().size() == 1);
        QCOMPARE(finder.exits().first().exit, ProcessExit{.signal = 9});
    }
};

REGISTER_TEST(PythonJobsTest);

} // namespace
} // namespace tw::test

#include "python_jobs_test.moc"
