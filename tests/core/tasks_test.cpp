#include "discovery/run_candidates.h"
#include "discovery/task_finder.h"
#include "engine/run_store.h"
#include "engine/stopper.h"
#include "hosts/procfs/proc_text.h"
#include "support/job.h"
#include "support/registry.h"

#include <QStandardPaths>

namespace tw::test {
namespace {

QString version(const Sandbox& sandbox, int number, const QString& output = "out") {
    return sandbox.path(output + u"/v%1-20260101-120000"_s.arg(number));
}

Task taskOf(const Job& job) { return job.findTask().value_or(Task()); }

StopProgress stopFully(Stopper& stopper) {
    StopProgress progress;
    (void)QTest::qWaitFor([&] { return (progress = stopper.advance()).phase == StopProgress::Done; }, 120'000);
    return progress;
}

const JobOptions& twoRanks() {
    static const JobOptions options{.variables = {{"NPROC_PER_NODE", "2"}}};
    return options;
}

QStringList container() {
    return {"unshare", "--map-root-user", "--mount", "--pid", "--uts", "--fork", "--mount-proc"};
}

bool canRun(const QStringList& command) { return QProcess::execute(command.first(), command.mid(1) << "true") == 0; }

class TasksTest : public QObject {
    Q_OBJECT
private slots:
    void aLaterScanReadsLittleAndMissesNoBeginningOrEnd() {
        struct Counting : OverridableHost {
            [[nodiscard]] QList<qint64> pids() const override { return table.keys(); }
            [[nodiscard]] std::optional<Process> process(qint64 pid) const override {
                ++reads;
                return table.value(pid);
            }
            QMap<qint64, std::optional<Process>> table;
            mutable int reads = 0;
        } host;
        for (qint64 pid = 1; pid <= 800; ++pid)
            host.table[pid] = Process{.id = {pid, 1}, .parent = pid - 1, .argv = {"sh"}};
        ProcessWatch watch;
        QCOMPARE(watch.look(host, {}).size(), 800);
        host.reads = 0;
        host.table[900] = Process{.id = {900, 1}};
        host.table[100] = std::nullopt; // A watched process has become a zombie, and its child an orphan.
        host.table[101]->parent = 1;
        host.table.remove(800);
        QCOMPARE(watch.look(host, {100}), host.processes()->all());
        QVERIFY(host.reads - host.table.size() < 110);
        host.table[500]->argv = QStringList{"swift"}; // An old shell has turned into a job.
        for (int look = 1; look < ProcessWatch::kRotation; ++look)
            (void)watch.look(host, {});
        QCOMPARE(watch.look(host, {}), host.processes()->all());
    }
    void aJobIsOneTaskWithItsFolderAndLog() {
        const Sandbox sandbox;
        const Job job(sandbox, {.arguments = {"rlhf", "--rlhf_type", "kto", "--output_dir", "./输出 dir", "--hub_token",
                                              "s3cret"},
                                .variables = {{"NPROC_PER_NODE", "2"}, {"HF_TOKEN", "s3cret"}, {"UNRELATED", "1"}}});
        const Task task = taskOf(job);
        QCOMPARE(task.id.pid, job.pids().first());
        QCOMPARE(task.processes.size(), 6);
        QCOMPARE(task.taskType, "kto");
        QCOMPARE(task.runDir, version(sandbox, 0, "输出 dir"));
        QCOMPARE(task.output, (Output{Output::File, job.log()}));
        QCOMPARE(task.command.mid(0, 2), (QStringList{"swift", "rlhf"}));
        QCOMPARE(task.command.last(), "***");
        QCOMPARE(task.processes[kIsWindows ? 2 : 5].argv.last(), "***");
        QVERIFY(task.environment["HF_TOKEN"] == "***");
        QVERIFY(task.environment["NPROC_PER_NODE"] == "2");
        QVERIFY(!task.environment.contains("UNRELATED"));
    }
    void siblingsGetTheirOwnFolders_data() {
        QTest::addColumn<QString>("variable");
        QTest::newRow("by pid") << "UNUSED";
        QTest::newRow("by log") << "STANDIN_NO_EVENTS";
    }
    void siblingsGetTheirOwnFolders() {
        QFETCH(QString, variable);
        const Sandbox sandbox;
        const Job loading(sandbox, {.variables = {{variable, "1"}, {"STANDIN_GATE", sandbox.path("gate")}}});
        const Job first(sandbox, {.variables = {{variable, "1"}}});
        QCOMPARE(taskOf(loading).processes.size(), 3);
        QCOMPARE(taskOf(loading).runDir, "");
        QCOMPARE(taskOf(first).runDir, version(sandbox, 0));
        sandbox.write("gate", {});
        QTRY_COMPARE(taskOf(loading).runDir, version(sandbox, 1));
        QCOMPARE(taskOf(first).runDir, version(sandbox, 0));
    }
    void aLoadingJobTakesNoDeadJobsFolder_data() {
        QTest::addColumn<QString>("shell");
        QTest::addColumn<QString>("otherModel");
        QTest::newRow("its log has not named it") << ""
                                                  << "models/tiny";
        QTest::newRow("another model") << "\"$@\" >/dev/null 2>&1"
                                       << "models/other";
    }
    void aLoadingJobTakesNoDeadJobsFolder() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        QFETCH(QString, shell);
        QFETCH(QString, otherModel);
        const Sandbox sandbox;
        // An earlier launch crashed at once, and wrote to the same log.
        QVERIFY(QDir().mkpath(version(sandbox, 0)));
        QCOMPARE(QProcess::execute("touch", {"-d", "2 seconds ago", version(sandbox, 0)}), 0);
        const Job loading(sandbox, {.variables = {{"STANDIN_GATE", sandbox.path("gate")}}, .shell = shell});
        sandbox.append(loading.log(), "[INFO:swift] output_dir: " + version(sandbox, 0).toUtf8() + '\n');
        sandbox.write(version(sandbox, 1) + "/args.json", "{\"model\": \"" + otherModel.toUtf8() + "\"}");
        QCOMPARE(taskOf(loading).processes.size(), 3);
        QCOMPARE(taskOf(loading).runDir, "");
    }
    void aJobKeepsItsFolderAndLogWhileItsProcessesExit() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = twoRanks().variables, .shell = "\"$@\" 2>&1 | tee t.log"});
        RunRecord record;
        record.noteTask(taskOf(job));
        for (const Process& process : sandbox.host->processes()->all()) {
            if (process.argv.value(0) == "tee" || sandbox.host->inspect(process).environment.value("RANK") == "0")
                QVERIFY(sandbox.host->signal(process.id, Signal::Force) != Delivery::Refused);
        }
        QTRY_VERIFY(taskOf(job).processes.size() == 4);
        QTRY_VERIFY(taskOf(job).output.kind == Output::Pipe);
        QCOMPARE(taskOf(job).runDir, version(sandbox, 0));
        record.noteTask(taskOf(job));
        QCOMPARE(record.taskLog, sandbox.path("t.log"));
    }
    void aTaskKeepsItsFolderAfterItsSiblingEnds() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_NO_EVENTS", "1"}}, .shell = "\"$@\" >/dev/null 2>&1"});
        RunCatalog catalog;
        catalog.remember({taskOf(job).runDir, {}}).noteTask(taskOf(job));
        sandbox.write(version(sandbox, 1) + "/args.json", readFile(version(sandbox, 0) + "/args.json"));
        QCOMPARE(taskOf(job).runDir, "");
        QCOMPARE(TaskFinder(sandbox.host).scan(catalog).value(0).runDir, version(sandbox, 0));
    }
    void aTaskOnADeadMountHoldsUpNoOther() {
        const Sandbox sandbox;
        const Job stuck(sandbox, {.arguments = {"sft", "--output_dir", "hanging"}});
        const Job healthy(sandbox);
        sandbox.host->isHanging = true;
        TaskFinder finder(sandbox.host, std::chrono::milliseconds(300));
        QTRY_COMPARE(finder.scan().value(0).runDir, version(sandbox, 0));
        QCOMPARE(finder.scan().value(1).processes.size(), 3);
        sandbox.host->isHanging = false;
        QTRY_COMPARE(finder.scan().value(1).runDir, version(sandbox, 0, "hanging"));
    }
    void containersWithEqualPidsGetTheirOwnFolders() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        if (!canRun(container()))
            QSKIP("This system does not allow new namespaces.");
        const Sandbox sandbox;
        const auto inBox = [&](const QString& name, const QString& gate) {
            return JobOptions{.variables = {{"HOSTNAME", name}, {"STANDIN_GATE", gate}},
                              .shell = "hostname $HOSTNAME && \"$@\" >/dev/null 2>&1",
                              .before = container()};
        };
        const Job first(sandbox, inBox("a", sandbox.path("a")));
        const Job second(sandbox, inBox("b", sandbox.path("b")));
        sandbox.write("b", {});
        QTRY_VERIFY(QFile::exists(version(sandbox, 0) + "/logging.jsonl"));
        sandbox.write("a", {});
        QTRY_COMPARE(taskOf(first).runDir, version(sandbox, 1));
        QCOMPARE(taskOf(second).runDir, version(sandbox, 0));
    }
    void ambiguousEvidenceLeavesATaskWithoutAFolder() {
        QCOMPARE(assignRuns({{{}, {}, {"a"}}, {{}, {}, {"a"}}}), (QStringList{"", ""}));
        QCOMPARE(assignRuns({{{}, {}, {"a", "b"}}, {{"a"}, {}, {}}}), (QStringList{"b", "a"}));
    }
    void aPidInAFileNameMustFitMachineAndTime() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_GATE", sandbox.path("gate")}}});
        const QString name = u"/runs/events.out.tfevents.%1.%2."_s + QString::number(job.pids()[1]) + ".0";
        sandbox.write(version(sandbox, 0) + name.arg(QDateTime::currentSecsSinceEpoch()).arg("far-node"), {});
        sandbox.write(version(sandbox, 1) + name.arg(1750000000).arg(sandbox.host->machineName()), {});
        QCOMPARE(taskOf(job).processes.size(), 3);
        QCOMPARE(taskOf(job).runDir, "");
    }
    void findsTheFolderOfEveryKindOfLaunch() {
        const Sandbox sandbox;
        sandbox.write("c.yaml", "rlhf_type: orpo\noutput_dir: from-file\n");
        const Job configured(sandbox, {.arguments = {"rlhf", "c.yaml"}});
        sandbox.write("c.yaml", "rlhf_type: dpo\noutput_dir: edited-since\n");
        QCOMPARE(taskOf(configured).taskType, "orpo");
        QCOMPARE(taskOf(configured).runDir, version(sandbox, 0, "from-file"));
        QCOMPARE(taskOf(Job(sandbox, {.arguments = {"sft"}})).runDir, version(sandbox, 0, "output/tiny"));
        QCOMPARE(
            taskOf(Job(sandbox, {.arguments = {"sft", "--add_version", "False", "--output_dir", sandbox.path("ui")}}))
                .runDir,
            sandbox.path("ui"));
    }
    void followsOutputToItsFile() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        QCOMPARE(taskOf(Job(sandbox, {.shell = R"("$@" 2>&1 | cat | tee -a 'my tee.log' >/dev/null 3>inherited)"}))
                     .output.path,
                 sandbox.path("my tee.log"));
        QCOMPARE(taskOf(Job(sandbox, {.shell = R"("$@" >/dev/null 2>&1)"})).output.kind, Output::Discarded);
        SKIP_UNLESS_LINUX("The rest needs the `script` of util-linux.");
        const Job onTerminal(
            sandbox,
            {.shell = R"(export A="$1" B="$2"; script -qc '"$A" "$B" sft --output_dir tty' /dev/null >/dev/null)"});
        RunContext context = contextFor(taskOf(onTerminal).runDir);
        context.task = taskOf(onTerminal);
        QCOMPARE(context.task->output.kind, Output::Terminal);
        QCOMPARE(RunReader(sandbox.host).load(context)->shownLog, version(sandbox, 0, "tty") + "/logging.jsonl");
    }
    void orphansStayOneTaskApartFromAnIdenticalJob() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        JobOptions options = twoRanks();
        options.shell = R"(exec "$@" >>nohup.out 2>&1)";
        const Job first(sandbox, options);
        const Job second(sandbox, options);
        for (const Job* job : {&first, &second}) {
            for (const Process& launcher : job->processes().first(2))
                QCOMPARE(sandbox.host->signal(launcher.id, Signal::Force), Delivery::Sent);
            QTRY_COMPARE(job->pids().size(), 4);
        }
        QCOMPARE(taskOf(first).processes.size(), 4);
        QCOMPARE(taskOf(first).runDir, version(sandbox, 0));
        QCOMPARE(taskOf(second).runDir, version(sandbox, 1));
    }
    void findsAJobInAContainer() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        if (!canRun(container()))
            QSKIP("This system does not allow new namespaces.");
        const Sandbox sandbox;
        QVERIFY(QDir(sandbox.path()).mkpath("the volume"));
        QVERIFY(QDir(sandbox.path()).mkpath("inside"));
        const Job job(
            sandbox,
            {.arguments = {"sft", "--output_dir", sandbox.path("inside/out")},
             .shell = R"(hostname box && mount --bind 'the volume' inside && "$@" >inside/job.log 2>&1; sleep 60)",
             .before = container()});
        const Task task = taskOf(job);
        QVERIFY(task.isContained);
        QCOMPARE(task.runDir, version(sandbox, 0, "the volume/out"));
        QCOMPARE(task.output.path, sandbox.path("the volume/job.log"));
        const Job hidden(
            sandbox, {.shell = R"(mount -t tmpfs none inside && cd inside && "$@"; sleep 60)", .before = container()});
        QVERIFY(sandbox.host->has(taskOf(hidden).runDir + "/args.json", FileInfo::File));
        QVERIFY(!isWorthRemembering(*sandbox.host, taskOf(hidden)));
        Stopper stopper(sandbox.host, task, {std::chrono::seconds(5)});
        QVERIFY(stopFully(stopper).alive.isEmpty());
        QVERIFY(job.pids().isEmpty());
        QVERIFY(job.isStarterAlive());
    }
    void translatesPathsThroughMountTables() {
        const QList<proc::Mount> theirs =
            proc::parseMounts("1 0 0:9 / / rw - overlay o rw\n2 1 8:1 /home/a\\040b /data rw - ext4 d rw\n");
        QCOMPARE(proc::translatePath("/data/out", theirs, proc::parseMounts("3 0 8:1 /home /mnt rw - ext4 d rw\n")),
                 QStringList{"/mnt/a b/out"});
    }
    void stopEndsOneJobAndNothingElse() {
        SKIP_ON_WINDOWS("It needs a POSIX shell.");
        const Sandbox sandbox;
        const Job target(sandbox, {.arguments = {"sft", "--output_dir", "lr1e-5"},
                                   .variables = twoRanks().variables,
                                   .shell = R"("$@"; sleep 60)"});
        const Job neighbour(sandbox, {.arguments = {"sft", "--output_dir", "lr1e-5-long"}});
        Stopper stopper(sandbox.host, taskOf(target), {std::chrono::seconds(60)});
        QVERIFY(stopFully(stopper).alive.isEmpty());
        QCOMPARE(target.pids().size(), 0);
        QCOMPARE(neighbour.pids().size(), 3);
        QVERIFY(target.isStarterAlive());
    }
    void stopForcesOnlyAfterTheGrace() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"STANDIN_STUBBORN", "1"}}});
        Stopper stopper(sandbox.host, taskOf(job), {std::chrono::seconds(60)});
        QTRY_COMPARE(stopper.advance().alive.size(), 2);
        QCOMPARE(stopper.advance().phase, StopProgress::Asking);
        QCOMPARE(stopper.advance(true).phase, StopProgress::Forcing);
        QVERIFY(stopFully(stopper).alive.isEmpty());
        QVERIFY(job.pids().isEmpty());
    }
    void stopSparesAReusedPidAndReportsSurvivors() {
        const Sandbox sandbox;
        const Job job(sandbox);
        Task earlier = taskOf(job);
        for (Process& process : earlier.processes)
            QCOMPARE(sandbox.host->signal({process.id.pid, --process.id.startTicks}, Signal::Force), Delivery::Gone);
        QCOMPARE(Stopper(sandbox.host, earlier, {.grace = {}}).advance().phase, StopProgress::Done);
        sandbox.host->refusesSignals = true;
        Stopper refused(sandbox.host, taskOf(job), {.grace = {}});
        QCOMPARE(stopFully(refused).alive.size(), 3);
        QCOMPARE(job.pids().size(), 3);
    }
    void onlyRootMayStopAnotherUsersTask() {
        const Sandbox sandbox;
        const Job job(sandbox);
        sandbox.host->pretendedUser = User{54321, "other", false};
        QVERIFY(!taskOf(job).isOwn);
        QVERIFY(!mayStop(*sandbox.host, taskOf(job)));
        sandbox.host->pretendedUser = User{54321, "admin", true};
        QVERIFY(mayStop(*sandbox.host, taskOf(job)));
    }
};

REGISTER_TEST(TasksTest);

} // namespace
} // namespace tw::test

#include "tasks_test.moc"
