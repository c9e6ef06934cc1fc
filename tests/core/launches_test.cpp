#include "analysis/resuming.h"
#include "engine/run_store.h"
#include "runs/run_reader.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/training.h"

#include <QTest>

namespace tw::test {
namespace {

/// `step/total, points, number of count`
QString outline(const DetailPtr& run) {
    return u"%1/%2, %3 points, run %4 of %5"_s.arg(run->step.value_or(-1))
        .arg(run->maxSteps.value_or(-1))
        .arg(run->curves["train/loss"].line.size())
        .arg(run->runNumber)
        .arg(run->runCount);
}

DetailPtr loadNumbered(const Sandbox& sandbox, int number) {
    return RunReader(sandbox.host).load({.record = {.location = {sandbox.path("run"), {}, number}}});
}

class LaunchesTest : public QObject {
    Q_OBJECT
private slots:

    void aSecondLaunchContinuesOnlyOnEvidence_data() {
        QTest::addColumn<Training>("second");
        QTest::addColumn<QString>("expected");
        const double later = kLongAgo + 1000;
        QTest::newRow("a rerun") << Training{.last = 50, .total = 50, .rate = 2e-4, .start = later}
                                 << "50/50, 5 points, run 2 of 2";
        QTest::newRow("a rerun with the same settings")
            << Training{.last = 50, .total = 200, .start = later} << "50/200, 5 points, run 2 of 2";
        QTest::newRow("a rerun at its first point")
            << Training{.last = 10, .start = later, .recordsSettings = false} << "10/-1, 1 points, run 2 of 2";
        QTest::newRow("a rerun before its first point")
            << Training{.last = 0, .rate = 2e-4, .start = later} << "-1/100, 0 points, run 2 of 2";
        QTest::newRow("a resume") << Training{.resumedFrom = 100, .last = 130, .total = 200, .start = later}
                                  << "130/200, 13 points, run 1 of 1";
        QTest::newRow("a resume for more steps")
            << Training{.resumedFrom = 150, .last = 300, .total = 400, .start = later}
            << "300/400, 30 points, run 1 of 1";
        QTest::newRow("a resume on a clock that is a minute behind")
            << Training{.resumedFrom = 100, .last = 130, .total = 200, .start = kLongAgo + 120}
            << "130/200, 13 points, run 1 of 1";
        QTest::newRow("a resume on a clock that is hours behind")
            << Training{.resumedFrom = 100, .last = 130, .total = 200, .start = kLongAgo - 8 * 3600}
            << "130/200, 13 points, run 1 of 1";
        QTest::newRow("another experiment from the middle")
            << Training{.resumedFrom = 100,
                        .last = 130,
                        .total = 200,
                        .rate = 2e-4,
                        .start = later,
                        .more = R"(, "resume_from_checkpoint": "elsewhere/checkpoint-100")"}
            << "130/200, 3 points, run 2 of 2";
        QTest::newRow("another rate from the last checkpoint, which the script asks for")
            << Training{.resumedFrom = 100, .last = 130, .total = 200, .rate = 2e-4, .start = later}
            << "130/200, 13 points, run 1 of 1";
        QTest::newRow("another job at the same moment, with another total")
            << Training{.last = 120, .total = 120, .start = kLongAgo + 0.5} << "120/120, 12 points, run 2 of 2";
        QTest::newRow("another rate from a named checkpoint")
            << Training{.resumedFrom = 100,
                        .last = 130,
                        .total = 200,
                        .rate = 2e-4,
                        .start = later,
                        .more = R"(, "resume_from_checkpoint": "run/checkpoint-100")"}
            << "130/200, 13 points, run 1 of 1";
        QTest::newRow("a named checkpoint that the script ignores")
            << Training{.last = 30,
                        .total = 200,
                        .start = later,
                        .more = R"(, "resume_from_checkpoint": "run/checkpoint-100")"}
            << "30/200, 3 points, run 2 of 2";
        QTest::newRow("another rank") << Training{.last = 150, .total = 200, .start = kLongAgo + 0.5}
                                      << "150/200, 15 points, run 1 of 1";
        QTest::newRow("a rank on a node with another clock")
            << Training{.last = 150, .total = 200, .start = kLongAgo + 40, .machine = "other-node"}
            << "150/200, 15 points, run 1 of 1";
        QTest::newRow("another job at the same moment")
            << Training{.last = 120, .total = 120, .rate = 2e-4, .start = kLongAgo + 0.5}
            << "120/120, 12 points, run 2 of 2";
        QTest::newRow("a job of unknown settings beside it")
            << Training{.last = 120, .start = kLongAgo + 20, .recordsSettings = false}
            << "120/-1, 12 points, run 2 of 2";
    }
    void aSecondLaunchContinuesOnlyOnEvidence() {
        QFETCH(Training, second);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        Training{.last = 150, .total = 200}.writeEvents(sandbox);
        second.pid = 42;
        second.writeEvents(sandbox);
        QCOMPARE(outline(sandbox.load("run")), expected);
    }

