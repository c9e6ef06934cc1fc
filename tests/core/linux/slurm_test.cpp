#include "discovery/task_finder.h"
#include "engine/named_job.h"
#include "engine/polling_engine.h"
#include "engine/stopper.h"
#include "hosts/clusters/slurm_text.h"
#include "model/finding.h"
#include "support/cluster.h"
#include "support/job.h"
#include "support/registry.h"
#include "support/sshd.h"
#include "support/training.h"

#include <future>

namespace tw::test {
namespace {

/// A queue, and what a command remembers between two looks at it.
struct Queue {
    [[nodiscard]] QList<Task> tasks() {
        TaskFinder finder(sandbox.host);
        QList<Task> found = finder.scan(catalog);
        for (const Task& task : found) {
            if (isWorthRemembering(*sandbox.host, task))
                catalog.remember(task);
        }
        catalog.noteEnds(finder.jobs().ended());
        return found;
    }
    [[nodiscard]] DetailPtr run(const QString& id = "7") {
        (void)tasks();
        return RunReader(sandbox.host).load(findNamedJob(sandbox.host, "slurm:" + id, catalog).valueOr({}));
    }
    /// 50 steps of a second each, up to now.
    QString writeRun(const QString& folder, const QString& node) const {
        const qint64 begin = slurm.start + 10;
        sandbox.write(folder + "/args.json", R"({"swift_version": "4.5.2", "max_steps": 10000, "save_steps": 1000})");
        sandbox.write(u"%1/runs/events.out.tfevents.%2.%3.41.0"_s.arg(folder).arg(begin).arg(node),
                      lossRecords(1, 50, 1, double(begin)));
        return sandbox.path(folder);
    }

