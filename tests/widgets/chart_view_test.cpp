#include "support/registry.h"
#include "theme/theme.h"
#include "widgets/driver.h"

namespace tw::test {
namespace {

Series seriesOfValues(const std::vector<double>& values) {
    SeriesWriter writer;
    for (qint64 step = 0; const double value : values)
        writer.append({step++, value});
    return writer.series();
}

ChartLine chartLineOf(const std::vector<double>& values, const QColor& colour = Qt::blue) {
    return {.label = "run", .colour = colour, .curve = {seriesOfValues(values)}, .isMember = true};
}

/// A chart that is a window of its own.
struct LoneChart : ChartView {
    LoneChart(PlotViewState* state, const QList<ChartLine>& shown) : ChartView(state, nullptr) {
        resize(500, 300);
        show();
        setLines(shown, std::nullopt);
    }
    [[nodiscard]] QColor colourAt(const QPointF& point) {
        return grab().toImage().pixelColor((frame().toPixel(point) * devicePixelRatioF()).toPoint());
    }
};

class ChartViewTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { Theme::apply(false); }
    void aBandIsFilledCoveredAndReadOut() {
        PlotViewState state;
        ChartLine line = chartLineOf({5, 5, 5});
        line.band = {seriesOfValues({1, 2, 1}), seriesOfValues({9, 8, 9})};
        LoneChart chart(&state, {line});
        QVERIFY(chart.frame().y.holds(1) && chart.frame().y.holds(9));
        QVERIFY(chart.colourAt({1, 7.3}).blue() > chart.colourAt({1, 7.3}).red() + 30);
        QCOMPARE(chart.colourAt({1, 8.7}), Theme::current().page);
        state.setCursor(1);
        QCOMPARE(readOutOf(&chart, &state).last(), "run  5 · 2 to 8");
    }
    void aLabelMarksWhereADivergedLineLeavesTheChart() {
        PlotViewState state;
        ChartLine diverged = chartLineOf({1, 1, 10, qQNaN()});
        diverged.endLabel = "seed 2 diverged";
        diverged.isDashed = true;
        diverged.widensYAxis = false;
        LoneChart chart(&state, {chartLineOf({2, 1, 1, 0}), diverged});
        QVERIFY(chart.frame().y.high < 3);
        QCOMPARE(chart.picture().endLabels.size(), 1);
        const QPointF cross = chart.frame().fromPixel(chart.picture().endLabels.first().pixel);
        QCOMPARE(cross, QPointF(1 + (chart.frame().y.high - 1) / 9, chart.frame().y.high));
        QVERIFY(pixelsOf(&chart, Theme::current().danger) > 20);
    }
    void aSharedYAxisFollowsTheZoom() {
        PlotViewState state;
        LoneChart low(&state, {chartLineOf({0, 1, 1, 1})});
        LoneChart high(&state, {chartLineOf({100, 3, 3, 3})});
        ChartView::shareYAxis({&low, &high});
        QVERIFY(low.frame().y.range() == high.frame().y.range() && low.frame().y.holds(100));
        state.setZoom(Range{1, 3});
        QVERIFY(low.frame().y.range() == high.frame().y.range() && low.frame().y.high < 4);
    }
};

REGISTER_TEST(ChartViewTest);

} // namespace
} // namespace tw::test

#include "chart_view_test.moc"