    void olderRunsOfAFolderCanBeOpened() {
        const Sandbox sandbox;
        Training{.last = 200, .total = 200, .closes = true}.writeEvents(sandbox);
        Training{.last = 50, .rate = 2e-4, .start = kLongAgo + 1000, .pid = 42}.writeEvents(sandbox);
        const auto location = runAt(*sandbox.host, sandbox.path("run#1"), {});
        QCOMPARE(location.valueOr({}), (RunLocation{sandbox.path("run"), {}, 1}));
        const DetailPtr older = loadNumbered(sandbox, 1);
        QCOMPARE(outline(older), "200/200, 20 points, run 1 of 2");
        QCOMPARE(older->address(), sandbox.path("run#1"));
        QCOMPARE(older->state(), State::Finished);
        QCOMPARE(older->argument("learning_rate").toDouble(), 1e-4);
        QCOMPARE(sandbox.load("run")->state(), State::Ended);
        QCOMPARE(loadNumbered(sandbox, 2)->address(), sandbox.path("run"));
        QCOMPARE(loadNumbered(sandbox, 3)->problems, (Problems{{Problem::Missing, sandbox.path("run#3")}}));
    }

    void aNameAndColourStayWithTheirRun() {
        RunCatalog catalog;
        RunRecord& record = catalog.remember(RunLocation{"/run", {}});
        record.alias = "baseline";
        record.dismissed = QStringList{"overfitting:1:0"};
        catalog.noteRuns("/run", 1, 1);
        catalog.noteRuns("/run", 2, 2);
        QCOMPARE(catalog.runs["/run#1"].alias, "baseline");
        QCOMPARE(catalog.runs["/run"].alias, "");
        QCOMPARE(catalog.runs["/run"].dismissed, QStringList());
        const Sandbox sandbox;
        const RunStore store(sandbox.path("runs.json"));
        QCOMPARE(store.update({[&](RunCatalog& stored) { stored = catalog; }}).problems, Problems());
        QVERIFY(store.load().catalog == catalog);
    }

    void aRerunIsSeenInEverySource_data() {
        QTest::addColumn<bool>("hasEvents");
        QTest::addColumn<bool>("hasRows");
        QTest::addColumn<bool>("appendsToLog");
        QTest::addColumn<QString>("expected");
        QTest::newRow("the same log") << false << false << true << "70/120, 7 points, run 2 of 2";
        QTest::newRow("an overwritten log") << false << false << false << "70/120, 7 points, run 1 of 1";
        QTest::newRow("JSON lines") << false << true << false << "70/120, 7 points, run 2 of 2";
        QTest::newRow("all of them") << true << true << true << "70/120, 7 points, run 2 of 2";
    }
    void aRerunIsSeenInEverySource() {
        QFETCH(bool, hasEvents);
        QFETCH(bool, hasRows);
        QFETCH(bool, appendsToLog);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        const Training first{.last = 200, .total = 200, .closes = true};
        const Training second{.last = 70, .total = 120, .rate = 2e-4, .start = kLongAgo + 1000, .pid = 42};
        first.writeCheckpoint(sandbox, 50);
        first.writeCheckpoint(sandbox, 200);
        for (const Training& training : hasEvents ? QList{first, second} : QList<Training>())
            training.writeEvents(sandbox, u"run/runs/%1"_s.arg(training.pid));
        if (hasRows)
            setModified(sandbox.write("run/trainer_log.jsonl", first.rows() + second.rows()), second.timeAt(70));
        setModified(sandbox.write("run/run.log", (appendsToLog ? first.console() : QByteArray()) + second.console()),
                    second.timeAt(70));
        DetailPtr run = sandbox.load("run");
        QCOMPARE(outline(run), expected);
        QCOMPARE(float(run->loss.value_or(0)), float(second.lossAt(70)));
        QCOMPARE(run->state(), State::Ended);
        QCOMPARE(run->checkpoints.size(), 0);

        second.writeCheckpoint(sandbox, 60);
        run = sandbox.load("run");
        QCOMPARE(outline(run), expected);
        QCOMPARE(run->checkpoints.size(), 1);
        QCOMPARE(lastGoodCheckpoint(*run).value_or(Checkpoint()).step, 60);
    }

