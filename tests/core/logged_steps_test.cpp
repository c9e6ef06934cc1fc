#include "analysis/scores.h"
#include "base/paths.h"
#include "runs/run_reader.h"
#include "support/event_encoding.h"
#include "support/registry.h"
#include "support/training.h"

#include <QTest>

#include <random>
#include <rapidcheck.h>

namespace tw::test {
namespace {

using encode::scalarRecord;

float fallingLoss(qint64 count) { return float(0.5 + 2 * std::exp(-double(count) / 100)); }

QStringList foundRuns(const Sandbox& sandbox) {
    return findRuns(*sandbox.host, sandbox.path()).folders.replaceInStrings(sandbox.path() + '/', QString());
}

class LoggedStepsTest : public QObject {
    Q_OBJECT
private slots:

    void everyPointIsOnTheCurve_data() {
        QTest::addColumn<int>("pointsAStep");
        QTest::addColumn<int>("stepsAnEpoch");
        QTest::addColumn<qint64>("lastStep");
        QTest::newRow("repeated under accumulation") << 4 << 1000 << qint64(99);
        QTest::newRow("always 0") << 1000 << 1000 << qint64(400);
        QTest::newRow("again each epoch") << 1 << 50 << qint64(399);
        QTest::newRow("repeated, and again each epoch") << 2 << 50 << qint64(199);
    }
    void everyPointIsOnTheCurve() {
        QFETCH(int, pointsAStep);
        QFETCH(int, stepsAnEpoch);
        QFETCH(qint64, lastStep);
        const Sandbox sandbox;
        QByteArray records;
        for (int count = 0; count < 400; ++count) {
            const float loss = count == 221 ? 40 : count == 301 ? NAN : fallingLoss(count);
            records += scalarRecord(kLongAgo + count, count / pointsAStep % stepsAnEpoch, "train/loss", loss);
        }
        sandbox.write(kEventFile, records);
        const DetailPtr run = sandbox.load("run");
        const Curve curve = run->curves["train/loss"];
        QCOMPARE(curve.line.size(), 400);
        QCOMPARE(curve.line.extent().max, 40);
        QCOMPARE(run->step, lastStep);
        QCOMPARE(run->runCount, 1);
        QCOMPARE(kindsOf(*run), (QStringList{"non_finite", "spike"}));
        QCOMPARE(run->secondsPerStep, pointsAStep == 1000 ? 1.0 : double(pointsAStep));
    }

    void aNewModelOnTheSameWriterIsANewRun() {
        const Sandbox sandbox;
        QByteArray records;
        for (int count = 0; count < 330; ++count)
            records += scalarRecord(kLongAgo + count, count % 300, "lr", 1) +
                       scalarRecord(kLongAgo + count + 0.01, count % 300, "train/loss", fallingLoss(count % 300));
        sandbox.write(kEventFile, records);
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->runCount, 2);
        QCOMPARE(run->curves["train/loss"].line.size(), 30);
        QCOMPARE(run->curves["lr"].line.size(), 30);
    }

    void aTagIsPlacedByItsTimesOnlyIfItCountsInOtherUnits() {
        const Sandbox sandbox;
        QByteArray records;
        for (int step = 10; step <= 3000; step += 10) {
            records += scalarRecord(kLongAgo + step, step, "train_loss", fallingLoss(step));
            if (step % 1000 == 0) // The second is a separate evaluator, far behind.
                records += scalarRecord(kLongAgo + step + 5, step / 1000 - 1, "val_loss", 1) +
                           scalarRecord(kLongAgo + step, step / 10, "val_score", 2);
        }
        sandbox.write(kEventFile, records);
        const Curves curves = sandbox.load("run")->curves;
        QCOMPARE(dump(curves["val_loss"].line), "1000:1 2000:1 3000:1");
        QCOMPARE(dump(curves["val_loss"].asLogged()), "0:1 1:1 2:1");
        QCOMPARE(dump(curves["val_score"].line), "100:2 200:2 300:2");
    }

