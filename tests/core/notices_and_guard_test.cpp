// Runs that are alive: their phases and stalls, the guard, and what is news.

#include "analysis/curve_rules.h"
#include "base/lists.h"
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

/// The events that a program announces on seeing the run.
QString eventsOf(ToldNews& news, const RunSighting& seen) {
    return mapped(detectNews(news, seen), &Notice::event).join(' ');
}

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

    void eachEndIsAnnouncedOnceWhoeverSeesIt_data() {
        // Each sighting is `STATE LAUNCH SIGN NOW` in seconds, and then `live` or `queued` if the program saw that
        // before. Watching began at 100. A launch of 0 means that no task is known.
        QTest::addColumn<QString>("sightings");
        QTest::addColumn<QString>("events");
        const auto row = [](const char* name, const char* seen, const char* events) {
            QTest::newRow(name) << seen << events;
        };
        row("one lags", "running 110 120 120,failed 110 130 131 live,running 110 132 132,failed 110 132 133 live",
            "failed");
        row("relaunched", "failed 110 130 131 live,running 140 141 141,failed 110 130 142,failed 140 150 151 live",
            "failed failed");
        row("relaunched and dead between looks", "failed 110 130 131 live,failed 140 141 150", "failed failed");
        row("its log grows afterwards", "finished 110 130 131 live,finished 110 500 501", "finished");
        row("ended while nothing watched", "running 110 120 120,ended 110 130 200000", "ended");
        row("an outdated view of a resumed run", "running 0 5000 5000,ended 0 50 5001", "");
        row("from before the watch", "failed 50 90 110", "");
        row("only its task was remembered", "failed 110 130 9000", "failed");
        row("a folder that came and went", "failed 0 130 190", "failed");
        row("an old folder", "failed 0 130 9000", "");
        row("died between looks at its queue", "queued 110 0 120,failed 110 0 130 queued", "failed");
        row("requeued", "queued 110 130 131 live,queued 110 130 132 live,failed 110 130 140 queued", "queued failed");
    }
    void eachEndIsAnnouncedOnceWhoeverSeesIt() {
        QFETCH(const QString, sightings);
        ToldNews news;
        QStringList events;
        for (const QString& sighting : sightings.split(',')) {
            const QStringList words = sighting.split(' ');
            const auto msAt = [&](int index) { return words[index].toLongLong() * 1000; };
            const auto run = std::make_shared<RunSummary>();
            for (const State state : {State::Queued, State::Running, State::Finished, State::Failed})
                run->status.state = stateName(state) == words[0] ? state : run->state();
            run->updatedMs = run->lastSignMs = msAt(2);
            if (isLive(run->state()) && msAt(1) > 0)
                run->task = Task{.startedMs = msAt(1)};
            events += eventsOf(
                news, {run, {}, {}, {}, msAt(1), msAt(3), 100'000, words.last() == "live", words.last() == "queued"});
        }
        QTEST(events.join(' ').simplified(), "events");
    }

    void aJobThatWasLastSeenWaitingIsNotSaidToHaveEnded() {
        const auto run = std::make_shared<RunSummary>();
        run->job = ClusterJob{.id = "5_[3-9]"};
        ToldNews news;
        QCOMPARE(eventsOf(news, {.run = run, .launchMs = 5, .nowMs = 6, .wasQueued = true}), "");
    }

    void readsTheUsersRules_data() {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* typed, const char* text) { QTest::newRow(typed) << text; };
        row("eval loss is below 0.5", "eval loss is below 0.5 in any run");
        row("train/kl>-1e-3", "train/kl is above -0.001 in any run");
        row("4 GPUs are free", "4 GPUs are free on any host");
        row("1 free gpu", "1 GPU is free on any host");
        for (const char* wrong : {"0 gpus free", "loss below", "loss <= 1", "loss below nan", "< 1", "1 < loss < 2"})
            row(wrong, "");
    }
    void readsTheUsersRules() {
        const std::optional<UserRule> rule = parseUserRule(QTest::currentDataTag());
        QTEST(rule ? rule->text() : QString(), "text");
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
        ToldNews told;
        const QList<UserRule> rules{{UserRule::MetricBelow, "Train Loss", 0.5},
                                    {UserRule::MetricBelow, "loss", 9, "/other"}};
        const auto news = [&] {
            return eventsOf(
                told, {.run = watched.read(), .nowMs = nowInSeconds() * 1000 + 2000, .wasLive = true, .rules = rules});
        };
        watched.log(1, 20, 1);
        QCOMPARE(news(), "");
        watched.log(21, 21, 0.25);
        QCOMPARE(news(), "rule");
        watched.log(22, 22, 0.25);
        QCOMPARE(news(), "");
        watched.log(23, 30, NAN);
        QCOMPARE(news(), "non_finite");
        watched.log(31, 32, NAN);
        QCOMPARE(news(), "");
        watched.print("OSError: [Errno 28] No space left on device\n", 0);
        watched.endTask();
        QCOMPARE(news(), "failed");
        QCOMPARE(news(), "");
    }
};

REGISTER_TEST(NoticesAndGuardTest);

} // namespace
} // namespace tw::test

#include "notices_and_guard_test.moc"
