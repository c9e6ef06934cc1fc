#include "analysis/compare/results_table.h"
#include "analysis/compare/seed_mean.h"
#include "analysis/compare/sweep_headline.h"
#include "base/documents.h"
#include "base/lists.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <QTest>

namespace tw::test {
namespace {

Series seedSeries(const QList<std::pair<qint64, double>>& points) {
    SeriesWriter writer;
    for (const auto& [step, value] : points)
        writer.append(step, value, kNoTime);
    return writer.series();
}

QString pointsText(const Series& series) {
    QStringList points;
    series.forEach([&](const Point& point) { points += u"%1:%2"_s.arg(point.step).arg(point.value); });
    return points.join(' ');
}

/// A finished run for each combination of `name=value,value` words. Its eval loss is its number, from 1.
Comparison gridOfRuns(const QString& words) {
    QList<QVariantMap> settings{{}};
    for (const QString& word : words.split(' ')) {
        for (const QVariantMap& before : std::exchange(settings, {})) {
            for (const QString& value : word.section('=', 1).split(',')) {
                QVariantMap& own = settings.emplaceBack(before);
                for (const QString& name : word.section('=', 0, 0).split('&'))
                    own[name] = value.toDouble();
            }
        }
    }
    QList<Member> members;
    for (const QVariantMap& own : std::as_const(settings)) {
        RunDetail run;
        run.name = u"v%1"_s.arg(members.size());
        run.status.state = State::Finished;
        run.arguments = mergeArguments({}, own);
        run.curves["eval/loss"].line = seedSeries({{10, double(members.size() + 1)}});
        run.curves["eval/acc"].line = seedSeries({{10, double(members.size() + 1) / 100}});
        run.roles = {{"eval_loss", "eval/loss"}, {"eval_accuracy", "eval/acc"}};
        members += Member{localId(run.name), std::make_shared<const RunDetail>(run), {}, -1};
    }
    return compare(members);
}

class SweepTest : public QObject {
    Q_OBJECT
private slots:
    void theMeanHasOnlyStepsThatAllSeedsLogged() {
        const SeedMean mean = SeedAverager().update(
            {seedSeries({{1, 1}, {2, 9}, {2, 2}, {3, 3}, {4, qQNaN()}, {5, 5}}), seedSeries({{2, 4}, {4, 6}})});
        QCOMPARE(pointsText(mean.mean), "2:3 4:nan");
        QCOMPARE(pointsText(mean.lowest), "2:2 4:6");
        QCOMPARE(pointsText(mean.highest), "2:9 4:6");
        QVERIFY(mean.isRepresentative);
        const Series odd = seedSeries({{0, 1}, {1, 1}, {3, 1}, {5, 1}, {7, 1}, {9, 1}, {11, 1}});
        const Series even = seedSeries({{0, 1}, {2, 1}, {4, 1}, {6, 1}, {8, 1}, {10, 1}});
        QVERIFY(!SeedAverager().update({odd, even}).isRepresentative);
    }

    void aMeanThatIsUpdatedEqualsAFreshOne() {
        QVERIFY(rc::check([](const std::vector<std::pair<quint8, quint8>>& writes) {
            std::array<SeriesWriter, 3> writers;
            for (SeriesWriter& writer : writers)
                writer.append(0, 1.0, kNoTime);
            SeedAverager averager;
            for (const auto& [choice, value] : writes) {
                SeriesWriter& writer = writers[choice % writers.size()];
                if (choice % 17 == 16) // A resume from an earlier step.
                    writer.series().takeFrom(1 + writer.series().size() / 2);
                writer.append(writer.series().last().step + value % 3, double(value), kNoTime);
                const QList<Series> seeds{writers[0].series(), writers[1].series(), writers[2].series()};
                const SeedMean updated = averager.update(seeds);
                const SeedMean fresh = SeedAverager().update(seeds);
                RC_ASSERT(averager.costOf(seeds) == 0);
                for (const Series SeedMean::*part : {&SeedMean::mean, &SeedMean::lowest, &SeedMean::highest})
                    RC_ASSERT(pointsText(updated.*part).toStdString() == pointsText(fresh.*part).toStdString());
            }
        }));
    }