    Sandbox sandbox;
    FakeSlurm slurm{sandbox};
    RunCatalog catalog;
};

class SlurmTest : public QObject {
    Q_OBJECT
private slots:
    void expandsOutputPatterns() {
        const Queue queue;
        const auto logOf = [&](const FakeSlurm::Row& row) {
            return slurm::parseJobs(queue.slurm.text({row})).value(0).logFile;
        };
        QCOMPARE(logOf({{"StdOut", "/l/%x-%4j-%u-%N-%%j.log"}, {"Name", "a|b %j"}}), "/l/a|b %j-0007-me-gpu01-%j.log");
        QCOMPARE(logOf({{"StdOut", "logs/%A_%3a"}, {"JobArrayID", "5_2"}}), queue.sandbox.path("logs/5_002"));
        QCOMPARE(logOf({{"JobArrayID", "5_2"}}), queue.sandbox.path("slurm-5_2.out"));
        QCOMPARE(logOf({{"StdOut", "/l/%b-%2r"}, {"JobArrayID", "5_23"}, {"RestartCnt", "1"}}), "/l/3-01");
        QCOMPARE(logOf({{"StdOut", "/l/%S"}}), "");
        QCOMPARE(logOf({{"StdOut", "/l/\\%j"}}), "/l/%j");
        QCOMPARE(logOf({{"StdOut", "/l/%N"}, {"BatchHost", "n/a"}}), "");
        QCOMPARE(logOf({{"JobArrayID", "5_[2-9%2]"}}), "");
        QCOMPARE(slurm::expandNodes("n[08-10,3],m,r[1-2]x[5]").join(' '), "m n08 n09 n10 n3 r1x5 r2x5");
        QVERIFY(slurm::expandNodes("n[0-2000000000]").size() <= 100'000);
    }
    void asksForTheUniqueIdOnlyIfALogIsNamedByIt() {
        Queue queue;
        queue.slurm.setJobs({{{"StdOut", "/l/%S-%%S.out"}, {"SLUID", "s5K1KKYAYG5D00"}}});
        QCOMPARE(queue.tasks().value(0).output.path, "/l/s5K1KKYAYG5D00-%S.out");
        QCOMPARE(queue.slurm.calls("squeue").size(), 2);
    }
    void theLastOfThousandsOfJobsIsListed() {
        const Queue queue;
        QList<FakeSlurm::Row> rows;
        for (int number = 1; number <= 4000; ++number)
            rows += FakeSlurm::Row{{"JobID", QString::number(number)}, {"Name", QString(200, 'n')}};
        queue.slurm.setJobs(rows);
        QCOMPARE(schedulerOf(queue.sandbox.host)->jobs(Scheduler::Now, {}).jobs.size(), 4000);
    }
    void countsTheGpusOfAJob() {
        const Queue queue;
        const auto gpusOf = [&](const QString& total, const QString& each, const QString& nodes = "2") {
            const FakeSlurm::Row row{{"tres-alloc", total}, {"tres-per-node", each}, {"NumNodes", nodes}};
            return slurm::parseJobs(queue.slurm.text({row})).value(0).gpus;
        };
        QCOMPARE(gpusOf("cpu=8,gres/gpu=12,gres/gpu:h100=12,gres/gpumem=80G", "N/A"), 12);
        QCOMPARE(gpusOf("cpu=8,node=2", "gres:gpu:8"), 16);
        QCOMPARE(gpusOf("cpu=8", "gres/gpu:h100:4,gres/gpu:a100:1"), 10);
        QCOMPARE(gpusOf("cpu=8", "gres:gpu:a100"), 2);
        QCOMPARE(gpusOf("cpu=8", "gpu"), 2);
        QCOMPARE(gpusOf("cpu=8", "gres:gpu:8", "2-4"), 0);
        QCOMPARE(gpusOf("cpu=8", "gres:gpumem:8"), 0);
        const QList<ClusterJob> jobs = slurm::parseJobs(
            queue.slurm.text({{{"tres-per-job", "gres:gpu:6"}},
                              {{"JobID", "8"}, {"tres-per-task", "cpu=2,gres/gpu=1"}, {"NumTasks", "4"}}}));
        QVERIFY(jobs.value(0).gpus == 6 && jobs.value(1).gpus == 4);
    }
    void readsTheExitCodeOfEachRelease() {
        const Queue queue;
        const auto reasonOf = [&](const QString& code) {
            return slurm::parseJobs(queue.slurm.text({{{"State", "FAILED"}, {"exit_code", code}}})).value(0).reason;
        };
        QCOMPARE(reasonOf("3:0"), "exit code 3");
        QCOMPARE(reasonOf("0:9"), "signal 9");
        QCOMPARE(reasonOf("768"), "exit code 3");
        QCOMPARE(reasonOf("9"), "signal 9");
        QCOMPARE(reasonOf(""), "");
    }
    void aJobInAnUnusualStateWaitsUnlessItHasNodes() {
        const Queue queue;
        const auto statusWith = [&](const QString& state, const QString& nodes) {
            return slurm::parseJobs(queue.slurm.text({{{"State", state}, {"NodeList", nodes}}})).value(0).status;
        };
        QCOMPARE(statusWith("EXPEDITING", "gpu01"), ClusterJob::Pending);
        QCOMPARE(statusWith("NOT_YET_INVENTED", ""), ClusterJob::Pending);
        QCOMPARE(statusWith("NOT_YET_INVENTED", "gpu01"), ClusterJob::Running);
        QCOMPARE(statusWith("COMPLETING", ""), ClusterJob::Running);
    }
    void aHeterogeneousJobIsOneTaskAndIsCancelledWhole_data() {
        QTest::addColumn<QString>("state");
        QTest::newRow("running") << "RUNNING";
        QTest::newRow("pending") << "PENDING";
    }
    void aHeterogeneousJobIsOneTaskAndIsCancelledWhole() {
        QFETCH(const QString, state);
        Queue queue;
        queue.slurm.setJobs({{{"JobArrayID", "93+1"}, {"JobID", "94"}, {"State", state}, {"NodeList", "cpu1"}},
                             {{"JobArrayID", "93+0"}, {"JobID", "93"}, {"State", state}}});
        const QList<Task> tasks = queue.tasks();
        QCOMPARE(tasks.size(), 1);
        QCOMPARE(tasks[0].output.path, queue.sandbox.path("slurm-93.out"));
        QCOMPARE(queue.run("93")->job.value_or(ClusterJob()).nodes, "gpu[01-02],cpu1");
        QCOMPARE(queue.run("93+1")->job.value_or(ClusterJob()).id, "93");
        QCOMPARE(Stopper(queue.sandbox.host, tasks[0], {}).advance().phase, StopProgress::Cancelling);
        QCOMPARE(queue.slurm.calls("scancel"), QStringList{"93"});
    }
    void aHeterogeneousJobEndsWithItsLastPart() {
        const Queue queue;
        const auto statusWith = [&](const QString& first, const QString& second) {
            const QString text = queue.slurm.text({{{"JobArrayID", "7+0"}, {"State", first}},
                                                   {{"JobArrayID", "7+1"}, {"JobID", "8"}, {"State", second}}});
            return slurm::parseJobs(text).value(0).status;
        };
        QCOMPARE(statusWith("CANCELLED", "RUNNING"), ClusterJob::Running);
        QCOMPARE(statusWith("COMPLETED", "CANCELLED"), ClusterJob::Completed);
        QCOMPARE(statusWith("FAILED", "NODE_FAIL"), ClusterJob::NodeFailure);
        const ClusterJob ended =
            slurm::withEnding({.id = "7"}, "7+0|FAILED|3:0|5|9\n7+1|CANCELLED|0:0|5|9\n77+0|TIMEOUT|0:0|5|9\n");
        QCOMPARE(ended.id, "7");
        QCOMPARE(ended.reason, "exit code 3");
    }
    void aPartOfAHeterogeneousJobIsNotTakenForTheWholeByStop() {
        const Queue queue;
        queue.slurm.setJobs({{{"JobArrayID", "7+0"}}, {{"JobArrayID", "7+1"}, {"JobID", "8"}}});
        QCOMPARE(QProcess::execute(TEST_PROGRAMS "/trainwatch-cli", {"stop", "slurm:7+1", "--yes"}), 2);
        QCOMPARE(queue.slurm.calls("scancel"), QStringList());
    }
    void anyNameIsReadBackAndNoCutAnswerMakesUpAJob() {
        const Queue queue;
        QVERIFY(rc::check([&] {
            const auto name =
                QString::fromStdString(*rc::gen::container<std::string>(rc::gen::elementOf(std::string("a|,%j \n:["))));
            const QString text = "squeue: warning\n" + queue.slurm.text({{{"Name", name}}, {{"JobID", "8"}}});
            const QList<ClusterJob> whole = slurm::parseJobs(text);
            RC_ASSERT(whole.size() == 2);
            RC_ASSERT(whole[0].name == name);
            RC_ASSERT(whole[0].statusWord == "RUNNING");
            const QList<ClusterJob> part = slurm::parseJobs(text.left(*rc::gen::inRange<qsizetype>(0, text.size())));
            RC_ASSERT(part == whole.first(part.size()));
        }));
    }
    void aPendingJobIsQueuedWithItsReason() {
        Queue queue;
        queue.slurm.setJobs({{{"State", "PENDING"}, {"Reason", "Priority"}, {"NodeList", ""}}});
        const DetailPtr run = queue.run();
        QCOMPARE(run->state(), State::Queued);
        QCOMPARE(run->name, u"train · 7");
        QVERIFY(explain(run->status).startsWith("Slurm job 7 waits to start: Priority. It is expected to start at"));
        QVERIFY(run->problems.isEmpty());
        QCOMPARE(queue.slurm.calls("squeue").size(), 1); // Though two programs wanted to know.
    }
    void anArraysPendingTasksAreListedOnce() {
        Queue queue;
        PollingEngine engine({queue.sandbox.host, RunStore(queue.sandbox.path("state/runs.json"))});
        for (const QString rest : {"3-9", "4-9"}) {
            queue.slurm.setJobs({{{"JobArrayID", "7_[" + rest + "]"}, {"State", "PENDING"}, {"NodeList", ""}}});
            QCOMPARE(queue.tasks().size(), 1); // The monitor takes this answer over, before its own next turn.
            engine.send(command::Refresh{});
            QTRY_VERIFY_WITH_TIMEOUT(std::ranges::any_of(engine.snapshots(),
                                                         [&](const SummaryPtr& run) {
                                                             return run && run->job && run->job->id.contains(rest);
                                                         }),
                                     15'000);
            QCOMPARE(engine.snapshots().size(), 1);
        }
    }
    void findsTheRunByItsLogOrByItsNodes() {
        Queue queue;
        const QString named = queue.writeRun("elsewhere/a b/v1-20260101-120000", "gpu01");
        const QString unnamed = queue.writeRun("output/v0-20260101-120000", "gpu04.lab");
        queue.writeRun("output/v1-20260101-120000", "gpu09");
        queue.sandbox.write("slurm-7.out", "[INFO:swift] output_dir: " + named.toUtf8() + '\n');
        queue.slurm.setJobs(
            {{{"JobID", "7"}}, {{"JobID", "8"}, {"NodeList", "gpu[03-04]"}}, {{"JobID", "9"}, {"NodeList", "cpu1"}}});
        QCOMPARE(queue.run("7")->runDir, named);
        QCOMPARE(queue.run("8")->runDir, unnamed);
        QCOMPARE(queue.run("9")->runDir, "");
        QCOMPARE(queue.run("9")->state(), State::Running);
        queue.catalog = {};
        queue.slurm.setJobs({{{"JobID", "8"}, {"NodeList", "gpu04"}}, {{"JobID", "9"}, {"NodeList", "gpu04"}}});
        QCOMPARE(queue.run("8")->runDir, ""); // It could be either's.
    }
    void aJobThatOnlyReadsARunIsNotTiedToIt() {
        Queue queue;
        const QString run = queue.writeRun("out", "gpu01");
        queue.sandbox.write("slurm-7.out", "output_dir=" + run.toUtf8() + '\n');
        queue.slurm.setJobs({{{"NodeList", "gpu05"}}, {{"JobID", "8"}, {"NodeList", "gpu01"}}});
        QCOMPARE(queue.run("7")->runDir, "");
        QCOMPARE(queue.run("8")->runDir, run);
        queue.catalog = {};
        queue.slurm.setJobs({{{"StartTime", QString::number(queue.slurm.start + 30)}}}); // After its writer.
        QCOMPARE(queue.run("7")->runDir, "");
        queue.catalog = {};
        queue.slurm.setJobs({{{"NodeList", "another-name-for-it"}}});
        QCOMPARE(queue.run("7")->runDir, run);
    }
    void trainingInANotebookIsStoppedWithoutItsJob() {
        Queue queue;
        writeProgram(queue.sandbox.path("jupyter-lab"), R"("$@"; exit)");
        const Job job(queue.sandbox,
                      {.variables = {{"SLURM_JOB_ID", "7"}}, .shell = R"(./jupyter-lab "$@" >log 2>&1; exit)"});
        queue.slurm.setJobs({{{"BatchFlag", "1"}}});
        const QList<Task> tasks = queue.tasks();
        QVERIFY(tasks.size() == 1);
        QVERIFY(tasks[0].job);
        QVERIFY(!tasks[0].isWholeJob());
    }
    void aNamedShellIsNoStep() {
        Queue queue;
        queue.slurm.setJobs({{{"BatchFlag", "0"}, {"Name", "dev"}, {"Command", "/bin/bash"}}});
        queue.slurm.setSteps({"7.0 dev"});
        QVERIFY(!mayStop(*queue.sandbox.host, queue.tasks().value(0)));
        queue.slurm.setJobs({{{"BatchFlag", "0"}, {"Name", "dev"}, {"Command", "python"}}});
        QCOMPARE(queue.tasks().value(0).job.value_or(ClusterJob()).id, "7.0");
    }
    void programsThatAskTogetherShareOneAnswerWithNoSecret() {
        const Queue queue;
        queue.slurm.setJobs({{{"Command", "/a.sh --hub_token s3cret"}}});
        writeProgram(
            queue.sandbox.path("slurm/squeue"),
            R"sh(cd "$(dirname "$0")"; echo x >>squeue.calls; until [ -e open ]; do sleep 0.05; done; cat jobs)sh");
        const auto ask = [&] { return schedulerOf(queue.sandbox.host)->jobs(Scheduler::Recent, {}).jobs; };
        auto first = std::async(std::launch::async, ask);
        QTRY_COMPARE(queue.slurm.calls("squeue").size(), 1);
        auto second = std::async(std::launch::async, ask);
        queue.sandbox.write("slurm/open", "");
        QCOMPARE(first.get().size(), 1);
        QCOMPARE(second.get().value(0).command, "/a.sh --hub_token ***");
        QCOMPARE(queue.slurm.calls("squeue").size(), 1);
    }
    void asksTheAccountingAgainAfterAnError() {
        Queue queue;
        queue.writeRun("out", "gpu01");
        queue.slurm.setJobs({{{"JobID", "7"}}});
        (void)queue.tasks();
        queue.slurm.setJobs({}); // sacct fails, having no endings.
        (void)queue.tasks();
        queue.slurm.setJobs({});
        queue.slurm.setEndings(
            u"7|TIMEOUT|0:0|%1|%2\n"_s.arg(queue.slurm.start - 100).arg(queue.slurm.start + 60).toUtf8());
        QCOMPARE(queue.run()->findings.value(0).kind(), "time_limit");
    }
    void saysWhyAJobCannotBeNamed() {
        const Queue queue;
        queue.slurm.setJobs({{{"JobArrayID", "9_0"}}, {{"JobArrayID", "9_[4-15:4]"}, {"State", "PENDING"}}});
        const auto refusalOf = [&](const QString& name) {
            return findNamedJob(queue.sandbox.host, name, {}).problem();
        };
        QCOMPARE(refusalOf("slurm:9").detail, "9_0 9_[4-15:4]");
        QCOMPARE(refusalOf("slurm:9_4").detail, "9_[4-15:4]");
        QVERIFY(slurm::cancelCommand({.id = "9_[4-15:4]"}).join(' ').endsWith("9_[4-15:4]"));
        writeProgram(queue.sandbox.path("slurm/squeue"), "echo 'env: squeue: No such file'; exit 127");
        queue.slurm.setJobs({});
        QCOMPARE(refusalOf("slurm:9").kind, Problem::NoScheduler);
    }
    void readsABarBehindSrunsLabel() {
        const Sandbox sandbox;
        const DetailPtr run = sandbox.load(
            {}, sandbox.write("a.out", " 0: " + drawing("Train", 3, 40).toUtf8().replace('\r', "") + '\n'));
        QVERIFY(run->step == 3);
        QVERIFY(run->maxSteps == 40);
    }
    void warnsWhenTheLimitComesFirst() {
        Queue queue;
        queue.writeRun("out", "gpu01");
        const auto warningWith = [&](qint64 secondsLeft) {
            queue.slurm.setJobs({{{"EndTime", QString::number(QDateTime::currentSecsSinceEpoch() + secondsLeft)}}});
            const Findings findings = queue.run()->findings;
            const auto found = std::ranges::find(findings, Finding::TimeBudget, &Finding::rule);
            return found == findings.end() ? QString() : evidenceOf(*found);
        };
        QCOMPARE(warningWith(11'000), "");
        QVERIFY(warningWith(7200).endsWith("The last save before then is step 7,000."));
        QVERIFY(warningWith(600).endsWith("before its next save."));
    }
    void remembersHowAJobEnded_data() {
        QTest::addColumn<QString>("word");
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("kind");
        QTest::newRow("time") << "TIMEOUT"
                              << "failed"
                              << "time_limit";
        QTest::newRow("memory") << "OUT_OF_MEMORY"
                                << "failed"
                                << "host_oom";
        QTest::newRow("preempted") << "PREEMPTED"
                                   << "failed"
                                   << "preempted";
        QTest::newRow("node") << "NODE_FAIL"
                              << "failed"
                              << "preempted";
        QTest::newRow("cancelled") << "CANCELLED by 0"
                                   << "stopped"
                                   << "";
        QTest::newRow("exit 0 in mid-run") << "COMPLETED"
                                           << "ended"
                                           << "";
    }
    void remembersHowAJobEnded() {
        QFETCH(const QString, word);
        QFETCH(const QString, state);
        QFETCH(const QString, kind);
        Queue queue;
        const QString folder = queue.writeRun("out", "gpu01");
        queue.slurm.setJobs({{{"JobID", "7"}}});
        QCOMPARE(queue.run()->state(), State::Running);
        queue.slurm.setJobs({});
        queue.slurm.setEndings(
            u"7|%1|0:0|%2|%3\n"_s.arg(word).arg(queue.slurm.start - 100).arg(queue.slurm.start + 60).toUtf8());
        (void)queue.tasks();
        const RunStore store(queue.sandbox.path("runs.json"));
        (void)store.update({[&](RunCatalog& stored) { stored = queue.catalog; }});
        queue.catalog = store.load().catalog;
        queue.slurm.setJobs({});
        const DetailPtr run = queue.run();
        QCOMPARE(run->runDir, folder);
        QCOMPARE(stateName(run->state()), state);
        QCOMPARE(run->state() == State::Failed ? run->findings.value(0).kind() : QString(), kind);
        QCOMPARE(queue.slurm.calls("sacct").size(), 1);
    }
    void theLogsOwnErrorComesBeforeAnExitCode() {
        Queue queue;
        queue.slurm.setJobs({{{"State", "FAILED"}, {"exit_code", "3:0"}}});
        queue.sandbox.write("slurm-7.out", "starting\n");
        QCOMPARE(explain(queue.run()->status), "Slurm job 7: the scheduler says FAILED (exit code 3).");
        queue.sandbox.append("slurm-7.out", "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB\n");
        QCOMPARE(queue.run()->findings.value(0).kind(), "cuda_oom");
    }
    void aRequeuedJobKeepsItsRun() {
        Queue queue;
        const QString folder = queue.writeRun("out", "gpu01");
        queue.slurm.setJobs({{{"JobID", "7"}}});
        (void)queue.tasks();
        queue.slurm.setJobs(
            {{{"State", "PENDING"}, {"RestartCnt", "1"}, {"SubmitTime", QString::number(queue.slurm.start + 60)}}});
        const DetailPtr run = queue.run();
        QVERIFY(run->runDir == folder);
        QVERIFY(run->step == 50);
        QVERIFY(run->state() == State::Queued);
        QVERIFY(explain(run->status).contains("was requeued"));
        QCOMPARE(queue.catalog.runs.size(), 1);
    }
    void theLastLinesOfAPreemptedJobBeginNoNewRun() {
        Queue queue;
        const QString folder = queue.writeRun("out", "gpu01");
        QByteArray log;
        for (int step = 1; step <= 50; ++step)
            log += "\rTrain: 5%|#| " + QByteArray::number(step) +
                   "/1000 [00:50<15:00, 1.00s/it]\n{'loss': 1.0, 'epoch': 0.1}\n";
        const QString logFile = queue.sandbox.write(
            "slurm-7.out",
            log + "slurmstepd: error: *** JOB 7 ON gpu01 CANCELLED AT 2025-01-01T05:15:58 DUE TO PREEMPTION ***\n");
        queue.slurm.setJobs({{{"JobID", "7"}}});
        (void)queue.tasks();
        const qint64 requeued = QDateTime::currentSecsSinceEpoch() + 2;
        setModified(logFile, double(requeued) + 1);
        queue.slurm.setJobs({{{"State", "PENDING"}, {"RestartCnt", "1"}, {"SubmitTime", QString::number(requeued)}}});
        const DetailPtr run = queue.run();
        QCOMPARE(run->runCount, 1);
        QCOMPARE(run->lossStep, 50);
    }
    void aRunThatProvesToBeResumedIsListedOnce() {
        RunCatalog catalog;
        catalog.remember(RunLocation{"/out"}).alias = "mine";
        for (const int count : {1, 2})
            catalog.noteRuns("/out", count, count);
        QCOMPARE(catalog.runs["/out#1"].alias, "mine");
        catalog.noteRuns("/out", 1, 1);
        QCOMPARE(catalog.runs.keys(), QStringList{"/out"});
        QCOMPARE(catalog.runs["/out"].alias, "mine");
    }
    void aRequeuedJobsNewRunIsSoonFound() {
        Queue queue;
        const auto announce = [&](const QString& name) {
            QString folder = queue.sandbox.path(name);
            queue.sandbox.write(
                u"%1/events.out.tfevents.%2.gpu01.41.0"_s.arg(name).arg(QDateTime::currentSecsSinceEpoch()),
                lossRecords(1, 5));
            queue.sandbox.append("slurm-7.out", "[INFO:swift] output_dir: " + folder.toUtf8() + '\n');
            return folder;
        };
        TaskFinder finder(queue.sandbox.host);
        const QString first = announce("v0");
        queue.slurm.setJobs({{{"JobID", "7"}}});
        QCOMPARE(finder.scan().value(0).runDir, first);
        queue.slurm.setJobs(
            {{{"RestartCnt", "1"}, {"StartTime", QString::number(QDateTime::currentSecsSinceEpoch() + 1)}}});
        finder.jobs().askAnew();
        QVERIFY(finder.scan().value(0).job.value_or(ClusterJob()).restarts == 1);
        const QString second = announce("v1");
        QTRY_COMPARE(finder.scan().value(0).runDir, second);
    }
    void cancelsOnlyTheJobThatWasShown() {
        Queue queue;
        const FakeSlurm::Row shown{{"JobArrayID", "5_2"}};
        queue.slurm.setJobs({shown});
        const Task task = queue.tasks().value(0);
        for (const char* changed : {"SubmitTime", "UserID"}) {
            FakeSlurm::Row other = shown;
            other[changed] = "1234567";
            queue.slurm.setJobs({other}, true);
            QCOMPARE(Stopper(queue.sandbox.host, task, {}).advance().refusal.value_or(Problem()).kind,
                     Problem::JobChanged);
        }
        QCOMPARE(queue.slurm.calls("scancel"), QStringList());
        queue.slurm.setJobs({shown});
        Stopper stopper(queue.sandbox.host, task, {});
        QCOMPARE(stopper.advance().phase, StopProgress::Cancelling);
        QTRY_VERIFY(stopper.advance().hasSucceeded());
        QCOMPARE(queue.slurm.calls("scancel"), QStringList{"5_2"});
        ClusterJob waiting;
        waiting.id = "5_[3-9%2]";
        QVERIFY(slurm::cancelCommand(waiting).join(' ').endsWith("scancel --state=PENDING 5_[3-9]"));
        for (const char* id : {"", "--me", "5 6", "5_[1-3,...", "5.0"}) {
            waiting.id = id;
            QVERIFY(slurm::cancelCommand(waiting).isEmpty());
        }
    }
    void neverCancelsAnAllocation() {
        Queue queue;
        queue.slurm.setJobs({{{"BatchFlag", "0"}}});
        queue.slurm.setSteps({"7.extern extern", "7.0 bash"});
        QVERIFY(!mayStop(*queue.sandbox.host, queue.tasks().value(0)));
        queue.slurm.setJobs({{{"BatchFlag", "0"}}});
        queue.slurm.setSteps({"7.0 bash", "7.1 python"});
        const QList<Task> steps = queue.tasks();
        QCOMPARE(steps.size(), 1);
        (void)Stopper(queue.sandbox.host, steps[0], {}).advance();
        QCOMPARE(queue.slurm.calls("scancel"), QStringList{"7.1"});

        const Job job(queue.sandbox, {.variables = {{"SLURM_JOB_ID", "7"}}});
        queue.slurm.setJobs({{{"BatchFlag", "0"}}});
        const QList<Task> inside = queue.tasks();
        QVERIFY(inside.size() == 1);
        QVERIFY(inside[0].job);
        QVERIFY(!inside[0].isWholeJob());
        queue.slurm.setJobs({{{"BatchFlag", "1"}}});
        const QList<Task> batch = queue.tasks();
        QVERIFY(batch.size() == 1);
        QVERIFY(batch[0].isWholeJob());
        QVERIFY(batch[0].processes.size() == 3);
    }
    void aSilentSchedulerEndsNoJob() {
        Queue queue;
        queue.slurm.setJobs({{{"JobID", "7"}}});
        TaskFinder finder(queue.sandbox.host);
        QCOMPARE(finder.scan().size(), 1);
        QVERIFY(QFile::remove(queue.sandbox.path("slurm/jobs")));
        finder.jobs().askAnew();
        QCOMPARE(finder.scan().size(), 1);
        QVERIFY(describe(finder.jobs().problem().value_or(Problem())).startsWith("Slurm answered with an error"));
    }
};

REGISTER_TEST(SlurmTest);

} // namespace
} // namespace tw::test

#include "slurm_test.moc"
