#include "analysis/plots/axis.h"
#include "analysis/plots/decimated_line.h"
#include "analysis/plots/layouts.h"
#include "analysis/plots/tag_groups.h"
#include "analysis/run_figures.h"
#include "runs/curves/joiner.h"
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

/// The files as those of one launch.
Curves joinFiles(Joiner& joiner, const std::vector<FilePoints*>& files) {
    std::vector<Section> sections;
    for (FilePoints* file : files)
        std::ranges::move(sectionsOf(*file), std::back_inserter(sections));
    return joiner.join({Launch{.points = sections}});
}

Curves joinFiles(const std::vector<FilePoints*>& files) {
    Joiner joiner;
    return joinFiles(joiner, files);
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
                RC_ASSERT(point.step == step);
                RC_ASSERT(point.value == valueOf(value, isFloat));
                RC_ASSERT(point.timeMs == time);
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
        QCOMPARE(writer.series().sharedStart(before), 1);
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
            RC_ASSERT(series.extent(begin, end).min == *least);
            RC_ASSERT(series.extent(begin, end).max == *most);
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
                    files[i].track("t").add(step, 1.0, time + 1);
                }
                count += written[i].size();
                ordered.push_back(&files[i]);
            }
            const Curve curve = joinFiles(ordered).value("t");
            RC_ASSERT(size_t(curve.line.size()) + curve.setAside().size() == count);
            for (qint64 index = 1; index < curve.line.size(); ++index)
                RC_ASSERT(curve.line.at(index - 1).step <= curve.line.at(index).step);
        }));
    }
    void joiningAgainEqualsJoiningAfresh() {
        QVERIFY(rc::check([](const std::vector<std::tuple<quint8, quint8, quint8>>& writes) {
            std::array<FilePoints, 3> files;
            std::array<qint64, 3> steps{};
            const std::vector<FilePoints*> ordered{files.data(), &files[1], &files[2]};
            Joiner following;
            double value = 0;
            for (const auto& [file, kind, count] : writes) {
                qint64& step = steps[file % 3];
                step -= kind % 8 == 0 ? count % 20 : 0;
                if (kind % 16 == 0)
                    files[file % 3].restart(step, value);
                for (int point = 0; point < count % 50; ++point, ++value)
                    files[file % 3].track("t").add(step += kind % 3, value, value + 1);
                RC_ASSERT(dump(joinFiles(following, ordered)) == dump(joinFiles(ordered)));
            }
        }));
    }
    void unusualWritersDoNotSlowEachUpdate_data() {
        QTest::addColumn<int>("shift"); // The second file's steps, from the first's.
        QTest::addColumn<bool>("isOneFile");
        QTest::newRow("two ranks, the same steps") << 0 << false;
        QTest::newRow("two ranks, steps in turn") << 1 << false;
        QTest::newRow("each step logged twice") << 0 << true;
    }
    void unusualWritersDoNotSlowEachUpdate() {
        QFETCH(int, shift);
        QFETCH(bool, isOneFile);
        std::array<FilePoints, 2> files;
        Joiner joiner;
        Curve curve;
        for (qint64 step = 0; step < 100'000; step += 2) {
            files[isOneFile ? 0 : 1].track("t").add(step + shift, 2.0, double(step + 1));
            const Series before = step > 98'000 ? joinFiles(joiner, {files.data(), &files[1]})["t"].line : Series();
            files[0].track("t").add(step, 1.0, double(step + 1));
            if (!before.isEmpty()) {
                curve = joinFiles(joiner, {files.data(), &files[1]})["t"];
                QVERIFY(before.size() - before.sharedStart(curve.line) < 100); // The old points were left alone.
            }
        }
        QCOMPARE(curve.line.size() + curve.repeats.size(), 100'000);
        QVERIFY(curve.line.sliceCount() + curve.repeats.sliceCount() < 100);
    }
    void aDecimatedLineHasTheExtremesOfAnyRange() {
        std::vector<double> values(100'000);
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = double(i * 7919 % 100'003);
        const Series series = seriesOf(values);
        QVERIFY(rc::check([&] {
            const auto low = *rc::gen::resize(100, rc::gen::inRange<qint64>(1, series.size()));
            const auto high = *rc::gen::inRange<qint64>(low + 1, series.size() + 1);
            const Range range{double(low), double(high)};
            const DecimatedLine outline = decimate(series, {}, range, 100);
            Extent drawn;
            for (const QPointF& point : outline.path)
                drawn.add(range.holds(point.x()) ? point.y() : qQNaN());
            const auto [least, most] = std::minmax_element(values.begin() + low - 1, values.begin() + high);
            RC_ASSERT(drawn.min == *least);
            RC_ASSERT(drawn.max == *most);
            RC_ASSERT(outline.path.size() <= 202);
            RC_ASSERT(std::ranges::is_sorted(outline.path, {}, &QPointF::x));
        }));
    }
    void anExtentIsThatOfItsPoints() {
        QVERIFY(rc::check([] {
            const auto rare = *rc::gen::element(qQNaN(), qInf(), -qInf(), 0.1, 5.0); // 0.1 needs a double.
            std::vector<double> values(1500);
            for (size_t index = 0; index < values.size(); ++index)
                values[index] = index % 211 == 210 ? rare : double(index * 7919 % 1009) - 500;
            const auto begin = *rc::gen::resize(100, rc::gen::inRange<qint64>(0, 1500));
            const auto end = qMin<qint64>(1500, begin + *rc::gen::resize(100, rc::gen::inRange<qint64>(0, 500)));
            Extent expected;
            std::for_each(values.begin() + begin, values.begin() + end, [&](double value) { expected.add(value); });
            const Extent found = seriesOf(values).extent(begin, end);
            RC_ASSERT(found.min == expected.min);
            RC_ASSERT(found.max == expected.max);
            RC_ASSERT(found.hasNonFinite == expected.hasNonFinite);
        }));
    }
    void eachPointIsDrawnInItsColumnOrTheNext() {
        QVERIFY(rc::check([] {
            // Dense stretches, whose columns end at blocks, alternate with sparse ones and with repeated steps.
            SeriesWriter writer;
            qint64 step = 0;
            const auto spike = *rc::gen::resize(100, rc::gen::inRange<qint64>(0, 6000));
            for (qint64 index = 0, stride = 1; index < 6000; ++index) {
                stride = index % 1000 == 0 ? *rc::gen::element<qint64>(0, 1, 1, 1, 2, 9) : stride;
                writer.append({step += stride, index == spike ? 50.0 : 1.0, kNoTime});
            }
            const Series& line = writer.series();
            const Range range{0, double(step) + 1};
            const QPointF top = std::ranges::max(decimate(line, {}, range, 30).path, {}, &QPointF::y);
            RC_ASSERT(top.y() == 50);
            RC_ASSERT(std::abs(top.x() - double(line.at(spike).step)) <= 1.501 * range.width() / 30);
            const auto least = double(*rc::gen::resize(100, rc::gen::inRange<qint64>(-5, step + 5)));
            const auto guess = *rc::gen::resize(100, rc::gen::inRange<qint64>(-5, 6005));
            RC_ASSERT(XMapping().indexFrom(line, least, guess) == XMapping().indexFrom(line, least));
        }));
    }
    void aDecimatedLineShowsLoneAndNonFinitePoints() {
        const DecimatedLine outline = decimate(seriesOf({1, 2, qQNaN(), 4, qInf(), 6, 7}), {}, {0, 8}, 80);
        QCOMPARE(outline.lone, (QList<QPointF>{{4, 4}}));
        QCOMPARE(outline.nonFinite.size(), 2);
        QCOMPARE(decimate(seriesOf({3}), {}, {0, 2}, 10).lone.size(), 1);
    }
    void onlyTrueOutliersAreLeftOut() {
        std::vector<double> values(1000);
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = 3 - double(i) / 500;
        QCOMPARE(extentWithoutOutliers(seriesOf(values), {}, {0, 1000}).max, 3.0);
        values[333] = 50;
        const Extent usual = extentWithoutOutliers(seriesOf(values), {}, {0, 1000});
        QVERIFY(usual.max == 3);
        QVERIFY(usual.min == values.back());
    }
    void placesPointsByEpochAndByTime() {
        SeriesWriter loss;
        SeriesWriter epochs;
        for (qint64 step = 1; step <= 1000; ++step) {
            loss.append({step, 1, step <= 900 ? 1'750'000'000'000 + 2000 * step : kNoTime});
            epochs.append({step, std::round(double(step) / 20) / 100}); // Rounded, as older trainers log it.
        }
        const auto xOf = [&](XMode mode, qint64 step) {
            return XMapping(mode, loss.series(), epochs.series()).x(loss.series().at(step - 1));
        };
        QCOMPARE(xOf(XMode::Epoch, 501), 0.2505);
        QCOMPARE(xOf(XMode::RelativeTime, 11), 20.0);
        QCOMPARE(xOf(XMode::ClockTime, 11), 1'750'000'022.0);
        QCOMPARE(xOf(XMode::RelativeTime, 1000), 1998.0); // It has no time of its own.
        QCOMPARE(XMapping(XMode::Epoch, loss.series(), {}).mode(), XMode::Step);
        QCOMPARE(XMapping(XMode::ClockTime, seriesOf({1, 2}), {}).mode(), XMode::Step);
    }
    void aClockThatIsSetBackLosesNoPoint() {
        SeriesWriter loss;
        for (qint64 step = 1; step <= 1000; ++step)
            loss.append(
                {step, step == 300 ? 50.0 : 1.0, 1'750'000'000'000 + 10'000 * step - (step > 600 ? 7'200'000 : 0)});
        const XMapping time(XMode::RelativeTime, loss.series(), {});
        const Range whole{0, time.x(loss.series().last())};
        QVERIFY(qAbs(whole.high - 9990) < 20);
        const DecimatedLine outline = decimate(loss.series(), time, whole, 100);
        QVERIFY(outline.pointsInView == 1000);
        QVERIFY(qAbs(std::ranges::max(outline.path, {}, &QPointF::y).x() - 2990) < 100);
    }
    void labelsItsAxes() {
        const auto labels = [](const Axis& axis) {
            QStringList texts;
            for (const Axis::Tick& tick : axis.ticks)
                texts += tick.label;
            return texts.join(',');
        };
        QCOMPARE(labels(valueAxis(1e-4, 1, 5, true)), "1e-4,0.001,0.01,0.1,1");
        QCOMPARE(labels(xAxis({0, 7200}, XMode::RelativeTime, 6)), "0,30 min,60 min,90 min,120 min");
        QCOMPARE(labels(xAxis({93'595, 93'622}, XMode::RelativeTime, 4)), "26:00:00,26:00:10,26:00:20");
        const auto evening = double(QDateTime(QDate(2026, 1, 9), QTime(17, 0)).toSecsSinceEpoch());
        QCOMPARE(labels(xAxis({evening, evening + 14 * 3600}, XMode::ClockTime, 4)), "18:00,Jan 10,06:00");
    }
    void zoomingKeepsItsPivotAndStaysInside() {
        const Range whole{0, 100};
        QCOMPARE(whole.zoomed(0.5, 80, whole, 4), (Range{40, 90}));
        QCOMPARE(whole.zoomed(0.001, 50, whole, 4), (Range{48, 52}));
        QCOMPARE((Range{80, 100}.zoomed(2, 80, whole, 4)), (Range{60, 100}));
        QCOMPARE((Range{40, 90}.zoomed(2, 50, whole, 4)), std::nullopt);
        QCOMPARE((Range{40, 90}.panned(-70, whole)), (Range{0, 50}));
    }
    void groupsTagsInANaturalOrder() {
        const QStringList tags{"eval/loss", "layer_10/a", "layer_2/b", "layer_2/a", "lr", "train/loss"};
        QStringList order;
        for (const PlotGroup& group : groupTags(tags, {}))
            order += group.name + ':' + group.plots.first().title;
        QCOMPARE(order.join(' '), "train:train/loss eval:eval/loss layer_2:layer_2/a layer_10:layer_10/a :lr");
        QCOMPARE(groupTags(tags, "B LAYER").size(), 1);
    }
    void axesCoverAnyValues() {
        QVERIFY(rc::check([](quint64 bits, quint64 more, qint64 step) {
            const auto first = std::bit_cast<double>(bits * 0x9E3779B97F4A7C15);
            const auto second = std::bit_cast<double>(more * 0x9E3779B97F4A7C15);
            RC_PRE(std::isfinite(first) && std::isfinite(second));
            const Axis axis = valueAxis(qMin(first, second), qMax(first, second), 5);
            RC_ASSERT(axis.fraction(first) >= 0);
            RC_ASSERT(axis.fraction(first) <= 1);
            RC_ASSERT(axis.ticks.size() <= 5);
            for (const XMode mode : {XMode::Step, XMode::Epoch, XMode::RelativeTime, XMode::ClockTime})
                RC_ASSERT(
                    std::isfinite(xAxis(wholeRange(double(step), double(step), {}), mode, 5).fraction(double(step))));
            const auto [least, most] = std::minmax({std::abs(first), std::abs(second)});
            if (least > 0) // RC_ASSERT evaluates both sides of an ||.
                RC_ASSERT(std::isfinite(valueAxis(least, most, 5, true).fraction(most)));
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