    void copyingCheckpointsInAnyOrderLosesNoHistory() {
        const Sandbox sandbox;
        Training{.total = 400, .start = kLongAgo + 5000}.writeCheckpoint(sandbox, 100);
        Training{.total = 400}.writeCheckpoint(sandbox, 200);
        QCOMPARE(outline(sandbox.load("run")), "200/400, 20 points, run 1 of 1");
        QCOMPARE(sandbox.load("run")->checkpoints.size(), 2);
    }

    void countingTokensDoesNotEndATraining() {
        const Sandbox sandbox;
        QByteArray records = Training{.last = 50}.events();
        for (const char* tag : {"train/train_runtime", "train/train_tokens_per_second"})
            records += encode::scalarRecord(kLongAgo + 50, 50, tag, 5);
        sandbox.write("events/" + eventName(kLongAgo), records);
        QCOMPARE(sandbox.load("events")->state(), State::Ended);
        sandbox.write("printed/run.log", Training{.last = 50}.console().replace(
                                             "'}", "', 'train_runtime': '5', 'train_tokens_per_second': '9'}"));
        QCOMPARE(outline(sandbox.load("printed")), "50/100, 5 points, run 1 of 1");
        QCOMPARE(sandbox.load("printed")->state(), State::Ended);
    }

    void aRerunThatWritesNoEventsIsNotTheOldRun() {
        const Sandbox sandbox;
        Training{.last = 200, .total = 200, .closes = true}.writeEvents(sandbox);
        sandbox.write("run/run.log", Training{.last = 70, .total = 120, .rate = 2e-4}.console());
        QCOMPARE(outline(sandbox.load("run")), "70/120, 7 points, run 2 of 2");
    }

    void aTaskThatHasWrittenNothingDoesNotInheritAFinishedRun() {
        const Sandbox sandbox;
        Training{.closes = true}.writeEvents(sandbox);
        RunContext context = contextFor(sandbox.path("run"));
        context.task = Task{.startedMs = QDateTime::currentMSecsSinceEpoch(), .trainer = genericTrainer().name()};
        const DetailPtr run = RunReader(sandbox.host).load(context);
        QCOMPARE(outline(run), "-1/-1, 0 points, run 2 of 2");
        QCOMPARE(run->state(), State::Starting);
    }

    void anEarlierJobsCheckpointIsKnownByItsTime() {
        const Sandbox sandbox;
        setModified(sandbox.writeCheckpoint("run/checkpoint-20") + "/trainer_state.json", kLongAgo - 5000);
        for (const char* name : {"model.safetensors", "optimizer.pt", "scheduler.pt"})
            setModified(sandbox.path("run/checkpoint-20/") + '/' + name, kLongAgo - 5000);
        Training{}.writeEvents(sandbox);
        QCOMPARE(sandbox.load("run")->checkpoints.size(), 0);
    }

    void twoJobsThatWriteOneFileOfRowsAreTwoRuns() {
        const Sandbox sandbox;
        const Training first{.last = 600, .total = 1000};
        const Training second{.total = 1000, .rate = 3e-4};
        QByteArray rows = Training{.last = 500, .total = 1000}.rows();
        for (qint64 step = 10; step <= 100; step += 10)
            rows += second.row(step) + first.row(500 + step);
        sandbox.write("run/trainer_log.jsonl", rows);
        QCOMPARE(outline(loadNumbered(sandbox, 1)), "600/1000, 60 points, run 1 of 2");
        QCOMPARE(outline(loadNumbered(sandbox, 2)), "100/1000, 10 points, run 2 of 2");
    }

