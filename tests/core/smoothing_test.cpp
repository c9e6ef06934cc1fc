#include "analysis/plots/axis.h"
#include "analysis/plots/layouts.h"
#include "analysis/plots/noise.h"
#include "analysis/plots/smoothing.h"
#include "model/file_points.h"
#include "support/registry.h"
#include "support/sandbox.h"

#include <random>

namespace tw::test {
namespace {

Series lineOfValues(const std::vector<double>& values) {
    SeriesWriter writer;
    for (qint64 step = 0; const double value : values)
        writer.append({++step, value, kNoTime});
    return writer.series();
}

/// A loss that falls from 2.5 to 0.5 over `count` points.
double trueLoss(size_t index, size_t count) { return 0.5 + 2 * std::exp(-6 * double(index) / double(count)); }

/// With noise of up to 0.1 either way.
std::vector<double> noisyLoss(size_t count) {
    std::mt19937 chance(1);
    std::vector<double> values;
    for (size_t index = 0; index < count; ++index)
        values.push_back(trueLoss(index, count) + 0.2 * (double(chance()) / 0x1p32 - 0.5));
    return values;
}

/// The trend at each point.
std::vector<double> trendOf(const Series& line, const std::vector<qint64>& resumes = {}) {
    const Series trend = Smoother().update({.line = line, .resumes = resumes}, std::nullopt);
    std::vector<double> values;
    for (qint64 index = 0; index < line.size(); ++index)
        values.push_back(smoothedAt(trend, line, index));
    return values;
}

double greatestDistance(const std::vector<double>& one, const std::vector<double>& other) {
    double distance = 0;
    for (size_t index = 0; index < one.size(); ++index)
        distance = qMax(distance, std::abs(one[index] - other[index]));
    return distance;
}

void addLineLengths() {
    QTest::addColumn<size_t>("count");
    for (const size_t count : {60U, 400U, 30'000U})
        QTest::addRow("%zu points", count) << count;
}

class SmoothingTest : public QObject {
    Q_OBJECT
private slots:
    void theTrendOfANoiselessCurveIsWithinTwoPercentOfItsRange() {
        QVERIFY(rc::check([](quint16 seed) {
            const auto pick = [](int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high)); };
            const int count = 2 + pick(0, 1 << pick(2, 15));
            const int widestGap = 1 << pick(0, 8);
            const double rate = 1 << pick(0, 12);
            const double place = pick(1, 99) / 100.0;
            const std::array<std::function<double(double)>, 7> shapes{
                [&](double x) { return 0.5 + std::exp(-rate * x); },
                [&](double x) { return 1 / (1 + rate * x); },
                [&](double x) { return 1000 - x; },
                [&](double x) { return (x - place) * (x - place); },
                [&](double x) { return qMin(x / place, (1 - x) / (1 - place)); },
                [&](double x) { return std::cos(x * count * place / 8); },
                [&](double x) { return x < place / 2 ? 2 - x : 1 - x; }};
            const auto& shape = shapes[size_t(pick(0, int(shapes.size())))];
            std::mt19937 chance(seed);
            std::vector<qint64> steps{0};
            while (std::ssize(steps) < count)
                steps.push_back(steps.back() + 1 + qint64(chance() % unsigned(widestGap)));
            SeriesWriter writer;
            std::vector<double> values;
            for (const qint64 step : steps)
                writer.append({step, values.emplace_back(shape(double(step) / double(steps.back())))});
            const Extent extent = writer.series().extent();
            RC_ASSERT(greatestDistance(trendOf(writer.series()), values) <= 0.02 * (extent.max - extent.min));
        }));
    }
    void theTrendIsInTheMiddleOfTheNoiseFromEndToEnd_data() { addLineLengths(); }
    void theTrendIsInTheMiddleOfTheNoiseFromEndToEnd() {
        QFETCH(size_t, count);
        std::vector<double> truth;
        for (size_t index = 0; index < count; ++index)
            truth.push_back(trueLoss(index, count));
        QCOMPARE_LT(greatestDistance(trendOf(lineOfValues(noisyLoss(count))), truth), count > 1000 ? 0.02 : 0.09);
    }
    void oneOutlierDoesNotDragTheTrend_data() { addLineLengths(); }
    void oneOutlierDoesNotDragTheTrend() {
        QFETCH(size_t, count);
        const std::vector<double> without = trendOf(lineOfValues(noisyLoss(count)));
        for (const size_t place : {size_t(0), size_t(1), count / 2, count - 2, count - 1}) {
            std::vector<double> values = noisyLoss(count);
            values[place] = 5000;
            std::vector<double> trend = trendOf(lineOfValues(values));
            if (place == 0) // A first value cannot be told from a steep start, and is drawn.
                QCOMPARE(std::exchange(trend[0], without[0]), 5000);
            QCOMPARE_LT(greatestDistance(trend, without), 0.1);
        }
    }
    void suddenZerosAreNoSlope_data() { addLineLengths(); }
    void suddenZerosAreNoSlope() {
        QFETCH(size_t, count);
        std::vector<double> values = noisyLoss(count);
        const size_t first = count * 2 / 3 + 1;
        std::fill(values.begin() + qint64(first), values.end(), 0);
        const std::vector<double> trend = trendOf(lineOfValues(values));
        QCOMPARE_LT(std::abs(trend[first - 1] - trueLoss(first - 1, count)), 0.1);
        QCOMPARE(std::count(trend.begin() + qint64(first), trend.end(), 0), qint64(count - first));
    }
    void aLastingJumpIsNoSlope_data() { addLineLengths(); }
    void aLastingJumpIsNoSlope() {
        QFETCH(size_t, count);
        std::vector<double> values = noisyLoss(count);
        const size_t first = count * 2 / 3 + 1;
        std::for_each(values.begin() + qint64(first), values.end(), [](double& value) { value += 0.7; });
        const std::vector<double> trend = trendOf(lineOfValues(values));
        QCOMPARE_GT(trend[first] - trend[first - 1], 0.55);
    }
    void theTrendCrossesNoNaNAndNoRestart_data() { addLineLengths(); }
    void theTrendCrossesNoNaNAndNoRestart() {
        QFETCH(size_t, count);
        const size_t first = count / 2;
        std::vector<double> values = noisyLoss(count);
        std::for_each(values.begin(), values.begin() + qint64(first), [](double& value) { value = 0.6; });
        std::vector<double> trend = trendOf(lineOfValues(values), {qint64(first) + 1});
        QCOMPARE(std::count(trend.begin(), trend.begin() + qint64(first), 0.6), qint64(first));
        values[first] = qQNaN();
        trend = trendOf(lineOfValues(values));
        QCOMPARE(std::count(trend.begin(), trend.begin() + qint64(first), 0.6), qint64(first));
        QVERIFY(std::isnan(trend[first]));
        QVERIFY(std::isfinite(trend[first + 1]));
    }
    void aRewardOfZeroOrOneKeepsItsMean() {
        std::vector<double> values(5000);
        for (size_t index = 0; index < values.size(); ++index)
            values[index] = index * 7 % 20 < 2 ? 1 : 0;
        QCOMPARE_LT(std::abs(trendOf(lineOfValues(values))[2500] - 0.1), 0.01);
    }
    void aRepeatedStepHasOneTrendValue_data() { addLineLengths(); }
    void aRepeatedStepHasOneTrendValue() {
        QFETCH(size_t, count);
        SeriesWriter writer;
        for (qint64 index = 0; const double value : noisyLoss(count))
            writer.append({index++ / 4, value});
        const Series trend = Smoother().update({writer.series()}, std::nullopt);
        for (qint64 index = 1; index < trend.size(); ++index)
            QCOMPARE_GT(trend.at(index).step, trend.at(index - 1).step);
        QCOMPARE(trend.last().step, writer.series().last().step);
        QCOMPARE_LT(std::abs(trend.last().value - trueLoss(count - 2, count)), 0.08);
    }
    void followingATrendEqualsFindingItAfresh() {
        const std::vector<double> noisy = noisyLoss(1000);
        QVERIFY(rc::check([&](const std::vector<std::pair<quint8, quint8>>& writes) {
            SeriesWriter writer;
            Curve curve;
            Smoother following;
            const double width = *rc::gen::element(0.25, 1.0, 4.0);
            qint64 step = 0;
            for (const auto& [kind, count] : writes) {
                if (kind % 16 == 0)
                    writer.series().takeFrom(qMax<qint64>(0, writer.series().size() - count));
                if (kind % 16 == 1)
                    curve.resumes.push_back(++step);
                for (int point = 0; point < count; ++point) {
                    const std::array odd{qQNaN(), 0.0, 1e300};
                    step += kind % 3;
                    writer.append(
                        {step, kind % 11U < odd.size() ? odd[kind % 11U] : noisy[size_t(point * (kind + 1) % 1000)]});
                }
                curve.line = writer.series();
                (void)following.update(curve, std::nullopt, count % 8 == 0 ? 2 : width);
            }
            RC_ASSERT(dump(following.update(curve, std::nullopt, width)) ==
                      dump(Smoother().update(curve, std::nullopt, width)));
        }));
    }
    void aNewPointLeavesTheOlderTrendAlone() {
        SeriesWriter writer;
        for (qint64 step = 0; const double value : noisyLoss(200'000))
            writer.append({++step, value});
        Smoother following;
        const Series before = following.update({writer.series()}, std::nullopt);
        writer.append({200'001, 0.5});
        const Series after = following.update({writer.series()}, std::nullopt);
        QCOMPARE_LT(after.size(), 600);
        QCOMPARE_LT(after.size() - after.sharedStart(before), 150);
    }
    void countersSchedulesAndEvaluationsAreNotSmoothed() {
        for (const char* tag : {"train/learning_rate", "lr-AdamW/pg1", "train/epoch", "train/num_tokens", "global_step",
                                "train/num_input_tokens_seen", "eval/loss", "Loss/val", "lm loss validation"})
            QVERIFY2(!plotOfTag(tag).traces.first().isSmoothed, tag);
        for (const char* tag : {"train/loss", "train_loss_step", "value_loss", "step_time", "clr_loss"})
            QVERIFY2(plotOfTag(tag).traces.first().isSmoothed, tag);
        std::vector<double> restarting;
        std::vector<double> counting;
        for (int step = 0; step < 1000; ++step) {
            restarting.push_back(std::cos(step % 100 / 33.0));
            counting.push_back(step * 5 + step * 7 % 4);
        }
        QVERIFY(!hasNoise(lineOfValues(restarting)));
        QVERIFY(!hasNoise(lineOfValues(counting)));
        QVERIFY(hasNoise(lineOfValues(noisyLoss(60))));
    }
    void smoothsAsTensorBoardDoes() {
        const Series smoothed = MovingAverage().update(lineOfValues({1, 2, qQNaN(), 3, 4}), 0.6);
        QCOMPARE(smoothed.at(1).value, 1.625);
        QVERIFY(std::isnan(smoothed.at(2).value));
        QCOMPARE(float(smoothed.at(3).value), 2.3265306F);
        QCOMPARE(float(smoothed.at(4).value), 3.0955882F);
    }
    void aConstantStaysFlat() {
        for (const std::optional<double> weight : std::vector<std::optional<double>>{std::nullopt, 0.0, 0.6, 0.99}) {
            const Extent extent = Smoother().update({lineOfValues(std::vector(5000, 1e-4))}, weight).extent();
            QCOMPARE(extent.min, 1e-4);
            QCOMPARE(extent.max - extent.min, 0);
        }
        QVERIFY(valueAxis(1e-4, 1e-4, 5).ticks.size() >= 2);
    }
    void smoothingFollowsGrowthAndRewinds() {
        TagPoints track;
        Smoother following;
        for (const int step : {1, 2, 3, 4, 2, 3, 4, 5}) {
            track.add(step, double(step * step), 1);
            QCOMPARE(dump(following.update(track.curve(), 0.9)), dump(Smoother().update(track.curve(), 0.9)));
        }
    }
};

REGISTER_TEST(SmoothingTest);

} // namespace
} // namespace tw::test

#include "smoothing_test.moc"
