#include "plots/chart_picture.h"

#include "analysis/plots/decimated_line.h"
#include "base/literals.h"
#include "plots/value_text.h"
#include "plots/xy_picture.h"
#include "theme/theme.h"

#include <QFontMetricsF>

#include <array>
#include <span>

namespace tw {
namespace {

constexpr double kPixelsPerDot = 9;
/// More pale lines than this would blur together.
constexpr qsizetype kMostPaleLines = 12;
constexpr size_t kMostAbandonedTails = 256;

QColor faded(QColor colour, float alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

/// The opacity of a raw line under its trend. On a dark page it needs more to be seen.
float paleness() { return Theme::current().page.lightness() < 128 ? 0.36F : 0.26F; }

std::span<const Series> shownTails(const Curve& curve) {
    return std::span(curve.abandoned).last(qMin(curve.abandoned.size(), kMostAbandonedTails));
}

/// True if the line crosses the chart's height many times. A wide pen would then be slow, and would only blur it.
bool isZigzag(const QList<QPointF>& shares) {
    constexpr double kMostCrossings = 12;
    double crossings = 0;
    for (qsizetype i = 1; i < shares.size(); ++i) {
        const double rise = std::clamp(shares[i].y(), 0.0, 1.0) - std::clamp(shares[i - 1].y(), 0.0, 1.0);
        crossings += std::isfinite(rise) ? std::abs(rise) : 0;
    }
    return crossings > kMostCrossings;
}

/// Moves a point that is far outside the chart closer along its segment, because painting fails on huge coordinates.
void moveNear(QPointF& far, const QPointF& neighbour) {
    const double x = qBound(-1.0, far.x(), 2.0);
    if (x != far.x() && far.x() != neighbour.x())
        far = {x, neighbour.y() + (far.y() - neighbour.y()) * (x - neighbour.x()) / (far.x() - neighbour.x())};
    far.setX(x);
}

/// The path with all that lies outside the area moved onto its border.
QPolygonF clampedTo(const QRectF& area, const QPolygonF& path) {
    QPolygonF clamped;
    for (qsizetype index = 0; index < path.size(); ++index) {
        const QPointF from = path[qMax<qsizetype>(0, index - 1)];
        const QPointF way = path[index] - from;
        std::array parts{(area.left() - from.x()) / way.x(), (area.right() - from.x()) / way.x(),
                         (area.top() - from.y()) / way.y(), (area.bottom() - from.y()) / way.y(), 1.0};
        std::ranges::replace_if(
            parts, [](double part) { return !(part > 0 && part <= 1); }, 0.0);
        std::ranges::sort(parts);
        for (const double part : parts) {
            if (const QPointF point = from + part * way; part > 0)
                clamped +=
                    QPointF(qBound(area.left(), point.x(), area.right()), qBound(area.top(), point.y(), area.bottom()));
        }
    }
    return clamped;
}

/// The last place at which the line is inside the chart. Nothing if it never is.
std::optional<QPointF> lastShareInside(const QList<QPointF>& shares) {
    const auto isInside = [](const QPointF& share) { return Range().holds(share.x()) && Range().holds(share.y()); };
    const auto last = std::find_if(shares.rbegin(), shares.rend(), isInside);
    if (last == shares.rend())
        return std::nullopt;
    if (last == shares.rbegin() || std::isnan((last - 1)->y()))
        return *last;
    const QPointF way = *(last - 1) - *last;
    const double part = way.y() == 0 ? 1 : qMin(1.0, ((way.y() > 0 ? 1 : 0) - last->y()) / way.y());
    const QPointF exit = *last + part * way;
    return exit.x() <= 1 ? std::optional(exit) : std::nullopt; // Otherwise it goes on to the right.
}

class PictureBuilder {
public:
    PictureBuilder(const QList<ChartLine>& lines, const PlotViewState& viewState, const ChartGeometry& setting)
        : m_lines(lines), m_viewState(viewState), m_xMapping(viewState.xMapping()), m_setting(setting) {}

    ChartPicture build() {
        std::optional<Range> covered = m_setting.shared;
        for (const ChartLine& line : m_lines)
            cover(covered, line.curve, line.xMapping);
        m_frame.whole = wholeRange(covered.value_or(Range()).low, covered.value_or(Range()).high, m_xMapping);
        m_range = m_viewState.zoom().value_or(m_frame.whole);
        measureLines(true);
        if (!m_extent.hasFinite())
            measureLines(false);
        layOutAxes();
        QList<ChartPicture::Stroke> strong; // The bold lines, drawn last so that they cover the pale ones.
        for (const ChartLine& line : m_lines) {
            m_xMapping = line.xMapping;
            addBand(line);
            addTails(line.curve);
            strong.insert(line.isDimmed ? 0 : strong.size(), addLine(line));
            addRestarts(line.restarts);
        }
        for (const StepMarker& landmark : m_viewState.landmarks()) {
            if (const double x = m_xMapping.x({landmark.step});
                m_range.holds(x) && (m_setting.marksCheckpoints || landmark.kind > StepMarker::Best))
                m_picture.landmarks.append({m_frame.toPixel({x, 1}).x(), landmark.kind});
        }
        m_picture.isBlank = m_viewState.zoom() && !m_extent.hasFinite() && m_picture.nonFinite.isEmpty();
        m_picture.strokes += strong;
        return std::move(m_picture);
    }

private:
    [[nodiscard]] DecimatedLine decimated(const auto& line) const {
        return decimate(line, m_xMapping, m_range, qRound(m_frame.area.width() * m_setting.pixelRatio));
    }

    /// Extends the range that the Y axis must cover by the line's values. One column gives the extremes, but a log
    /// scale needs many to find the lowest positive value.
    void measure(const Series& line) {
        const DecimatedLine traced =
            decimate(line, m_xMapping, m_range, m_viewState.style().isLogY ? m_setting.size.width() : 1);
        const bool takesNeighbours = traced.pointsInView < 2 && !traced.path.isEmpty() &&
                                     traced.path.first().x() <= m_range.high && traced.path.last().x() >= m_range.low;
        Extent extent;
        for (const QPointF& point : std::as_const(traced.path)) {
            if (!takesNeighbours && !m_range.holds(point.x()))
                continue;
            extent.add(point.y());
            if (point.y() > 0)
                m_leastPositive = qMin(m_leastPositive, point.y());
        }
        m_extent.add(m_viewState.style().clipsOutliers && !takesNeighbours
                         ? extentWithoutOutliers(line, m_xMapping, m_range)
                         : extent);
    }

    /// Measures the lines that ask to widen the Y axis, or else those that do not.
    void measureLines(bool widening) {
        for (const ChartLine& line : m_lines + m_setting.linesOfOthers) {
            if (line.widensYAxis != widening)
                continue;
            m_xMapping = line.xMapping;
            measure(line.curve.line);
            for (const Series& tail : shownTails(line.curve))
                measure(tail);
            if (line.band) {
                measure(line.band->lowest);
                measure(line.band->highest);
            }
        }
    }

    /// Writes shares as percentages, and large values with thousands separators.
    void labelValues() {
        constexpr int kExactDigits = 12; // Fewer than a double has, so that rounding errors do not show.
        const bool isShare = !m_lines.isEmpty() && std::ranges::all_of(m_lines, &ChartLine::isShare);
        m_frame.y.ticks.removeIf(
            [isShare](const Axis::Tick& tick) { return isShare && (tick.value < 0 || tick.value > 1 + 1e-9); });
        for (Axis::Tick& tick : m_frame.y.ticks) {
            if (isShare || (std::abs(tick.value) >= 1e3 && std::abs(tick.value) < 1e6))
                tick.label = exactValueText(tick.value, kExactDigits, isShare);
        }
    }

    void layOutAxes() {
        const QFontMetricsF metrics(uiFont(TextSize::Small));
        const int ticks = qBound(4, int(m_setting.size.height() / (2.6 * metrics.height())), 7);
        // On a log scale, zeros are marked as below the chart. A chart with negative values stays linear.
        const bool isLog = m_viewState.style().isLogY && m_extent.min >= 0 && m_extent.max > 0;
        if (!isLog && std::ranges::any_of(m_lines, &ChartLine::startsAtZero))
            m_extent.add(Extent{0, m_extent.max > 0 ? m_extent.max : 1});
        if (const std::optional<Range>& box = m_setting.values)
            m_frame.y = valueAxis(box->low, box->high, ticks, isLog && box->low > 0);
        else if (m_extent.hasFinite())
            m_frame.y = valueAxis(isLog ? qBound(m_extent.min, m_leastPositive, m_extent.max) : m_extent.min,
                                  m_extent.max, ticks, isLog);
        labelValues();
        double labelWidth = metrics.horizontalAdvance(u"0.00"_s);
        for (const Axis::Tick& tick : std::as_const(m_frame.y.ticks))
            labelWidth = qMax(labelWidth, metrics.horizontalAdvance(tick.label));
        m_frame.area = QRectF(QPointF(), m_setting.size)
                           .adjusted(std::ceil(labelWidth) + 8, 6, -6, -std::ceil(metrics.height()) - 6);
        m_frame.x = xAxis(m_range, m_xMapping.mode(), qMin(10, int(m_frame.area.width() / (4 * metrics.height()))));
    }

    [[nodiscard]] QList<QPointF> sharesOf(const QList<QPointF>& path) const {
        constexpr double kFarthest = 20;
        QList<QPointF> shares;
        shares.reserve(path.size());
        for (const QPointF& point : path) {
            const double y = m_frame.y.fraction(point.y());
            shares.append({m_frame.x.fraction(point.x()), std::isnan(y) ? y : qBound(-kFarthest, y, kFarthest)});
        }
        if (shares.size() < 2)
            return {};
        moveNear(shares.first(), shares[1]);
        moveNear(shares.last(), shares[shares.size() - 2]);
        return shares;
    }

    void addDots(const QList<QPointF>& points, const QColor& colour, bool areRings = false) {
        for (const QPointF& point : points) {
            if (m_range.holds(point.x()) && m_frame.y.holds(point.y()))
                (areRings ? m_picture.rings : m_picture.dots).append({m_frame.toPixel(point), colour});
        }
    }

    void addMarks(const ChartLine& line, const DecimatedLine& raw) {
        const auto column = [this](double x) { return m_frame.toPixel({x, 1}).x(); };
        if (!line.endLabel.isEmpty()) // The label says what became of the line.
            return;
        for (const QPointF& point : raw.path) {
            if (m_range.holds(point.x()) && std::isfinite(point.y()) && !m_frame.y.holds(point.y()))
                m_picture.offChart.append(
                    {{column(point.x()), point.y() > m_frame.y.high ? m_frame.area.top() : m_frame.area.bottom()},
                     line.colour});
        }
        for (const QPointF& point : raw.nonFinite) {
            if (m_range.holds(point.x()))
                m_picture.nonFinite.append({column(point.x()), point.y()});
        }
    }

    void addRestarts(const QList<Point>& restarts) {
        for (const Point& restart : restarts) {
            const double x = m_xMapping.x(restart);
            const double pixel = m_frame.toPixel({x, 1}).x();
            if (m_range.holds(x) && (m_picture.restarts.isEmpty() || qAbs(pixel - m_picture.restarts.last()) >= 3))
                m_picture.restarts += pixel;
        }
    }

    /// One edge of a band in pixels, from left to right. Of a column's extremes it keeps the outer one.
    [[nodiscard]] QPolygonF edgeOf(const Series& edge, bool isUpper) const {
        QPolygonF pixels;
        for (const QPointF& share : sharesOf(decimated(edge).path)) {
            const QPointF pixel = m_frame.pixelOfShare(share);
            if (std::isnan(pixel.y()))
                continue;
            if (pixels.isEmpty() || pixels.last().x() != pixel.x())
                pixels += pixel;
            else if ((pixel.y() < pixels.last().y()) == isUpper)
                pixels.last() = pixel;
        }
        return clampedTo(m_frame.area, pixels);
    }

    void addBand(const ChartLine& line) {
        if (!line.band)
            return;
        QPolygonF lower = edgeOf(line.band->lowest, false);
        std::ranges::reverse(lower);
        m_picture.bands.append(
            {edgeOf(line.band->highest, true) + lower, faded(line.colour, 0.2F * line.colour.alphaF())});
    }

    void addTails(const Curve& curve) {
        ChartPicture::Stroke stroke{{}, faded(Theme::current().mutedText, 0.4F)};
        for (const Series& tail : shownTails(curve)) {
            const DecimatedLine traced = decimated(tail);
            if (const QList<QPointF> shares = sharesOf(traced.path); !shares.isEmpty())
                stroke.shares +=
                    stroke.shares.isEmpty() ? shares : QList<QPointF>{{shares.first().x(), qQNaN()}} + shares;
            addDots(traced.lone, stroke.colour);
        }
        if (!stroke.shares.isEmpty())
            m_picture.strokes += stroke;
    }

    /// Adds the pale line, the dots and the marks, and returns the bold line.
    ChartPicture::Stroke addLine(const ChartLine& line) {
        const DecimatedLine raw = decimated(line.curve);
        const auto undimmed = std::ranges::count(m_lines, false, &ChartLine::isDimmed);
        if (line.smoothed && !line.isDimmed && undimmed <= kMostPaleLines)
            m_picture.strokes.append({sharesOf(raw.path), faded(line.colour, line.showsPoints ? 0.45F : paleness())});
        const bool isSparse = double(raw.pointsInView) * kPixelsPerDot <= m_frame.area.width();
        addDots(isSparse && (line.showsPoints || m_viewState.zoom()) ? raw.path : raw.lone, line.colour,
                line.showsPoints);
        addMarks(line, raw);
        const QList<QPointF> shares = sharesOf(line.smoothed ? decimated(*line.smoothed).path : raw.path);
        if (const Series& bold = line.smoothed ? *line.smoothed : line.curve.line;
            !line.showsPoints && !line.isMember && !bold.isEmpty())
            addDots({{m_xMapping.x(bold.last()), bold.last().value}}, line.colour);
        const bool joinsRings = line.showsPoints && isSparse && !line.isMember;
        const bool isThin = joinsRings || undimmed > kMostPaleLines || line.isDimmed || isZigzag(shares);
        if (const std::optional<QPointF> end = line.endLabel.isEmpty() ? std::nullopt : lastShareInside(shares))
            m_picture.endLabels.append({m_frame.pixelOfShare(*end), line.endLabel});
        return {shares, joinsRings ? faded(line.colour, 0.7F) : line.colour, line.width.value_or(isThin ? 1 : 1.7),
                line.isDashed};
    }

    const QList<ChartLine>& m_lines;
    const PlotViewState& m_viewState;
    XMapping m_xMapping; ///< That of the line being processed.
    const ChartGeometry& m_setting;
    ChartPicture m_picture;
    ChartFrame& m_frame = m_picture.frame;
    Range m_range;

    Extent m_extent;
    double m_leastPositive = std::numeric_limits<double>::infinity();
};

} // namespace

IndexSpan ChartLine::pointsNear(double x) const {
    const Series& line = curve.line;
    const qint64 index = xMapping.nearest(line, x);
    const Point nearest = line.at(index);
    const auto place = [this](const Point& point) { return std::pair(point.step, xMapping.x(point)); };
    return {qMin(index, line.partitionPoint([&](const Point& point) { return place(point) < place(nearest); })),
            qMax(index + 1, line.partitionPoint([&](const Point& point) { return place(point) <= place(nearest); }))};
}

void cover(std::optional<Range>& range, const Curve& curve, const XMapping& xMapping) {
    const auto add = [&](const Series& series) {
        if (series.isEmpty())
            return;
        for (const double x : {xMapping.x(series.first()), xMapping.x(series.last())})
            range = range ? Range{qMin(range->low, x), qMax(range->high, x)} : Range{x, x};
    };
    add(curve.line);
    std::ranges::for_each(shownTails(curve), add);
}

ChartPicture pictureOf(const QList<ChartLine>& lines, const PlotViewState& viewState, const ChartGeometry& setting) {
    if (!lines.isEmpty() && !lines.first().across.isEmpty())
        return xyPictureOf(lines, viewState, setting.size);
    return PictureBuilder(lines, viewState, setting).build();
}

} // namespace tw
