#include "engine/stopper.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"

#include <QTest>

namespace tw::test {
namespace {

constexpr auto kStoppedRun = "out/v0-20260101-120000";

/// Advances until the stop is in that phase, or done. Gives the phase that it is in.
StopProgress::Phase advanceTo(Stopper& stopper, StopProgress::Phase wanted) {
    StopProgress::Phase phase = StopProgress::Asking;
    const auto isThere = [&] { return (phase = stopper.advance().phase) == wanted || phase == StopProgress::Done; };
    (void)QTest::qWaitFor(isThere, 120'000);
    return phase;
}

QString savedCondition(const Sandbox& sandbox) {
    const Checkpoints saved = sandbox.load(kStoppedRun)->checkpoints;
    return saved.isEmpty() ? "none" : saved.last().conditionName();
}

class StoppingTest : public QObject {
    Q_OBJECT
private slots:
    void tellsTrainersFromLaunchersAndHelpers_data() {
        QTest::addColumn<QStringList>("tree"); // Each is `PARENT COMMAND`, and its pid is its place from 1 on.
        QTest::addColumn<QList<qint64>>("expected");
        QTest::newRow("a script") << QStringList{"0 python a.py", "1 fork", "1 wandb-core"} << QList<qint64>{1};
        QTest::newRow("a command that trains itself")
            << QStringList{"0 python /bin/llamafactory-cli train a.yaml", "1 fork", "1 python -c spawn_main"}
            << QList<qint64>{1};
        QTest::newRow("a command, torchrun and ranks")
            << QStringList{"0 python /bin/llamafactory-cli train a.yaml",
                           "1 python /bin/torchrun /llamafactory/launcher.py a.yaml",
                           "2 python /llamafactory/launcher.py a.yaml", "2 python /llamafactory/launcher.py a.yaml",
                           "3 fork"}
            << QList<qint64>{3, 4};
        QTest::newRow("TRL") << QStringList{"0 python /bin/trl distillation", "1 python /trl/scripts/distillation.py"}
                             << QList<qint64>{2};
        QTest::newRow("DeepSpeed") << QStringList{"0 python /bin/deepspeed a.py",
                                                  "1 python -m deepspeed.launcher.launch a.py", "2 python a.py"}
                                   << QList<qint64>{3};
        QTest::newRow("rank 0 starts the others")
            << QStringList{"0 python a.py", "1 python /w/a.py", "2 fork"} << QList<qint64>{1, 2};
    }
    void tellsTrainersFromLaunchersAndHelpers() {
        QFETCH(QStringList, tree);
        QFETCH(QList<qint64>, expected);
        QList<Process> processes;
        for (const QString& line : std::as_const(tree)) {
            const qint64 parent = line.section(' ', 0, 0).toInt();
            const bool isFork = line.endsWith("fork");
            processes += Process{.id = {processes.size() + 1},
                                 .parent = parent,
                                 .isFork = isFork,
                                 .argv = isFork ? processes[parent - 1].argv : line.split(' ').mid(1)};
        }
        QList<qint64> found;
        for (const ProcessId& id : trainingProcesses(processes))
            found += id.pid;
        QCOMPARE(found, expected);
    }

    void aTrainerThatSavesOnTheSignalFinishesItsSave_data() {
        QTest::addColumn<bool>("hasLauncher");
        QTest::newRow("with a loader worker") << false;
        QTest::newRow("under a launcher with a short time-out") << true;
    }
    void aTrainerThatSavesOnTheSignalFinishesItsSave() {
        QFETCH(bool, hasLauncher);
        SKIP_IF(kIsWindows && hasLauncher, "Ctrl-C cannot spare the launcher.");
        const Sandbox sandbox;
        JobOptions options{.variables = {{"STANDIN_SAVE_STEPS", "10"}, {"STANDIN_SHUTDOWN_MS", "50"}}};
        if (hasLauncher)
            options.variables["NPROC_PER_NODE"] = "2";
        const Job job(sandbox, options);
        Stopper stopper(sandbox.host, job.findTask().value_or(Task()), {std::chrono::seconds(60)});
        QCOMPARE(advanceTo(stopper, StopProgress::Forcing), StopProgress::Done);
        QCOMPARE(job.pids(), QList<qint64>());
        QCOMPARE(savedCondition(sandbox), "resumable");
    }

    void seesWhoHandlesTheSignalAlsoOverSsh() {
        SKIP_WITHOUT_SSHD();
        const Sshd server;
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_SAVE_STEPS", "1"}}});
        for (const HostPtr& host : {HostPtr(sandbox.host), HostPtr(Sshd::connect())}) {
            QCOMPARE(host->processes()->handlesPoliteSignal(job.processes().value(0).id), false);
            QCOMPARE(host->processes()->handlesPoliteSignal(job.processes().value(1).id), true);
        }
    }

    void aLauncherRestartsNoRank() {
        const Sandbox sandbox;
        const Job job(
            sandbox,
            {.variables = {{"NPROC_PER_NODE", "2"}, {"STANDIN_RESTARTS", "9"}, {"STANDIN_SHUTDOWN_MS", "30000"}}});
        Stopper stopper(sandbox.host, job.findTask().value_or(Task()), {std::chrono::seconds(60)});
        QCOMPARE(advanceTo(stopper, StopProgress::Forcing), StopProgress::Done);
        QCOMPARE(job.pids(), QList<qint64>());
        QCOMPARE(readFile(job.log()).count("Restarting"), 0);
    }

    void aSaveInProgressOutlastsTheGrace_data() {
        QTest::addColumn<QString>("way");
        QTest::addColumn<QString>("expected");
        QTest::newRow("by default") << "await"
                                    << "resumable";
        QTest::newRow("not a grace that the user chose") << "kill"
                                                         << "incomplete";
        QTest::newRow("not Force now") << "force"
                                       << "incomplete";
    }
    void aSaveInProgressOutlastsTheGrace() {
        QFETCH(QString, way);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        const QString slowDisk = sandbox.write("slow-disk", {});
        const Job job(sandbox, {.variables = {{"STANDIN_SAVE_STEPS", "1"}}});
        Stopper stopper(sandbox.host, job.findTask().value_or(Task()), {std::chrono::milliseconds(300), way != "kill"});
        QCOMPARE(stopper.advance().phase, StopProgress::Asking);
        QTRY_COMPARE_WITH_TIMEOUT(savedCondition(sandbox) == "none", false, 20'000);
        QCOMPARE(advanceTo(stopper, StopProgress::AwaitingSave),
                 way == "kill" ? StopProgress::Done : StopProgress::AwaitingSave);
        if (way == "force")
            QCOMPARE(stopper.advance(true).phase, StopProgress::Forcing);
        QVERIFY(QFile::remove(slowDisk));
        QCOMPARE(advanceTo(stopper, StopProgress::Done), StopProgress::Done);
        QCOMPARE(job.pids(), QList<qint64>());
        QCOMPARE(savedCondition(sandbox), expected);
    }

    void aGrowingFileOfWeightsIsASave() {
        const Sandbox sandbox;
        sandbox.write("run/best.pt", "x");
        SaveWatch watch(sandbox.host, Task{.processes = {Process()}, .runDir = sandbox.path("run")});
        QCOMPARE(watch.look(), QStringList());
        sandbox.append("run/train.log", "x");
        const QString growing = sandbox.append("run/last.pt", "x");
        QCOMPARE(watch.look(), QStringList{growing});
    }

    void aHungFileSystemDoesNotHoldUpTheKill() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_STUBBORN", "1"}}});
        Task task = job.findTask().value_or(Task());
        task.runDir = parentOf(sandbox.write("hanging/x", {}));
        sandbox.host->isHanging = true;
        Stopper stopper(sandbox.host, task, {std::chrono::milliseconds(100)});
        const StopProgress::Phase phase = advanceTo(stopper, StopProgress::AwaitingSave);
        sandbox.host->isHanging = false;
        QCOMPARE(phase, StopProgress::Done);
        QCOMPARE(job.pids(), QList<qint64>());
    }
};

REGISTER_TEST(StoppingTest);

} // namespace
} // namespace tw::test

#include "stopping_test.moc"
