// Runs that are alive: their phases and stalls, the guard, and what is news.

#include "analysis/curve_rules.h"
#include "engine/guard.h"
#include "engine/notices/notice_detector.h"
#include "support/job.h"
#include "support/registry.h"

#include <QTest>

namespace tw::test {
namespace {

qint64 nowInSeconds() { return QDateTime::currentSecsSinceEpoch(); }

void backdate(const QString& path, qint64 seconds) {
    QFile file(path);
    QVERIFY(file.open(QIODevice::Append));
    QVERIFY(
        file.setFileTime(QDateTime::fromSecsSinceEpoch(nowInSeconds() - seconds), QFileDevice::FileModificationTime));
}

/// A run whose task began hours ago.
class Watched {
public:
    Watched() {
        m_context.task =
            Task{.id = {7, 7}, .startedMs = (nowInSeconds() - 50'000) * 1000, .trainer = genericTrainer().name()};
        m_context.task->output = {Output::File, sandbox.write("run/run.log", {})};
    }

    void log(qint64 first, qint64 last, float value, qint64 secondsAgo = 0) const {
        backdate(
            sandbox.append(kEventFile, lossRecords(first, last, value, double(nowInSeconds() - secondsAgo - last))),
            secondsAgo);
    }
    void print(const QByteArray& text, qint64 secondsAgo) const {
        backdate(sandbox.append("run/run.log", text), secondsAgo);
    }
    void resume() {
        m_context.task = Task{.id = {8, 8},
                              .startedMs = (nowInSeconds() - 20) * 1000,
                              .trainer = genericTrainer().name(),
                              .flags = {{"resume_from_checkpoint", "out/checkpoint-10"}}};
    }
    void changeTask(void (*change)(Task&)) { change(m_context.task.value()); }
    void endTask() { m_context.task.reset(); }
    [[nodiscard]] DetailPtr read() { return m_reader.load(m_context); }
    [[nodiscard]] QString check(Guard& guard, qint64 nowMs = 1) {
        return guard.check(*read(), nowMs).value_or("nothing");
    }

    const Sandbox sandbox;

private:
    RunContext m_context = contextFor(sandbox.path("run"));
    RunReader m_reader{sandbox.host};
};

class NoticesAndGuardTest : public QObject {
    Q_OBJECT
private slots:
    void stallsByItsOwnPaceAndPhase_data() {
        QTest::addColumn<int>("idle");
        QTest::addColumn<QByteArray>("lastLine");
        QTest::addColumn<int>("lineAge");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a short pause") << 200 << "chatter\n"_ba << 200 << "running ";
        QTest::newRow("silence") << 400 << "chatter\n"_ba << 400 << "stalled ";
        QTest::newRow("chatter is no progress") << 400 << "NCCL WARN retrying\n"_ba << 0 << "stalled ";
        QTest::newRow("saving") << 900 << "Saving model checkpoint to x\n"_ba << 900 << "running saving";
        QTest::newRow("saving for ever") << 2000 << "Saving model checkpoint to x\n"_ba << 2000 << "stalled saving";
        QTest::newRow("a long evaluation")
            << 9000 << "processing multitest set 1/3: squad\n\rVal: 9%|#| 1/5 [00:01<00:01, 1.00it/s]"_ba << 10
            << "running evaluating1/3: squad";
    }
    void stallsByItsOwnPaceAndPhase() {
        QFETCH(int, idle);
        QFETCH(QByteArray, lastLine);
        QFETCH(int, lineAge);
        QFETCH(QString, expected);
        Watched watched;
        watched.log(1, 30, 1, idle);
        watched.print(lastLine, lineAge);
        const DetailPtr run = watched.read();
        QCOMPARE(stateName(run->state()) + ' ' + run->phase.name() + run->phase.detail, expected);
        watched.log(31, 31, 1);
        QCOMPARE(watched.read()->state(), State::Running);
    }

    void megatronsRareLinesAreNoStall() {
        Watched watched;
        watched.print(
            " iteration      100/    9000 | elapsed time per iteration (ms): 8000.0 | lm loss: 2.5E+00 |\n iteration      200/    9000 | elapsed time per iteration (ms): 8000.0 | lm loss: 2.5E+00 |\n",
            2500);
        QCOMPARE(watched.read()->state(), State::Running);
    }

    void aRelaunchWithNoEventFileTakesOver() {
        Watched watched;
        watched.log(1, 200, NAN, 90'000);
        watched.sandbox.write("run/trainer_log.jsonl", "{\"current_steps\": 5, \"total_steps\": 900, \"loss\": 3}\n");
        const DetailPtr run = watched.read();
        QVERIFY(run->step == 5);
        QVERIFY(run->loss == 3);
        QVERIFY(!run->findings.value(0).provenFrom);
    }

    void aStartHasAPhaseWithItsDuration() {
        Watched watched;
        watched.print("\rLoading checkpoint shards: 50%|#| 1/2 [01:40<01:40, 100.00s/it]", 20);
        const DetailPtr run = watched.read();
        QCOMPARE(run->state(), State::Starting);
        QCOMPARE(run->phase.kind, Phase::Loading);
        QVERIFY(qAbs(nowInSeconds() - run->phaseSinceMs / 1000 - 120) < 5);
    }

    void aHungJobShowsTheRankThatDied() {
        Watched watched;
        watched.log(1, 30, 1, 400);
        watched.print("[rank1]: torch.OutOfMemoryError: CUDA out of memory.\n", 400);
        const Findings findings = watched.read()->findings;
        QCOMPARE(findings.value(0).kind() + ' ' + findings.value(1).kind(), "cuda_oom stalled");
    }

    void ranksWithoutTheirLauncherAreOrphans() {
        const Sandbox sandbox;
        const Job job(sandbox, {.variables = {{"NPROC_PER_NODE", "2"}}});
        QVERIFY(!job.findTask().value_or(Task()).isOrphaned);
        for (const Process& launcher : job.processes().first(2))
            QCOMPARE(sandbox.host->signal(launcher.id, Signal::Force), Delivery::Sent);
        QTRY_COMPARE(job.pids().size(), 4);
        if (job.processes().first().parent != 1)
            QSKIP("Orphans here are adopted by a process that is not init.");
        RunContext context;
        context.task = job.findTask();
        QCOMPARE(RunReader(sandbox.host).load(context)->findings.value(0).kind(), "orphans");
    }

    void theGuardActsOnlyOnNewPointsThatPersist() {
        Watched watched;
        Guard guard;
        guard.rules.findingKinds = CurveRules::guardedKinds(true);
        QCOMPARE(watched.check(guard), "nothing");
        watched.log(1, 20, NAN); // History, which shows only after the guard was set.
        QCOMPARE(watched.check(guard), "nothing");
        QCOMPARE(watched.check(guard), "nothing");
        watched.log(11, 12, 1); // A resume.
        QCOMPARE(watched.check(guard), "nothing");
        watched.log(13, 14, 0);
        QCOMPARE(watched.check(guard), "nothing");
        watched.log(15, 15, 0);
        QCOMPARE(watched.check(guard), "zero_loss");
        guard.rules.findingKinds = {"non_finite"};
        QCOMPARE(watched.check(guard), "nothing");
    }

    void theGuardNeedsThreeNewPointsOfAnOldFault() {
        Watched watched;
        Guard guard;
        guard.rules.findingKinds = CurveRules::guardedKinds(true);
        watched.log(1, 20, NAN);
        QCOMPARE(watched.check(guard), "nothing");
        watched.log(21, 22, NAN);
        QCOMPARE(watched.check(guard), "nothing");
        watched.log(23, 23, NAN);
        QCOMPARE(watched.check(guard), "non_finite");
    }

    void theGuardGoesOnlyByTheTasksOwnRun() {
        using Change = void (*)(Task&);
        const QList<std::pair<Change, bool>> doubts{
            {[](Task& task) { task.isFolderGuessed ^= true; }, true},
            {[](Task& task) { task.rivals.resize(1 - task.rivals.size()); }, true},
            {[](Task& task) { task.sharesLog ^= true; }, false}};
        for (const auto& [toggle, concernsFolder] : doubts) {
            Watched watched;
            Guard guard;
            guard.rules = {{"non_finite"}, concernsFolder};
            watched.changeTask(toggle);
            watched.log(1, 20, 1);
            QCOMPARE(watched.check(guard), "nothing");
            watched.log(21, 30, NAN);
            watched.sandbox.writeCheckpoint("run/checkpoint-20");
            QCOMPARE(watched.check(guard), "nothing");
            watched.changeTask(toggle);
            QCOMPARE(watched.check(guard), "nothing"); // What was seen while in doubt does not count afterwards.
            watched.log(31, 33, NAN);
            QCOMPARE(watched.check(guard), "non_finite");
        }
    }

    void waitsForAWholeNewCheckpoint() {
        Watched watched;
        Guard guard;
        guard.rules.afterCheckpoint = true;
        watched.sandbox.writeCheckpoint("run/checkpoint-10");
        watched.log(1, 20, 1);
        QCOMPARE(watched.check(guard), "nothing");
        backdate(watched.sandbox.write("run/checkpoint-10/eval_results.json", "{}"), -5);
        QCOMPARE(watched.check(guard), "nothing");
        QFile::remove(watched.sandbox.writeCheckpoint("run/checkpoint-20") + "/trainer_state.json");
        QCOMPARE(watched.check(guard, 10'000), "nothing");
        watched.sandbox.writeCheckpoint("run/checkpoint-20");
        QCOMPARE(watched.check(guard, 20'000), "nothing"); // The other ranks may still be writing.
        QCOMPARE(watched.check(guard, 25'000), "");
    }

    void aJobThatDiesBetweenTwoLooksAtItsQueueIsTold() {
        NoticeDetector detector;
        RunDetail run;
        run.status = {State::Queued};
        QVERIFY(detector.observe("id", run).isEmpty());
        run.status = {State::Failed};
        QCOMPARE(detector.observe("id", run).value(0).event, "failed");
        QVERIFY(detector.observe("id", run).isEmpty());
    }

    void aJobThatWasLastSeenWaitingIsNotSaidToHaveEnded() {
        RunDetail run;
        run.status = {State::Queued};
        run.job = ClusterJob{.id = "5_[3-9]"};
        NoticeDetector detector;
        QVERIFY(detector.observe("id", run).isEmpty());
        run.status = {State::Ended};
        QVERIFY(detector.observe("id", run).isEmpty());
    }

    void aResumedJobIsStartingUntilItsOwnFirstStep() {
        Watched watched;
        watched.log(1, 20, 1, 100);
        watched.resume();
        QCOMPARE(watched.read()->state(), State::Starting);
        watched.log(21, 22, 1);
        QCOMPARE(watched.read()->state(), State::Running);
    }

    void eachThingIsToldOnce() {
        Watched watched;
        NoticeDetector detector;
        const auto news = [&] {
            QStringList events;
            for (const Notice& notice : detector.observe("id", *watched.read()))
                events += notice.event;
            return events.join(' ');
        };
        watched.log(1, 20, 1);
        QCOMPARE(news(), "");
        watched.log(21, 30, NAN);
        QCOMPARE(news(), "non_finite");
        watched.log(31, 32, NAN);
        QCOMPARE(news(), "");
        watched.print("OSError: [Errno 28] No space left on device\n", 0);
        watched.endTask();
        QCOMPARE(news(), "failed");
        QCOMPARE(news(), "");
        QVERIFY(NoticeDetector(true).observe("id", *watched.read()).isEmpty());
        QVERIFY(newsSince((nowInSeconds() - 60) * 1000, {watched.read()}).endsWith(": 1 failed."));
        QCOMPARE(newsSince((nowInSeconds() + 60) * 1000, {watched.read()}), "");
    }
};

REGISTER_TEST(NoticesAndGuardTest);

} // namespace
} // namespace tw::test

#include "notices_and_guard_test.moc"
