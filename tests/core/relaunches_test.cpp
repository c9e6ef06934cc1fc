#include "analysis/resuming.h"
#include "runs/run_reader.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/training.h"

#include <QTest>

namespace tw::test {
namespace {

constexpr double kLater = kLongAgo + 1000;
constexpr auto kErrorInTraining =
    "Traceback (most recent call last):\n  File \"trainer.py\", line 9, in _inner_training_loop\n    step()\n"
    "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n";
constexpr auto kErrorElsewhere =
    "Traceback (most recent call last):\n  File \"t.py\", line 9, in <module>\n    work()\n"
    "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n";

QString endOf(const DetailPtr& run) {
    return u"%1 at %2/%3 with %4 points and %5 checkpoints"_s.arg(stateName(run->state()))
        .arg(run->step.value_or(0))
        .arg(run->maxSteps.value_or(0))
        .arg(run->curves["train/loss"].line.size())
        .arg(run->checkpoints.size());
}

/// An event file of the Trainer, which logs the epoch with every figure. An epoch has 40 steps.
void writeLaunch(const Sandbox& sandbox, double start, const QByteArray& settings, const QList<int>& losses,
                 const QList<int>& evaluations = {}, int stepsAnEpoch = 40) {
    QByteArray bytes = encode::versionRecord(start) +
                       textRecord(start, "args/text_summary", R"({"output_dir": "run", )" + settings + '}');
    QList<int> steps = losses + evaluations;
    std::ranges::sort(steps);
    for (const int step : steps) {
        bytes += encode::scalarRecord(start + step, step, losses.contains(step) ? "train/loss" : "eval/loss",
                                      float(Training().lossAt(step))) +
                 encode::scalarRecord(start + step, step, "train/epoch", float(step) / float(stepsAnEpoch));
    }
    setModified(sandbox.write("run/" + eventName(start, int(start) % 9973), bytes), start + steps.last());
}

/// A second launch into a folder that has little or nothing to show for itself.
class RelaunchesTest : public QObject {
    Q_OBJECT
private slots:

    void aRelaunchThatDiesBeforeItsFirstPointHasNotFinished_data() {
        QTest::addColumn<Training>("second");
        QTest::addColumn<bool>("hasEvents");
        QTest::addColumn<bool>("appends");
        QTest::addColumn<QString>("expected");
        const Training rerun{.last = 3, .start = kLater, .pid = 42};
        const Training longer{.resumedFrom = 100, .last = 103, .total = 300, .start = kLater, .pid = 42};
        for (const bool hasEvents : {true, false}) {
            for (const bool appends : {true, false}) {
                QTest::addRow("rerun, events %d, appends %d", hasEvents, appends)
                    << rerun << hasEvents << appends << "failed at 3/100 with 0 points and 0 checkpoints";
                QTest::addRow("more steps, events %d, appends %d", hasEvents, appends)
                    << longer << hasEvents << appends << "failed at 103/300 with 10 points and 1 checkpoints";
            }
        }
    }
    void aRelaunchThatDiesBeforeItsFirstPointHasNotFinished() {
        QFETCH(const Training, second);
        QFETCH(const bool, hasEvents);
        QFETCH(const bool, appends);
        const Sandbox sandbox;
        const Training first{.closes = true};
        first.writeCheckpoint(sandbox, 100);
        for (const Training& training : hasEvents ? QList{first, second} : QList<Training>())
            training.writeEvents(sandbox, u"run/runs/%1"_s.arg(training.pid));
        const QByteArray text = (appends ? first.console() : QByteArray()) + second.console() + kErrorInTraining;
        setModified(sandbox.write("run/run.log", text), kLater + 5);
        QTEST(endOf(sandbox.load("run")), "expected");
    }

