#include "discovery/task_finder.h"
#include "engine/stopper.h"
#include "runs/run_reader.h"
#include "support/job.h"
#include "support/registry.h"

#include <QTest>

namespace tw::test {
namespace {

QByteArray liveSacredRecord(const Sandbox& sandbox, int rate) {
    const QString now = QDateTime::currentDateTimeUtc().toString(u"yyyy-MM-ddTHH:mm:ss.zzz");
    return u"{\"status\": \"RUNNING\", \"start_time\": \"%1\", \"host\": {\"hostname\": \"%2\"}, \"experiment\": {\"mainfile\": \"main.py\"}, \"meta\": {\"config_updates\": {\"lr\": %3}}}"_s
        .arg(now, sandbox.host->machineName())
        .arg(rate)
        .toUtf8();
}

class OtherTasksTest : public QObject {
    Q_OBJECT
private slots:
    void findsAndStopsOneTask_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("events");
        QTest::addColumn<QString>("expected");
        const QString torchrun = "-m torch.distributed.run ";
        QTest::newRow("Megatron") << torchrun + "fork.py --micro-batch-size 1 --train-iters=9 --tensorboard-dir tb"
                                  << "tb"
                                  << "megatron pt tb";
        QTest::newRow("InternLM") << torchrun + "train.py --config c.py"
                                  << "RUN/job/01-05-10:00:00/tensorboards/main_dp=0_tp=0_pp=0"
                                  << "internlm  RUN/job/01-05-10:00:00/tensorboards";
        QTest::newRow("LLaMA-Factory") << torchrun +
                                              "/lib/llamafactory/launcher.py a.yaml output_dir=other pref_loss=orpo"
                                       << "other"
                                       << "llamafactory orpo other";
        QTest::newRow("TRL") << "bin/trl dpo --output_dir out"
                             << "out"
                             << "hf-trainer dpo out";
        QTest::newRow("a script with the Trainer's flags") << torchrun + "mine.py --do_train --output_dir out"
                                                           << ""
                                                           << "hf-trainer  out";
        QTest::newRow("a silent script") << torchrun + "mine.py"
                                         << "somewhere/logs"
                                         << "generic  somewhere/logs";
    }
    void findsAndStopsOneTask() {
        QFETCH(QString, command);
        QFETCH(QString, events);
        QFETCH(QString, expected);
        SKIP_IF(kIsWindows && events.contains(':'), "Windows allows no colon in a folder's name.");
        const Sandbox sandbox;
        sandbox.write("a.yaml", "stage: dpo\noutput_dir: out\n");
        sandbox.write("out/README.md", {});
        const bool hasRanks = command.startsWith("-m");
        const Job job(sandbox, {.arguments = command.split(' '),
                                .variables = {{"STANDIN_EVENTS", events}, {"NPROC_PER_NODE", hasRanks ? "2" : ""}},
                                .scriptProcesses = hasRanks ? 3 : 1});
        const Job bystander(sandbox, {.arguments = {"plot.py", "--output_dir", "out"}, .scriptProcesses = 1});
        const QList<Task> tasks = TaskFinder(sandbox.host).scan();
        QCOMPARE(tasks.size(), 1);
        const Task& task = tasks.first();
        QCOMPARE(task.trainer + ' ' + task.taskType + ' ' + task.runDir.mid(sandbox.path("x").size() - 1), expected);
        QCOMPARE(task.output.path, job.log());
        QCOMPARE(task.processes.size(), job.pids().size());
        QVERIFY(!task.isOrphaned);
        Stopper stopper(sandbox.host, task, {std::chrono::seconds(5)});
        QTRY_COMPARE(stopper.advance().phase, StopProgress::Done);
        QVERIFY(job.pids().isEmpty());
        QVERIFY(bystander.pids().size() == 1);
    }

    void sacredsCopyOfTheOutputIsNotTheLog() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        const Job job(sandbox, {.shell = "\"$@\" 2>&1 | tee -a tmp_d9qvayv"});
        QCOMPARE(job.findTask().value_or(Task()).output.path, job.log());
    }

