#include "health/pace.h"
#include "metrics/axis.h"
#include "metrics/file_points.h"
#include "metrics/layouts.h"
#include "metrics/outline.h"
#include "metrics/smoothing.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

Series seriesOf(const std::vector<double>& values) {
    SeriesWriter writer;
    for (qint64 step = 0; const double value : values)
        writer.append({++step, value, kNoTime});
    return writer.series();
}

Curves curvesOf(const QStringList& tags) {
    Curves curves;
    for (const QString& tag : tags)
        curves[tag].line = seriesOf({1});
    return curves;
}

class MetricsTest : public QObject {
    Q_OBJECT
private slots:
    void storesAnyPointExactly() {
        QVERIFY(rc::check([](const std::vector<std::tuple<qint64, double, qint64, bool>>& points) {
            SeriesWriter writer;
            const auto valueOf = [](double value, bool isFloat) { return isFloat ? double(float(value)) : value; };
            for (const auto& [step, value, time, isFloat] : points)
                writer.append({step, valueOf(value, isFloat), time});
            RC_ASSERT(writer.series().size() == qint64(points.size()));
            for (qint64 index = 0; const auto& [step, value, time, isFloat] : points) {
                const Point point = writer.series().at(index++);
                RC_ASSERT(point.step == step && point.value == valueOf(value, isFloat) && point.timeMs == time);
            }
        }));
    }
    void aCopyHoldsStillWhileTheSeriesGrows() {
        SeriesWriter writer;
        writer.append({1, 5});
        const Series before = writer.series();
        writer.append({2, 9});
        QCOMPARE(dump(before), "1:5");
        QCOMPARE(before.extent().max, 5);
        QVERIFY(writer.series().startsWith(before));
    }
    void summariesAgreeWithThePoints() {
        std::vector<double> values(30'000);
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = double(i * 7919 % 10007);
        const Series series = seriesOf(values);
        QVERIFY(rc::check([&] {
            const auto begin = *rc::gen::resize(100, rc::gen::inRange<qint64>(0, series.size()));
            const auto end = *rc::gen::inRange<qint64>(begin + 1, series.size() + 1);
            const auto [least, most] = std::minmax_element(values.begin() + begin, values.begin() + end);
            RC_ASSERT(series.extent(begin, end).min == *least && series.extent(begin, end).max == *most);
            RC_ASSERT(series.lowerBound(begin + 1) == begin);
        }));
    }
    void noPointIsLostAndNoLineRunsBack() {
        QVERIFY(rc::check([](const std::vector<std::vector<std::pair<quint8, quint8>>>& written) {
            std::vector<FilePoints> files(written.size());
            std::vector<FilePoints*> ordered;
            size_t count = 0;
            for (size_t i = 0; i < written.size(); ++i) {
                for (const auto& [step, time] : written[i]) {
                    if (time % 16 == 0)
                        files[i].restart(step, time);
                    files[i].track("t").add(step, 1, time + 1);
                }
                count += written[i].size();
                ordered.push_back(&files[i]);
            }
            const Curve curve = joinFiles(ordered).value("t");
            RC_ASSERT(size_t(curve.line.size()) + curve.setAside().size() == count);
            for (qint64 index = 1; index < curve.line.size(); ++index)
                RC_ASSERT(curve.line.at(index - 1).step < curve.line.at(index).step);
        }));
    }
    void smoothsAsTensorBoardDoes() {
        const Series smoothed = Smoother().update(seriesOf({1, 2, qQNaN(), 3, 4}), 0.6);
        QCOMPARE(smoothed.at(1).value, 1.625);
        QVERIFY(std::isnan(smoothed.at(2).value));
        QCOMPARE(float(smoothed.at(3).value), 2.3265306F);
        QCOMPARE(float(smoothed.at(4).value), 3.0955882F);
    }
    void aConstantStaysFlat() {
        for (const double weight : {0.0, 0.6, 0.99}) {
            const Extent extent = Smoother().update(seriesOf(std::vector(500, 1e-4)), weight).extent();
            QVERIFY(extent.min == 1e-4 && extent.max == 1e-4);
        }
        QVERIFY(valueAxis(1e-4, 1e-4, 5).ticks.size() >= 2);
    }
    void smoothingFollowsGrowthAndRewinds() {
        Track track;
        Smoother following;
        for (const int step : {1, 2, 3, 4, 2, 3, 4, 5}) {
            track.add(step, step * step, 1);
            QCOMPARE(dump(following.update(track.curve().line, 0.9)), dump(Smoother().update(track.curve().line, 0.9)));
        }
    }
    void anOutlineKeepsAOneStepSpike() {
        std::vector<double> values(200'000, 1);
        values[123'456] = 50;
        const Outline outline = outlineOf(seriesOf(values), 500);
        QVERIFY(outline.path.size() <= 802);
        QCOMPARE(std::ranges::max(outline.path, {}, &QPointF::y).y(), 50);
    }
    void anOutlineShowsLoneAndNonFinitePoints() {
        const Outline outline = outlineOf(seriesOf({1, 2, qQNaN(), 4, qInf(), 6, 7}), 0.1);
        QCOMPARE(outline.lone, (QList<QPointF>{{4, 4}}));
        QCOMPARE(outline.nonFinite.size(), 2);
        QCOMPARE(outlineOf(seriesOf({3}), 1).lone.size(), 1);
    }
    void axesCoverAnyValues() {
        QVERIFY(rc::check([](quint64 bits, quint64 more, qint64 step) {
            const auto first = std::bit_cast<double>(bits * 0x9E3779B97F4A7C15);
            const auto second = std::bit_cast<double>(more * 0x9E3779B97F4A7C15);
            RC_PRE(std::isfinite(first) && std::isfinite(second));
            const Axis axis = valueAxis(qMin(first, second), qMax(first, second), 5);
            RC_ASSERT(axis.fraction(first) >= 0 && axis.fraction(first) <= 1 && axis.ticks.size() <= 5);
            RC_ASSERT(std::isfinite(stepAxis(step, step, 5).fraction(double(step))));
        }));
    }
    void paceIgnoresTheDowntimeOfAResume() {
        SeriesWriter writer;
        for (qint64 step = 1; step <= 20; ++step)
            writer.append({step * 5, 1, step * 10'000 + (step > 15 ? 3'600'000 : 0)});
        QCOMPARE(paceOf(writer.series()).value_or(Pace()).secondsPerStep, 2.0);
        QVERIFY(!paceOf(seriesOf({1, 2, 3})));
    }
    void prefersSequenceAccuracy() {
        QCOMPARE(rolesOf(curvesOf({"train/acc", "train/token_acc", "train/seq_acc"}))["accuracy"], "train/seq_acc");
        QCOMPARE(rolesOf(curvesOf({"eval/acc", "eval/token_acc"}))["eval_accuracy"], "eval/token_acc");
        QCOMPARE(rolesOf(curvesOf({"train/rewards_chosen"}))["reward_chosen"], "train/rewards_chosen");
    }
    void noTaskTypeGivesAnEmptyPage() {
        for (const char* type :
             {"sft", "pt", "dpo", "cpo", "simpo", "kto", "orpo", "rm", "grpo", "ppo", "gkd", "embedding", "new", ""}) {
            for (const char* tag : {"train/loss", "something/else"}) {
                const Curves curves = curvesOf({tag});
                const QList<Plot> plots = overviewOf(type, curves, rolesOf(curves));
                QCOMPARE(std::ranges::count_if(plots, [](const Plot& plot) { return !plot.traces.isEmpty(); }), 1);
                QVERIFY(std::ranges::none_of(plots, [](const Plot& plot) { return plot.title.isEmpty(); }));
            }
        }
    }
};

REGISTER_TEST(MetricsTest);

} // namespace
} // namespace tw::test

#include "metrics_test.moc"
