#include "discovery/task_finder.h"
#include "runs/run_reader.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/training.h"

#include <QDir>
#include <QProcess>
#include <QTest>

namespace tw::test {
namespace {

JobOptions llamaFactory(const QString& events = {}) {
    return {.arguments = {"/lib/llamafactory/launcher.py", "sft.yaml"},
            .variables = {{"STANDIN_EVENTS", events}},
            .scriptProcesses = 1};
}

/// A job's start is known to a hundredth of a second, so an edit must come clearly after it.
void editConfig(const Sandbox& sandbox, const QByteArray& folder, const QByteArray& rate,
                const Job* running = nullptr) {
    const qint64 startedMs = running ? running->processes().first().startedMs : 0;
    QVERIFY(QTest::qWaitFor([&] { return QDateTime::currentMSecsSinceEpoch() > startedMs + 100; }));
    sandbox.write("sft.yaml", "output_dir: " + folder + "\nlearning_rate: " + rate + '\n');
    sandbox.write(folder + "/trainer_log.jsonl", {});
}

class TaskTiesTest : public QObject {
    Q_OBJECT
private slots:

    void aConfigurationFileIsReadOnce() {
        const Sandbox sandbox;
        editConfig(sandbox, "a", "0.5");
        const Job job(sandbox, llamaFactory());
        TaskFinder watching(sandbox.host);
        const RunStore store(sandbox.path("runs.json"));
        const Task first = watching.scan().value(0);
        QCOMPARE(first.runDir, sandbox.path("a"));
        QCOMPARE(store.update({[&](Memory& memory) { memory.remember(first); }}).problems, Problems());

        editConfig(sandbox, "b", "0.25", &job);
        for (const Task& task :
             {watching.scan({}, true).value(0), TaskFinder(sandbox.host).scan(store.load().memory).value(0)}) {
            QCOMPARE(task.runDir, sandbox.path("a"));
            QCOMPARE(flagValue(task.flags, "learning_rate").toDouble(), 0.5);
            QVERIFY(!task.lacksConfigFile);
        }
    }

    void aFileThatChangedBeforeTheFirstLookTellsNothing_data() {
        QTest::addColumn<QString>("events");
        QTest::newRow("no other evidence") << QString();
        QTest::newRow("an event file with its pid") << "a";
    }
    void aFileThatChangedBeforeTheFirstLookTellsNothing() {
        QFETCH(QString, events);
        const Sandbox sandbox;
        editConfig(sandbox, "a", "0.5");
        const Job job(sandbox, llamaFactory(events));
        editConfig(sandbox, "b", "0.25", &job);
        const Task task = job.findTask().value_or(Task());
        QCOMPARE(task.runDir, events.isEmpty() ? QString() : sandbox.path("a"));
        QVERIFY(task.lacksConfigFile);
        QVERIFY(flagValue(task.flags, "learning_rate").isNull());
        QCOMPARE(task.problems, (Problems{{Problem::ConfigChanged, sandbox.path("sft.yaml")}}));
    }

    void weakerEvidenceNeverLeadsAwayFromStronger() {
        const RunClues first{.byPid = {"/a"}, .byArguments = {"/b"}, .ownEventFiles = {"/a/events"}};
        const RunClues twin{.byPid = {"/a"}, .byArguments = {"/c"}, .ownEventFiles = {"/a/events"}};
        QCOMPARE(assignRuns({first, twin}), (QStringList{"", ""}));
    }

    void twoJobsInOneFolderEachShowTheirOwnRun() {
        const Sandbox sandbox;
        const JobOptions options{.arguments = {"mine.py", "--do_train", "--output_dir", "run"}, .scriptProcesses = 1};
        const Job one(sandbox, options);
        const Job other(sandbox, options);
        const QString machine = sandbox.host->machineName();
        for (const auto& [job, rate] : {std::pair(&one, 1e-4), std::pair(&other, 3e-4)})
            Training{.rate = rate,
                     .start = secondsNow(),
                     .secondsPerStep = 0.001,
                     .pid = int(job->pids().first()),
                     .machine = machine}
                .writeEvents(sandbox);
        for (const auto& [job, rate] : {std::pair(&one, 1e-4), std::pair(&other, 3e-4)}) {
            RunContext context = contextFor(sandbox.path("run"));
            context.task = job->findTask().value_or(Task());
            QCOMPARE(context.task->runDir, sandbox.path("run"));
            QVERIFY(context.task->sharesRunDir);
            QCOMPARE(RunReader(sandbox.host).load(context)->argument("learning_rate").toDouble(), rate);
        }
    }

    void eventsAreReadWhereTheVariableSends() {
        const Sandbox sandbox;
        sandbox.write("run/README.md", {});
        const Job job(sandbox, {.arguments = {"mine.py", "--do_train", "--output_dir", "run"},
                                .variables = {{"STANDIN_EVENTS", "boards"}, {"TENSORBOARD_LOGGING_DIR", "boards"}},
                                .scriptProcesses = 1});
        RunContext context = contextFor(sandbox.path("run"));
        context.task = job.findTask();
        QCOMPARE(RunReader(sandbox.host).load(context)->step, 7);
    }

    void aScriptThatChangesItsTitleIsStillATask() {
        const Sandbox sandbox;
        // A copy, since the executable's name is all that is left of the command line.
        QDir().mkpath(sandbox.path("real"));
        QVERIFY(QFile::copy(TEST_PROGRAMS "/standin", sandbox.path("real/python3.11")));
        QProcess job;
        job.setWorkingDirectory(sandbox.path());
        job.start("bash", {"-c", "STANDIN_EVENTS=logs exec -a 'my experiment' real/python3.11"});
        const auto guard = qScopeGuard([&] {
            job.kill();
            job.waitForFinished();
        });
        QTRY_COMPARE(TaskFinder(sandbox.host).scan().value(0).runDir, sandbox.path("logs"));
    }
};

REGISTER_TEST(TaskTiesTest);

} // namespace
} // namespace tw::test

#include "task_ties_test.moc"