    void anErrorInAnEvaluationAfterTrainingIsNoRelaunch() {
        const Sandbox sandbox;
        const Training training{.closes = true};
        training.writeCheckpoint(sandbox, 100);
        sandbox.write("run/run.log", training.console() + Training{.last = 3, .total = 8}.console() + kErrorElsewhere);
        QCOMPARE(endOf(sandbox.load("run")), "finished at 100/100 with 10 points and 1 checkpoints");
    }

    void aRelaunchThatDiesWhileLoadingHasNotFinished() {
        const Sandbox sandbox;
        Training{.closes = true}.writeEvents(sandbox);
        RunContext context = contextFor(sandbox.path("run"));
        context.record.taskSeenMs = qint64(kLater * 1000);
        QCOMPARE(endOf(RunReader(sandbox.host).load(context)), "ended at 0/0 with 0 points and 0 checkpoints");
        context.record.startedWith.flags = {{"do_eval", true}};
        QCOMPARE(RunReader(sandbox.host).load(context)->state(), State::Finished);
        setModified(sandbox.write("run/run.log", kErrorElsewhere), kLater);
        QCOMPARE(endOf(sandbox.load("run")), "failed at 0/0 with 0 points and 0 checkpoints");
    }

    void aNamedLogWithOtherFiguresIsNotMixedIntoTheOldRun() {
        const Sandbox sandbox;
        Training().writeCheckpoint(sandbox, 40);
        const Training rerun{.last = 90, .total = 400, .rate = 2e-4};
        const DetailPtr run = sandbox.load("run", sandbox.write("train.log", rerun.console()));
        QCOMPARE(endOf(run), "ended at 90/400 with 9 points and 0 checkpoints");
        QCOMPARE(float(run->loss.value_or(0)), float(rerun.lossAt(90)));
    }

    void resumingAFinishedRunFinishesAgain() {
        const Sandbox sandbox;
        Training().writeCheckpoint(sandbox, 100);
        sandbox.write("run/run.log", Training{.last = 0}.console() +
                                         "\r101it [00:00, 9.00it/s]\r   \r{'train_runtime': '1', 'epoch': '1'}\n"
                                         "\r101it [00:00, 9.00it/s]\n");
        QCOMPARE(sandbox.load("run")->state(), State::Finished);
    }

    void aResumeThatNoSettingNamesIsKnownByWhatItSkipped() {
        const QByteArray settings = R"("logging_steps": 100, "eval_strategy": "epoch", "save_strategy": "epoch")";
        const auto runsAfter = [&](const QList<int>& evaluations, int stepsAnEpoch) {
            const Sandbox sandbox;
            writeLaunch(sandbox, kLongAgo, settings, {100}, {40, 80});
            writeLaunch(sandbox, kLater, settings, {100}, evaluations, stepsAnEpoch);
            return sandbox.load("run")->runCount;
        };
        QCOMPARE(runsAfter({}, 40), 1);
        QCOMPARE(runsAfter({40, 80}, 40), 2);
        QCOMPARE(runsAfter({}, 400), 2); // More data: its first epoch is not over.

        const Sandbox sandbox;
        writeLaunch(sandbox, kLongAgo, R"("logging_steps": 50)", {50});
        writeLaunch(sandbox, kLater, R"("logging_steps": 50)", {50});
        QCOMPARE(sandbox.load("run")->runCount, 2);
        Training().writeCheckpoint(sandbox, 40);
        QCOMPARE(sandbox.load("run")->runCount, 1);
    }