    void groupsAndSplitsByDefault_data() {
        QTest::addColumn<QString>("grid");
        QTest::addColumn<QString>("expected"); // Grouped by, split by, and the number of lines.
        QTest::newRow("few runs") << "lr=1,2,3"
                                  << "||3";
        QTest::newRow("only seeds") << "seed=1,2,3"
                                    << "*||1";
        QTest::newRow("one setting") << "lr=1,2 seed=1,2"
                                     << "learning_rate||2";
        QTest::newRow("implied alpha") << "lr=1,2,3 lora_r&alpha=8,16 seed=1,2"
                                       << "learning_rate|lora_rank|6";
        QTest::newRow("no seeds") << "lr=1,2 lora_r=1,2,3,4"
                                  << "lora_rank|learning_rate|8";
        QTest::newRow("three settings") << "lr=1,2 a=1,2 b=1,2 seed=1,2"
                                        << "*||8";
    }
    void groupsAndSplitsByDefault() {
        QFETCH(QString, grid);
        QFETCH(QString, expected);
        const SweepPtr sweep = sweepOf(gridOfRuns(grid));
        const QList<qsizetype> lines = mapped(sweep->runs, &Sweep::Run::line);
        QCOMPARE(u"%1|%2|%3"_s.arg(sweep->groupedBy, sweep->splitBy).arg(QSet(lines.begin(), lines.end()).size()),
                 expected);
    }

    void runsOfOneColourAreNotAveragedIfAnotherSettingDiffers() {
        const SweepPtr sweep = sweepOf(gridOfRuns("lr=1,2 beta=1,2 seed=1,2"), {"learning_rate", ""});
        QCOMPARE(mapped(sweep->runs, &Sweep::Run::line), (QList<qsizetype>{0, 0, 1, 1, 2, 2, 3, 3}));
        QCOMPARE(sweep->keys.size(), 2);
        QCOMPARE(sweep->lineLabel(2), "lr=1 beta=2");
    }

    void runsThatEndedEarlyOrRepeatASeedDecideNothing() {
        // Replaces a run of the grid by one that died at step 5 of 100, with that eval loss or with none.
        const auto withDead = [](Comparison comparison, qsizetype member, std::optional<double> loss) {
            for (qsizetype index = 0; Member & each : comparison.members) {
                RunDetail run = *each.run;
                const double last = run.curves["eval/loss"].line.last().value;
                run.curves["train/loss"].line = seedSeries({{5, -last}});
                run.roles["loss"] = "train/loss";
                run.curves["eval/loss"].line = seedSeries({{5, 20}, {10, last}});
                if (index++ == member) {
                    run.status.state = State::Failed;
                    run.step = 5;
                    run.maxSteps = 100;
                    run.curves.remove("eval/acc");
                    run.curves["eval/loss"].line = loss ? seedSeries({{5, *loss}}) : Series();
                }
                each.run = std::make_shared<const RunDetail>(run);
            }
            return comparison;
        };
        const Comparison grid = gridOfRuns("lr=1,2 seed=1,2,3");
        const SweepResult shortSeed = sweepResultOf(withDead(grid, 2, 20));
        QCOMPARE(shortSeed.groups[0].best["eval_loss"].mean, 1.5);
        QCOMPARE(shortSeed.outcome, SweepResult::SeedUnsound);
        QCOMPARE(sweepResultOf(withDead(grid, 5, 19)).outcome, SweepResult::RivalCutShort);
        QCOMPARE(sweepResultOf(withDead(grid, 5, 21)).winner(), 0);
        const SweepResult unevaluated = sweepResultOf(withDead(gridOfRuns("lr=1,2,3"), 2, std::nullopt));
        QCOMPARE(unevaluated.role, "eval_loss");
        QCOMPARE(unevaluated.leader, 0);
        QCOMPARE(sweepResultOf(gridOfRuns("lr=1,2 seed=42,42")).outcome, SweepResult::OneSeed);
    }

    void aFilterChangesTheTableButNotTheWinner() {
        const Comparison comparison = gridOfRuns("lr=1,2 seed=1,2,3");
        const SweepPtr sweep = sweepOf(comparison, {.role = "eval_accuracy", .filter = {.result = Range{0.02, 0.04}}});
        QCOMPARE(headlineOf(*sweep).title, "Learning rate 2 wins.");
        QCOMPARE(headlineOf(*sweep).scope, "The runs cover 2 learning rates and 3 seeds.");
        QCOMPARE(filterSentence(*sweep), "Showing 3 of 6 runs: eval accuracy 2.00% to 4.00%");
        ResultsTable table = resultsTableOf(*sweep, sheetOf(comparison));
        table.sort(table.indexOf(table.resultKey), true);
        const QStringList last = mapped(table.rows.last().cells, &ResultsTable::Cell::text);
        QCOMPARE(last.first(4).join('|'), u"1|2 of 3|2.50%|−1.50%"_s);
        QCOMPARE(table.indexOf("gpu_hours"), -1);
    }
};

REGISTER_TEST(SweepTest);

} // namespace
} // namespace tw::test

#include "sweep_test.moc"