    void theSameCommandElsewhereIsNoTask() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        sandbox.write("other/README.md", {});
        const Job job(sandbox,
                      {.arguments = {"main.py"}, .variables = {{"STANDIN_EVENTS", "logs"}}, .scriptProcesses = 1});
        const Job namesake(sandbox, {.arguments = {"main.py"}, .shell = "cd other && \"$@\"", .scriptProcesses = 1});
        QCOMPARE(TaskFinder(sandbox.host).scan().size(), 1);
    }

    void aScriptIsTiedToItsLatestRun() {
        const Sandbox sandbox;
        const Job job(sandbox,
                      {.arguments = {"folds.py"}, .variables = {{"STANDIN_EVENTS", "fold0"}}, .scriptProcesses = 1});
        TaskFinder finder(sandbox.host);
        QCOMPARE(finder.scan().value(0).runDir, sandbox.path("fold0"));
        sandbox.write(u"fold1/events.out.tfevents.%1.%2.%3.1"_s.arg(QDateTime::currentSecsSinceEpoch() + 1)
                          .arg(sandbox.host->machineName())
                          .arg(job.pids().first()),
                      lossRecords(1, 2));
        QTRY_COMPARE(finder.scan().value(0).runDir, sandbox.path("fold1"));
    }

    void bothStreamsAreLogs() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        const Job job(sandbox, {.shell = "\"$@\" > train.log"});
        QCOMPARE(job.findTask().value_or(Task()).output, (Output{Output::File, job.log(), sandbox.path("train.log")}));
    }

    void theWebUiIsNoTask() {
        const Sandbox sandbox;
        const Job job(sandbox, {.arguments = {"bin/llamafactory-cli", "webui"}, .scriptProcesses = 1});
        QVERIFY(TaskFinder(sandbox.host).scan().isEmpty());
    }

    void raysResultsAreFoundUnderItsStoragePath() {
        const Sandbox sandbox;
        sandbox.write("a.yaml", "output_dir: tmp_dir\nray_run_name: mine\nresources_per_worker: '{\"GPU\": 1}'\n");
        sandbox.write("saves/mine/TorchTrainer_ab_00000_0_2026/events.out.tfevents.1750000000.n", lossRecords(1, 3));
        const Job job(
            sandbox,
            {.arguments = {"bin/lmf", "train", "a.yaml"}, .variables = {{"USE_RAY", "1"}}, .scriptProcesses = 1});
        const Task task = job.findTask().value_or(Task());
        QCOMPARE(task.runDir, sandbox.path("saves/mine"));
        QCOMPARE(flagValue(task.flags, "resources_per_worker").toMap()["GPU"], 1);
        QCOMPARE(sandbox.load("saves/mine")->step, 3);
    }

    void sacredsJobsAreTiedOnlyWhereTheRecordFitsOne() {
        const Sandbox sandbox;
        const auto script = [](const QString& update) {
            return JobOptions{.arguments = {"main.py", "with", update}, .scriptProcesses = 1};
        };
        const Job one(sandbox, script("lr=1"));
        const Job two(sandbox, script("lr=2"));
        const Job twin(sandbox, script("lr=2"));
        for (const int rate : {1, 2}) {
            sandbox.write(u"base/%1/config.json"_s.arg(rate), "{}");
            sandbox.write(u"base/%1/run.json"_s.arg(rate), liveSacredRecord(sandbox, rate));
        }
        const QList<Task> tasks = TaskFinder(sandbox.host).scan();
        QCOMPARE(tasks.size(), 1);
        QCOMPARE(tasks.first().id.pid, one.pids().first());
        QCOMPARE(tasks.first().runDir, sandbox.path("base/1"));
    }
};

REGISTER_TEST(OtherTasksTest);

} // namespace
} // namespace tw::test

#include "other_tasks_test.moc"