    void theBatchSizeFinderStartsAnotherRunInOneFile() {
        const Sandbox sandbox;
        const Training abandoned{.last = 300, .total = 400};
        const Training again{.last = 60, .total = 800, .start = kLongAgo + 301, .secondsPerStep = 2};
        sandbox.write("run/" + eventName(kLongAgo),
                      abandoned.events() + encode::scalarRecord(kLongAgo + 300, 300, "eval/loss", 1) + again.events());
        sandbox.write("run/run.log", abandoned.console() + '\n' + again.console());
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(outline(run), "60/800, 6 points, run 2 of 2");
        QCOMPARE(run->secondsPerStep, 2.0);
        QCOMPARE(run->evalLoss, std::nullopt);
    }

    void eachRunOfASweepHasItsOwnStretchOfTheLog() {
        const Sandbox sandbox;
        const Training first{.last = 200, .total = 200, .closes = true};
        const Training second{.last = 130, .total = 400, .rate = 2e-4, .start = kLongAgo + 300};
        first.writeEvents(sandbox, "a");
        second.writeEvents(sandbox, "b");
        const QString log = sandbox.write("sweep.log", first.console() + second.console() +
                                                           "\nTraceback (most recent call last):\nValueError: bad\n");
        const DetailPtr finished = sandbox.load("a", log);
        QCOMPARE(outline(finished), "200/200, 20 points, run 1 of 1");
        QCOMPARE(finished->state(), State::Finished);
        QCOMPARE(kindsOf(*finished), QStringList());
        QCOMPARE(outline(sandbox.load("b", log)), "130/400, 13 points, run 1 of 1");
        QCOMPARE(sandbox.load("b", log)->state(), State::Failed);
    }

    void speedIsTheCurrentLaunchs() {
        const Sandbox sandbox;
        const Training resumed{
            .resumedFrom = 400, .last = 430, .total = 1000, .start = kLongAgo + 900, .secondsPerStep = 5, .pid = 42};
        Training{.last = 400, .total = 1000}.writeEvents(sandbox);
        resumed.writeEvents(sandbox);
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->secondsPerStep, 5.0);
        QCOMPARE(run->launches.size(), size_t(2));
        // The bar's own rate is false after its jump to the checkpoint.
        sandbox.write("printed/run.log", resumed.console());
        QCOMPARE(sandbox.load("printed")->secondsPerStep, 5.0);
    }

    void anEarlierLaunchsLogDoesNotDecideTheStateOfItsResume() {
        const Sandbox sandbox;
        const Training first{.last = 150, .total = 400};
        first.writeEvents(sandbox);
        Training{.resumedFrom = 100, .last = 120, .total = 400, .start = kLongAgo + 900, .pid = 42}.writeEvents(
            sandbox);
        setModified(
            sandbox.write("run/run.log", first.console() + "\nTraceback (most recent call last):\nValueError: bad\n"),
            first.timeAt(150));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(outline(run), "120/400, 12 points, run 1 of 1");
        QCOMPARE(run->state(), State::Ended);
    }

    void evaluationsThatAResumeAbandonedAreNoResult() {
        const Sandbox sandbox;
        const auto evaluation = [](qint64 step) {
            return encode::scalarRecord(1750000000.0 + double(step), step, "eval/loss", 100.0F / float(step));
        };
        sandbox.write("run/events.out.tfevents.1750000000.box.41.0",
                      lossRecords(1, 100, 1, 1750000000) + evaluation(100) + lossRecords(101, 150, 1, 1750000100) +
                          evaluation(150) + lossRecords(151, 161, 1, 1750000150));
        sandbox.write("run/events.out.tfevents.1750001000.box.42.0", lossRecords(121, 143, 1, 1750001000));
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->curves["eval/loss"].line.lastStep(), 150);
        QVERIFY(run->evalLoss == 1.0 && run->bestEvalLoss == 1.0);
        QCOMPARE(run->efficiency["first_logged_train_iterations_finish_time"].toLongLong(),
                 run->curves["train/loss"].line.at(120).timeMs);
    }