    void followingEqualsOpeningAfresh() {
        QVERIFY(rc::check([](const std::vector<std::tuple<quint8, quint8, quint8>>& writes) {
            const Sandbox sandbox;
            RunReader following(sandbox.host);
            const RunContext context = contextFor(sandbox.path("run"));
            std::array<qint64, 4> steps{};
            double now = kLongAgo;
            sandbox.write("run/" + eventName(kLongAgo, 0), encode::versionRecord(now));
            for (const auto& [target, kind, count] : std::span(writes).first(qMin<size_t>(writes.size(), 12))) {
                qint64& step = steps[target % 4];
                step = kind % 5 == 0 ? 0 : kind % 5 == 1 ? step / 2 : step;
                QByteArray records;
                for (int point = 0; point < count % 20; ++point, ++now, step += kind % 3)
                    records += scalarRecord(now, step, target % 2 ? "val_loss" : "train/loss", float(now - kLongAgo));
                sandbox.append("run/" + eventName(kLongAgo, target % 4 / 2), records);
                (void)following.load(context);
            }
            const DetailPtr fresh = sandbox.load("run");
            RC_ASSERT(dump(following.load(context)->curves) == dump(fresh->curves));
            qint64 points = 0;
            for (int number = 1; number <= fresh->runCount; ++number) {
                const DetailPtr run =
                    RunReader(sandbox.host).load({.record = {.location = {sandbox.path("run"), {}, number}}});
                for (const Curve& curve : run->curves) {
                    points += curve.line.size() + std::ssize(curve.setAside());
                    for (qint64 index = 1; index < curve.line.size(); ++index)
                        RC_ASSERT(curve.line.at(index - 1).step <= curve.line.at(index).step);
                }
            }
            RC_ASSERT(double(points) == now - kLongAgo);
        }));
    }

    void theFoldersOfAddScalarsAreOneRun_data() {
        QTest::addColumn<QString>("pattern");
        QTest::newRow("PyTorch") << "exp/fit_loss_%1/events.out.tfevents.1750000001.far-node.41.1";
        QTest::newRow("tensorboardX") << "exp/fit/loss/%1/events.out.tfevents.1750000001.far-node";
    }
    void theFoldersOfAddScalarsAreOneRun() {
        QFETCH(QString, pattern);
        const Sandbox sandbox;
        const QString parent =
            pattern.endsWith("node") ? "exp/events.out.tfevents.1750000000.far-node" : "exp/" + eventName(kLongAgo);
        sandbox.write(parent, encode::versionRecord(kLongAgo));
        for (const auto& [key, value] : {std::pair("train", 1.0F), std::pair("val", 2.0F)})
            sandbox.write(pattern.arg(key), scalarRecord(kLongAgo + 1, 1, "fit/loss", value) +
                                                scalarRecord(kLongAgo + 2, 2, "fit/loss", value));
        sandbox.write("exp/another/" + eventName(kLongAgo + 5, 41, 3), lossRecords(1, 3));
        QCOMPARE(foundRuns(sandbox), (QStringList{"exp", "exp/another"}));
        QCOMPARE(dump(sandbox.load("exp")->curves), "fit/loss/train = 1:1 2:1 | \nfit/loss/val = 1:2 2:2 | \n");
        QCOMPARE(wholeRunOf(*sandbox.host, parentOf(sandbox.path(pattern.arg("val")))), sandbox.path("exp"));
    }

