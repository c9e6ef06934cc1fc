#include "plots/chart_frame.h"

#include "analysis/plots/decimated_line.h"
#include "base/literals.h"
#include "plots/value_text.h"

#include <QFontMetricsF>

namespace tw {
namespace {

/// Finds the values that the Y axis must cover.
class ValueMeter {
public:
    ValueMeter(const PlotStyle& style, const Range& range, int columns)
        : m_style(style), m_range(range), m_columns(columns) {}

    /// Measures the lines that ask to widen the Y axis, or else those that do not.
    void measureLines(const QList<ChartLine>& lines, bool widening) {
        for (const ChartLine& line : lines) {
            if (line.widensYAxis != widening)
                continue;
            measure(line.curve.line, line.xMapping);
            for (const Series& tail : shownTails(line.curve))
                measure(tail, line.xMapping);
            if (line.band) {
                measure(line.band->lowest, line.xMapping);
                measure(line.band->highest, line.xMapping);
            }
        }
    }

    Extent extent;
    double leastPositive = std::numeric_limits<double>::infinity();

private:
    void measure(const Series& line, const XMapping& xMapping) {
        // One column gives the extremes. A log scale needs many to find the lowest positive value among zeros.
        DecimatedLine traced = decimate(line, xMapping, m_range, 1);
        if (m_style.isLogY && std::ranges::any_of(traced.path, [](const QPointF& point) { return point.y() <= 0; }))
            traced = decimate(line, xMapping, m_range, m_columns);
        const bool takesNeighbours = traced.pointsInView < 2 && !traced.path.isEmpty() &&
                                     traced.path.first().x() <= m_range.high && traced.path.last().x() >= m_range.low;
        Extent own;
        for (const QPointF& point : std::as_const(traced.path)) {
            if (!takesNeighbours && !m_range.holds(point.x()))
                continue;
            own.add(point.y());
            if (point.y() > 0)
                leastPositive = qMin(leastPositive, point.y());
        }
        extent.add(m_style.clipsOutliers && !takesNeighbours ? extentWithoutOutliers(line, xMapping, m_range) : own);
    }

    const PlotStyle& m_style;
    Range m_range;
    int m_columns;
};

/// Writes shares as percentages, and large values with thousands separators.
void labelValueTicks(Axis& axis, bool isShare) {
    constexpr int kExactDigits = 12; // Fewer than a double has, so that rounding errors do not show.
    axis.ticks.removeIf(
        [isShare](const Axis::Tick& tick) { return isShare && (tick.value < 0 || tick.value > 1 + 1e-9); });
    for (Axis::Tick& tick : axis.ticks) {
        if (isShare || (std::abs(tick.value) >= 1e3 && std::abs(tick.value) < 1e6))
            tick.label = exactValueText(tick.value, kExactDigits, isShare);
    }
}

Axis yAxisOf(const QList<ChartLine>& lines, const ValueMeter& meter, const ViewSnapshot& view,
             const ChartGeometry& geometry) {
    const int ticks = qBound(4, int(geometry.size.height() / (2.6 * view.textHeight)), 7);
    Extent extent = meter.extent;
    // On a log scale, zeros are marked as below the chart. A chart with negative values stays linear.
    const bool isLog = view.style.isLogY && extent.min >= 0 && extent.max > 0;
    if (!isLog && std::ranges::any_of(lines, &ChartLine::startsAtZero))
        extent.add(Extent{0, extent.max > 0 ? extent.max : 1});
    Axis axis;
    if (const std::optional<Range>& box = geometry.values)
        axis = valueAxis(box->low, box->high, ticks, isLog && box->low > 0);
    else if (extent.hasFinite())
        axis = valueAxis(isLog ? qBound(extent.min, meter.leastPositive, extent.max) : extent.min, extent.max, ticks,
                         isLog);
    labelValueTicks(axis, !lines.isEmpty() && std::ranges::all_of(lines, &ChartLine::isShare));
    return axis;
}

double widthOfNumber(const QString& number, const ViewSnapshot& view) {
    double width = 0;
    for (const QChar character : number)
        width += view.characterWidths.value(character, view.textHeight);
    return width;
}

} // namespace

ViewSnapshot ViewSnapshot::of(const PlotViewState& viewState) {
    const QFontMetricsF metrics(uiFont(TextSize::Small));
    QHash<QChar, double> widths;
    for (const QChar character : QStringView(u"0123456789.,%e-−"))
        widths.insert(character, metrics.horizontalAdvance(character));
    return {viewState.style(),
            viewState.xMapping(),
            viewState.zoom(),
            viewState.landmarks(),
            Theme::current(),
            metrics.height(),
            widths};
}

ChartFrame frameOf(const QList<ChartLine>& lines, const ViewSnapshot& view, const ChartGeometry& geometry) {
    std::optional<Range> covered = geometry.shared;
    for (const ChartLine& line : lines)
        cover(covered, line.curve, line.xMapping);
    ChartFrame frame;
    frame.whole = wholeRange(covered.value_or(Range()).low, covered.value_or(Range()).high, view.xMapping);
    ValueMeter meter(view.style, view.zoom.value_or(frame.whole), geometry.size.width());
    for (const bool widening : {true, false}) {
        meter.measureLines(lines, widening);
        meter.measureLines(geometry.linesOfOthers, widening);
        frame.hasValues = meter.extent.hasFinite();
        if (frame.hasValues)
            break;
    }
    frame.y = yAxisOf(lines, meter, view, geometry);
    double labelWidth = widthOfNumber(u"0.00"_s, view);
    for (const Axis::Tick& tick : std::as_const(frame.y.ticks))
        labelWidth = qMax(labelWidth, widthOfNumber(tick.label, view));
    frame.area =
        QRectF(QPointF(), geometry.size).adjusted(std::ceil(labelWidth) + 8, 6, -6, -std::ceil(view.textHeight) - 6);
    frame.x = xAxisOf(frame, view);
    return frame;
}

Axis xAxisOf(const ChartFrame& frame, const ViewSnapshot& view) {
    return xAxis(view.zoom.value_or(frame.whole), view.xMapping.mode(),
                 qMin(10, int(frame.area.width() / (4 * view.textHeight))));
}

} // namespace tw
