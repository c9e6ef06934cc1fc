#include "analysis/plots/line_raster.h"
#include "support/registry.h"
#include "theme/theme.h"
#include "widgets/driver.h"

#include <QPainter>

#include <numeric>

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

constexpr qint64 kSpikeStep = 3333;

/// Twenty noisy runs between 1 and 3. The first is red, and has a one-step spike of 50.
QList<ChartLine> crowdedLines(const QString& name = "run") {
    QList<ChartLine> lines;
    for (int number = 0; number < 20; ++number) {
        std::vector<double> values(10'000);
        for (size_t step = 0; step < values.size(); ++step)
            values[step] = 1 + 0.05 * number + double(step * 7919 % 101) / 100;
        values[kSpikeStep] = number == 0 ? 50 : values[kSpikeStep];
        lines += chartLineOf(values, number == 0 ? Qt::red : Qt::blue);
        lines.last().label = name + QString::number(number);
    }
    return lines;
}

/// The opacity of each pixel of a line, drawn by LineRaster or else by QPainter.
std::vector<int> inkOf(const QPolygonF& path, double width, bool usesRaster) {
    QImage image(60, 60, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const std::span pixels(reinterpret_cast<quint32*>(image.bits()), size_t(60) * 60);
    const QRect clip(5, 5, 50, 50);
    if (usesRaster) {
        LineRaster(pixels, 60, clip).drawBeneath(path, width, 0xFF000000);
    } else {
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setClipRect(clip);
        painter.setPen(QPen(Qt::black, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(path);
    }
    std::vector<int> ink(pixels.size());
    std::ranges::transform(pixels, ink.begin(), [](QRgb pixel) { return qAlpha(pixel); });
    return ink;
}

/// A chart that is a window of its own.
struct LoneChart : ChartView {
    LoneChart(PlotViewState* state, const QList<ChartLine>& shown) : ChartView(state, nullptr) {
        resize(500, 300);
        show();
        setLines(shown, std::nullopt);
    }
    /// Whether a red line passes within two pixels.
    [[nodiscard]] bool isRedNear(const QPointF& point) {
        const QImage image = grab().toImage();
        const QPoint pixel = (frame().toPixel(point) * devicePixelRatioF()).toPoint();
        return std::ranges::any_of(std::array{-2, -1, 0, 1, 2}, [&](int shift) {
            return qRed(image.pixel(pixel.x() + shift, pixel.y())) >
                   qBlue(image.pixel(pixel.x() + shift, pixel.y())) + 15;
        });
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
    void theRasterDrawsWhatQPainterDraws() {
        QVERIFY(rc::check([] {
            QPolygonF path;
            for (double x = -20; x < 80; x += *rc::gen::resize(100, rc::gen::inRange(30, 300)) / 10.0)
                path += QPointF(x, *rc::gen::resize(100, rc::gen::inRange(-200, 800)) / 10.0);
            const double width = *rc::gen::element(1.01, 2.0, 3.4); // At 1, QPainter uses a cruder method.
            const std::vector<int> ours = inkOf(path, width, true);
            const std::vector<int> theirs = inkOf(path, width, false);
            // An edge is placed to a quarter of a pixel, and a pixel can hold two. The errors cancel out along a line.
            int surplus = 0;
            for (size_t pixel = 0; pixel < ours.size(); ++pixel) {
                RC_ASSERT(std::abs(ours[pixel] - theirs[pixel]) <= 128);
                surplus += ours[pixel] - theirs[pixel];
            }
            RC_ASSERT(std::abs(surplus) <= 255 + std::accumulate(theirs.begin(), theirs.end(), 0) / 6);
        }));
    }
    void aSpikeAmongManyRunsIsDrawnAtEveryZoom_data() {
        QTest::addColumn<bool>("isSmoothed");
        QTest::addColumn<int>("highlighted");
        QTest::newRow("raw") << false << -1;
        QTest::newRow("smoothed") << true << -1;
        QTest::newRow("highlighted") << true << 0;
        QTest::newRow("dimmed") << true << 1;
    }
    void aSpikeAmongManyRunsIsDrawnAtEveryZoom() {
        QFETCH(bool, isSmoothed);
        QFETCH(int, highlighted);
        QList<ChartLine> lines = crowdedLines();
        for (int number = 0; ChartLine & line : lines) {
            line.smoothing = isSmoothed ? std::optional(ChartLine::Smoothing{line.label, {}}) : std::nullopt;
            line.isDimmed = highlighted >= 0 && number++ != highlighted;
        }
        PlotViewState state;
        LoneChart chart(&state, lines);
        for (const std::optional<Range>& zoom : {std::optional<Range>(), {{3000, 4000}}, {{3200, 3500}}}) {
            state.setZoom(zoom);
            QTRY_VERIFY(chart.isExact());
            QVERIFY(chart.isRedNear({kSpikeStep, 45}));
            QVERIFY(!chart.isRedNear({kSpikeStep + 150, 45}));
        }
        QCOMPARE(chart.picture().strokes.size(), highlighted >= 0 ? 2 : 0); // Those that Qt Charts draws.
    }
    void aGestureStretchesTheLastPictureAndEndsInTheExactOne() {
        PlotViewState state;
        LoneChart chart(&state, crowdedLines());
        QTRY_VERIFY(chart.isExact());
        for (const double high : {9000, 8000, 7000}) {
            state.setZoom(Range{2000, high});
            QVERIFY(!chart.isExact() && chart.frame().x.high == high);
            QVERIFY(chart.isRedNear({kSpikeStep, 45}));
            QCoreApplication::sendPostedEvents(); // Starts a drawing that the next zoom outdates.
        }
        QTRY_VERIFY(chart.isExact());
        LoneChart fresh(&state, crowdedLines());
        fresh.finish();
        QVERIFY(fresh.isExact());
        QCOMPARE(chart.grab().toImage(), fresh.grab().toImage());
    }
    void anUpdateKeepsThePictureButOtherRunsDoNot() {
        const auto runNamed = [](const QString& folder) {
            const auto run = std::make_shared<RunDetail>();
            run->runDir = folder;
            return PlottedRuns(run);
        };
        PlotViewState state;
        state.setRuns(runNamed("/a"));
        LoneChart chart(&state, crowdedLines());
        const auto staysAfter = [&](const QString& folder, const QString& name) {
            const bool wasShown = QTest::qWaitFor([&] { return chart.isExact(); }) && pixelsOf(&chart, Qt::blue) > 100;
            state.setRuns(runNamed(folder));
            chart.setLines(crowdedLines(name), std::nullopt);
            return wasShown ? std::optional(pixelsOf(&chart, Qt::blue) > 0) : std::nullopt;
        };
        QVERIFY(staysAfter("/a", "run") == true);
        QVERIFY(staysAfter("/b", "run") == false);
        QVERIFY(staysAfter("/b", "group") == false);
    }
    void theCursorReadsOutTheLinesNearestToThePointer() {
        QList<ChartLine> lines;
        for (int value = 0; value < 20; ++value)
            lines += chartLineOf({1.0 * value, 1.0 * value});
        PlotViewState state;
        state.setCursor(1);
        const ChartFrame frame = pictureOf(lines, state, {{500, 300}}).frame;
        QStringList values;
        for (const auto& row : readOutRows(linesToReadOut(lines, frame, 1, frame.toPixel({1, 9.4})), state, 12))
            values += row.value.isEmpty() ? row.label : row.value;
        QCOMPARE(values.join(' '), "Step 1 13 12 11 10 9 8 7 6 12 more, further from the pointer");
    }
};

REGISTER_TEST(ChartViewTest);

} // namespace
} // namespace tw::test

#include "chart_view_test.moc"