    void addHparamsDescribesItsRunUnlessItRecordsASweep() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 10));
        const auto addHparams = [&](int call, double rate) {
            sandbox.write(u"run/17500001%1.5/"_s.arg(call) + eventName(kLongAgo + 100, 41, call),
                          hyperparameterRecord(kLongAgo + 100, "lr", rate) +
                              scalarRecord(kLongAgo + 100, 0, "hparam/accuracy", 0.5));
        };
        addHparams(1, 0.25);
        QCOMPARE(foundRuns(sandbox), QStringList{"run"});
        const DetailPtr run = sandbox.load("run");
        QCOMPARE(run->argument("lr").toDouble(), 0.25);
        QCOMPARE(scoresOf(run->curves, run->results)["hparams"]["accuracy"].latest, 0.5);
        addHparams(2, 0.5);
        QCOMPARE(foundRuns(sandbox).size(), 3);
    }

    void theFoldersOfRanksAreOneRun() {
        const Sandbox sandbox;
        for (int rank = 0; rank < 3; ++rank) {
            sandbox.write(u"job/rank_%1/"_s.arg(rank) + eventName(kLongAgo, 41 + rank),
                          lossRecords(1, rank == 1 ? 4 : 3, float(rank + 1), kLongAgo + rank / 10.0));
            sandbox.write(u"sweep/lora_rank%1/"_s.arg(8 << rank) + eventName(kLongAgo, 51 + rank), lossRecords(1, 3));
        }
        QCOMPARE(foundRuns(sandbox),
                 (QStringList{"job/rank_0", "sweep/lora_rank16", "sweep/lora_rank32", "sweep/lora_rank8"}));
        QCOMPARE(dump(sandbox.load("job/rank_0")->curves["train/loss"].line), "1:1 2:1 3:1 4:2");
        QCOMPARE(wholeRunOf(*sandbox.host, sandbox.path("job/rank_2")), sandbox.path("job/rank_0"));
    }

    void aRanksNumberMayStandAmongOtherThings_data() {
        QTest::addColumn<QStringList>("folders");
        QTest::addColumn<qsizetype>("runs");
        QTest::newRow("a subfolder") << QStringList{"rank0/tb", "rank1/tb"} << qsizetype(1);
        QTest::newRow("nodes") << QStringList{"node0_rank0", "node1_rank8"} << qsizetype(1);
        QTest::newRow("times") << QStringList{"Oct10_12-00-00_rank0", "Oct10_12-00-01_rank1"} << qsizetype(1);
        QTest::newRow("two experiments") << QStringList{"exp1_rank0", "exp2_rank1"} << qsizetype(2);
        QTest::newRow("LoRA beside its baseline") << QStringList{"lora_rank0", "lora_rank8"} << qsizetype(2);
    }
    void aRanksNumberMayStandAmongOtherThings() {
        QFETCH(const QStringList, folders);
        const Sandbox sandbox;
        for (int pid = 41; const QString& folder : folders)
            sandbox.write(folder + '/' + eventName(kLongAgo, pid++), lossRecords(1, 3));
        QTEST(foundRuns(sandbox).size(), "runs");
    }

    void noiseDoesNotMakeAnEpochANewRun() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            std::normal_distribution<float> noise(1, 0.1F);
            QByteArray bytes;
            for (int index = 0; index < 400; ++index)
                bytes += scalarRecord(kLongAgo + index, index % 8, "loss", noise(random));
            const Sandbox sandbox;
            sandbox.write("run/" + eventName(kLongAgo), bytes);
            QCOMPARE(sandbox.load("run")->curves["loss"].line.size(), 400);
        }
    }

    void kerasValidationBelongsToItsTraining() {
        const Sandbox sandbox;
        for (const auto& [folder, value] : {std::pair("fit/train/", 1.0F), std::pair("fit/validation/", 2.0F)})
            sandbox.write(folder + eventName(kLongAgo), scalarRecord(kLongAgo + 1, 0, "epoch_loss", value) +
                                                            scalarRecord(kLongAgo + 2, 1, "epoch_loss", value));
        QCOMPARE(foundRuns(sandbox), QStringList{"fit/train"});
        QCOMPARE(sandbox.load("fit/train")->evalLoss, 2.0);
    }
};

REGISTER_TEST(LoggedStepsTest);

} // namespace
} // namespace tw::test

#include "logged_steps_test.moc"