    void theSettingsSayWhereAFreshStartLogsFirst_data() {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QList<int>>("first");
        QTest::addColumn<int>("second");
        QTest::addColumn<int>("runs");
        const QByteArray byEpoch = R"("logging_steps": 500, "logging_strategy": "epoch")";
        QTest::newRow("each epoch, resumed") << byEpoch << QList{40, 80} << 120 << 1;
        QTest::newRow("each epoch, afresh") << byEpoch << QList{40, 80} << 40 << 2;
        QTest::newRow("the first step too")
            << QByteArray(R"("logging_steps": 50, "logging_first_step": true)") << QList{1} << 50 << 1;
        QTest::newRow("a share of all steps")
            << QByteArray(R"("logging_steps": 0.1, "max_steps": 200)") << QList{20, 40} << 20 << 2;
    }
    void theSettingsSayWhereAFreshStartLogsFirst() {
        QFETCH(const QByteArray, settings);
        QFETCH(const QList<int>, first);
        QFETCH(const int, second);
        const Sandbox sandbox;
        writeLaunch(sandbox, kLongAgo, settings, first);
        writeLaunch(sandbox, kLater, settings, {second});
        QTEST(sandbox.load("run")->runCount, "runs");
    }

    void aScriptThatBeginsWhereItDidBeforeIsRunAgain() {
        const Sandbox sandbox;
        for (const double start : {kLongAgo, kLater}) {
            QByteArray bytes;
            for (int step = 11; step < 100; step += 10)
                bytes += encode::scalarRecord(start + step, step, "loss", 1);
            sandbox.write("run/" + eventName(start, int(start) % 9973), bytes);
        }
        QCOMPARE(sandbox.load("run")->runCount, 2);
    }

    void aResumeGoesOnFromTheRunThatCameThatFar() {
        const Sandbox sandbox;
        Training{.last = 130, .total = 200}.writeEvents(sandbox);
        Training{.last = 20, .total = 200, .start = kLater, .pid = 42}.writeEvents(sandbox);
        Training{.resumedFrom = 120, .last = 140, .total = 200, .start = kLater + 1000, .pid = 43}.writeEvents(sandbox);
        QCOMPARE(endOf(sandbox.load("run")), "ended at 140/200 with 14 points and 0 checkpoints");
    }

    void aCheckpointThatAResumeWentBackBehindIsNotTheLastGoodOne() {
        const Sandbox sandbox;
        const Training first{.total = 200};
        first.writeEvents(sandbox);
        first.writeCheckpoint(sandbox, 50);
        first.writeCheckpoint(sandbox, 100);
        Training{.resumedFrom = 49, .last = 99, .total = 200, .start = kLater, .pid = 42}.writeEvents(sandbox);
        QCOMPARE(lastGoodCheckpoint(*sandbox.load("run")).value_or(Checkpoint()).step, 50);
    }

    void aCheckpointAfterAFaultThatNeverHealedIsNotGood_data() {
        QTest::addColumn<QByteArray>("tag");
        QTest::addColumn<int>("step");
        QTest::addColumn<QByteArray>("more");
        QTest::addColumn<qint64>("good");
        QTest::newRow("the last evaluation") << "eval/loss"_ba << 100 << ""_ba << 50LL;
        QTest::newRow("the last gradient") << "train/grad_norm"_ba << 100 << R"(, "bf16": true)"_ba << 50LL;
        QTest::newRow("an overflow of fp16") << "train/grad_norm"_ba << 100 << R"(, "fp16": true)"_ba << 100LL;
        QTest::newRow("an evaluation before sound steps") << "eval/loss"_ba << 70 << ""_ba << 100LL;
    }
    void aCheckpointAfterAFaultThatNeverHealedIsNotGood() {
        QFETCH(const QByteArray, tag);
        QFETCH(const int, step);
        QFETCH(const QByteArray, more);
        const Sandbox sandbox;
        const Training training{.total = 200, .more = more};
        sandbox.append(training.writeEvents(sandbox),
                       encode::scalarRecord(training.timeAt(50), 50, tag, 1) +
                           encode::scalarRecord(training.timeAt(step), step, tag, float(qQNaN())));
        training.writeCheckpoint(sandbox, 50);
        training.writeCheckpoint(sandbox, 100);
        QTEST(lastGoodCheckpoint(*sandbox.load("run")).value_or(Checkpoint()).step, "good");
    }
};

REGISTER_TEST(RelaunchesTest);

} // namespace
} // namespace tw::test

#include "relaunches_test.moc"