    void theConsoleFillsWhatTheStateFileLacks() {
        const Sandbox sandbox;
        const Training training{.last = 900, .total = 1000};
        training.writeCheckpoint(sandbox, 500);
        sandbox.write("run/run.log", training.console());
        QCOMPARE(outline(sandbox.load("run")), "900/1000, 90 points, run 1 of 1");
        // With no bar, the values tell the steps.
        QByteArray dicts;
        for (const QByteArray& piece : training.console().split('\r'))
            dicts += piece.startsWith('{') ? piece : QByteArray();
        sandbox.write("run/run.log", dicts);
        QCOMPARE(outline(sandbox.load("run")), "900/1000, 90 points, run 1 of 1");
    }

    void aFallbackSourceFillsTheStartAndTheGaps() {
        const Sandbox sandbox;
        Training{.resumedFrom = 100, .last = 170, .total = 400}.writeEvents(sandbox);
        Training{.resumedFrom = 200, .last = 300, .total = 400, .start = kLongAgo + 900, .pid = 42}.writeEvents(
            sandbox);
        sandbox.write("run/trainer_log.jsonl", Training{.last = 320, .total = 400}.rows());
        QCOMPARE(outline(sandbox.load("run")), "320/400, 32 points, run 1 of 1");
    }

    void aFastBarStillGivesEachDictItsStep() {
        const Sandbox sandbox;
        const auto bar = [](int step) { return u"\r 9%|#| %1/200 [00:01<00:09, 30.00it/s]"_s.arg(step).toUtf8(); };
        const auto dict = [](int loss) { return "\r  \r{'loss': " + QByteArray::number(loss) + ", 'epoch': 0.1}\n"; };
        sandbox.write("run/run.log", bar(0) + bar(4) + dict(9) + bar(7) + bar(11) + dict(8) + bar(14) + bar(20) +
                                         dict(7) + bar(21) + bar(24));
        QCOMPARE(dump(sandbox.load("run")->curves["train/loss"].line), "7:9 14:8 21:7");
    }

    void anEvaluationOfTheBestModelIsNotTheLastSteps_data() {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<float>("result");
        QTest::addColumn<QString>("expected");
        QTest::newRow("the settings say so") << R"(, "load_best_model_at_end": true)"_ba << 1.25F << "50:1 100:2";
        QTest::newRow("the value says so") << QByteArray() << 1.0F << "50:1 100:2";
        QTest::newRow("the last model again") << QByteArray() << 2.25F << "50:1 100:2.25";
    }
    void anEvaluationOfTheBestModelIsNotTheLastSteps() {
        QFETCH(QByteArray, settings);
        QFETCH(float, result);
        QFETCH(QString, expected);
        const Sandbox sandbox;
        sandbox.write("run/" + eventName(kLongAgo), Training{.closes = true, .more = settings}.events() +
                                                        encode::scalarRecord(kLongAgo + 50, 50, "eval/loss", 1) +
                                                        encode::scalarRecord(kLongAgo + 100, 100, "eval/loss", 2));
        sandbox.write("run/" + eventName(kLongAgo + 110, 41, 1),
                      encode::scalarRecord(kLongAgo + 110, 100, "eval/loss", result));
        const Curve curve = sandbox.load("run")->curves["eval/loss"];
        QCOMPARE(dump(curve.line), expected);
        QCOMPARE(curve.setAside().size(), size_t(1));
    }

    void restartsWithAPurgeShareTheirPoints() {
        const Sandbox sandbox;
        for (int launch = 0; launch < 300; ++launch) {
            const double start = kLongAgo + 100 * launch;
            const qint64 first = 1 + 3 * launch;
            sandbox.write("run/" + eventName(start, launch),
                          encode::record(encode::event(start, first, encode::field(7, "\x08\x01"))) +
                              lossRecords(first, first + 3, 1, start - double(first)));
        }
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(outline(run), "901/-1, 901 points, run 1 of 1");
        QCOMPARE(run->curves["train/loss"].setAside().size(), size_t(299));
    }
};

REGISTER_TEST(LaunchesTest);

} // namespace
} // namespace tw::test

#include "launches_test.moc"
