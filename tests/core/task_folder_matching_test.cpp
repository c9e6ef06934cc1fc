#include "discovery/task_finder.h"
#include "engine/run_store.h"
#include "runs/run_reader.h"
#include "support/command_line_run.h"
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

class TaskFolderMatchingTest : public QObject {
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
        QCOMPARE(store.update({[&](RunCatalog& catalog) { catalog.remember(first); }}).problems, Problems());

        editConfig(sandbox, "b", "0.25", &job);
        for (const Task& task :
             {watching.scan({}, true).value(0), TaskFinder(sandbox.host).scan(store.load().catalog).value(0)}) {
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

    void aLinkOrFolderThatWasChangedTellsNothing_data() {
        QTest::addColumn<QString>("made");
        QTest::addColumn<QString>("changed");
        QTest::newRow("a link to the file") << "mkdir now && ln -s ../a/sft.yaml now"
                                            << "ln -sf ../b/sft.yaml now";
        QTest::newRow("a link to its folder") << "ln -s a now"
                                              << "ln -sfn b now";
        QTest::newRow("a folder that is moved") << "mv a now"
                                                << "mv now a && mv b now";
    }
    void aLinkOrFolderThatWasChangedTellsNothing() {
        SKIP_UNLESS_LINUX("Changes to links are read with the `stat` of Linux.");
        QFETCH(const QString, made);
        QFETCH(const QString, changed);
        const Sandbox sandbox;
        const auto shell = [&](const QString& line) {
            return QProcess::execute("sh", {"-c", "cd \"$0\" && " + line, sandbox.path("")});
        };
        sandbox.write("a/sft.yaml", "learning_rate: 0.5\n");
        sandbox.write("b/sft.yaml", "learning_rate: 0.25\n");
        QCOMPARE(shell(made), 0);
        const Job job(sandbox, {.arguments = {"/lib/llamafactory/launcher.py", "now/sft.yaml"}, .scriptProcesses = 1});
        editConfig(sandbox, "unrelated", "0.1", &job);
        QCOMPARE(flagValue(job.findTask().value_or(Task()).flags, "learning_rate").toDouble(), 0.5);
        QCOMPARE(shell(changed), 0);
        QVERIFY(job.findTask().value_or(Task()).lacksConfigFile);
    }

    void anUntiedJobThatIsFurtherOnDoesNotKeepAFolderAlive() {
        const Sandbox sandbox;
        const Job job(sandbox, llamaFactory());
        sandbox.write("b/trainer_log.jsonl", Training{.last = 30}.rows());
        QFile log(job.log());
        QVERIFY(log.open(QIODevice::Append | QIODevice::Unbuffered));
        log.write(Training{.last = 35}.console());
        QCOMPARE(sandbox.load("b")->state(), State::Running);
        log.write(Training{.resumedFrom = 35, .last = 90}.console());
        QCOMPARE(sandbox.load("b")->state(), State::Ended);
    }

    void statusLooksAgainWhileAnUntiedJobMayBeTheWriter() {
        const Sandbox sandbox;
        const Job job(sandbox, llamaFactory());
        QFile log(job.log());
        QVERIFY(log.open(QIODevice::Append | QIODevice::Unbuffered));
        log.write(Training{.last = 35}.console());
        sandbox.write("b/trainer_log.jsonl", Training{.last = 30}.rows());
        QProcess status;
        startProgram(status, "trainwatch-cli", {"status", sandbox.path("b"), "--json", "--verbose"});
        QByteArray diagnostics;
        QTRY_VERIFY((diagnostics += status.readAllStandardError()).contains(R"(with the state "running")"));
        log.write(Training{.resumedFrom = 35, .last = 90}.console());
        QVERIFY(status.waitForFinished());
        QVERIFY(status.readAllStandardOutput().contains(R"("state": "ended")"));
    }

    void stopRefusesAFolderThatASecondJobNames() {
        const Sandbox sandbox;
        editConfig(sandbox, "a", "0.5");
        const Job first(sandbox, llamaFactory());
        QCOMPARE(runCommandLine({"status", sandbox.path("a")}).status, 0);
        const Job second(sandbox, llamaFactory());
        const CommandLineRun refusal = runCommandLine({"stop", sandbox.path("a"), "--yes"});
        QCOMPARE(refusal.status, 1);
        QVERIFY2(refusal.errors.contains(QByteArray::number(second.pids().first())), refusal.errors);
        QCOMPARE(runCommandLine({"stop", QString::number(first.pids().value(0)), "--yes"}).status, 0);
        QCOMPARE(first.pids().size(), 0);
        QCOMPARE(second.pids().size(), 1);
    }

    void weakerEvidenceNeverLeadsAwayFromStronger() {
        const RunCandidates first{.byPid = {"/a"}, .byArguments = {"/b"}, .ownEventFiles = {"/a/events"}};
        const RunCandidates twin{.byPid = {"/a"}, .byArguments = {"/c"}, .ownEventFiles = {"/a/events"}};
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
        SKIP_UNLESS_LINUX("A title replaces the command line only on Linux.");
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

REGISTER_TEST(TaskFolderMatchingTest);

} // namespace
} // namespace tw::test

#include "task_folder_matching_test.moc"
