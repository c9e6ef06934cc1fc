#include "plots/chart_picture.h"

#include "analysis/plots/decimated_line.h"
#include "plots/chart_paths.h"
#include "plots/xy_picture.h"

namespace tw {
namespace {

QColor faded(QColor colour, float opacity) {
    colour.setAlphaF(colour.alphaF() * opacity);
    return colour;
}

class PictureBuilder {
public:
    PictureBuilder(const QList<ChartLine>& lines, const ViewSnapshot& view, const ChartGeometry& geometry)
        : m_lines(lines), m_view(view), m_geometry(geometry), m_xMapping(view.xMapping),
          m_isCrowded(std::ranges::count(lines, false, &ChartLine::isDimmed) > kMostDistinctLines),
          m_picture{frameOf(lines, view, geometry), view.theme.page} {}

    ChartPicture build() {
        const bool hasHighlight = hasHighlightedLine(m_lines);
        QList<ChartPicture::Stroke> strong; // The bold lines, drawn last so that they cover the pale ones.
        for (const ChartLine& line : m_lines) {
            m_xMapping = line.xMapping;
            m_isHighlighted = hasHighlight && !line.isDimmed;
            addBand(line);
            addTails(line.curve);
            strong.insert(line.isDimmed ? 0 : strong.size(), addLine(line));
            addRestarts(line.restarts);
        }
        for (const StepMarker& landmark : m_view.landmarks) {
            if (const double x = m_xMapping.x({landmark.step});
                m_frame.x.holds(x) && (m_geometry.marksCheckpoints || landmark.kind > StepMarker::Best))
                m_picture.landmarks.append({pixelOfX(x), landmark.kind});
        }
        std::ranges::sort(m_picture.nonFinite, {}, &QPointF::x);
        m_picture.isBlank = m_view.zoom && !m_lines.isEmpty() && !m_frame.hasValues && m_picture.nonFinite.isEmpty();
        m_picture.strokes += strong;
        return std::move(m_picture);
    }

private:
    [[nodiscard]] DecimatedLine decimated(const auto& line) const {
        return decimate(line, m_xMapping, m_frame.x, qRound(m_frame.area.width() * m_geometry.pixelRatio));
    }
    [[nodiscard]] QList<QPointF> shares(const Series& line) const { return sharesOf(decimated(line).path, m_frame); }
    [[nodiscard]] double pixelOfX(double x) const { return m_frame.pixelOfShare({m_frame.x.fraction(x), 0}).x(); }

    void addDots(const QList<QPointF>& points, const QColor& colour, bool areRings = false) {
        for (const QPointF& point : points) {
            if (m_frame.x.holds(point.x()) && m_frame.y.holds(point.y()))
                (areRings ? m_picture.rings : m_picture.dots).append({m_frame.toPixel(point), colour, m_isHighlighted});
        }
    }

    void addMarks(const ChartLine& line, const DecimatedLine& raw) {
        if (!line.endLabel.isEmpty()) // The label says what became of the line.
            return;
        const QRectF& area = m_frame.area;
        for (const QPointF& point : raw.path) {
            if (!m_frame.y.holds(point.y()) && std::isfinite(point.y()) && m_frame.x.holds(point.x()))
                m_picture.offChart.append(
                    {{pixelOfX(point.x()), point.y() > m_frame.y.high ? area.top() : area.bottom()},
                     line.colour,
                     m_isHighlighted});
        }
        for (const QPointF& point : raw.nonFinite) {
            if (m_frame.x.holds(point.x()))
                m_picture.nonFinite.append({pixelOfX(point.x()), point.y()});
        }
    }

    void addRestarts(const QList<Point>& restarts) {
        for (const Point& restart : restarts) {
            const double x = m_xMapping.x(restart);
            if (m_frame.x.holds(x) &&
                (m_picture.restarts.isEmpty() || qAbs(pixelOfX(x) - m_picture.restarts.last()) >= 3))
                m_picture.restarts += pixelOfX(x);
        }
    }

    void addTails(const Curve& curve) {
        ChartPicture::Stroke stroke{{}, faded(m_view.theme.mutedText, 0.4F)};
        for (const Series& tail : shownTails(curve)) {
            const DecimatedLine traced = decimated(tail);
            if (const QList<QPointF> own = sharesOf(traced.path, m_frame); !own.isEmpty())
                stroke.shares += stroke.shares.isEmpty() ? own : QList<QPointF>{{own.first().x(), qQNaN()}} + own;
            addDots(traced.lone, stroke.colour);
        }
        if (!stroke.shares.isEmpty())
            m_picture.strokes += stroke;
    }

    void addSpikes(const QList<QPointF>& raw, const QList<QPointF>& smoothed, const QColor& colour) {
        constexpr double kLeastSpikePixels = 4;
        if (const QList<QPointF> spikes = spikesOf(raw, smoothed, kLeastSpikePixels / m_frame.area.height());
            !spikes.isEmpty())
            m_picture.strokes.append({spikes, faded(colour, 0.6F)});
    }

    /// Smoothing would hide one seed's spike, so the spikes of a smoothed band are drawn too.
    void addBand(const ChartLine& line) {
        if (!line.band)
            return;
        const ChartLine::Band& drawn = line.smoothedBand ? *line.smoothedBand : *line.band;
        const QList<QPointF> lowest = shares(drawn.lowest);
        const QList<QPointF> highest = shares(drawn.highest);
        m_picture.bands.append({outlineOfBand(lowest, highest, m_frame), faded(line.colour, 0.2F)});
        if (line.smoothedBand) {
            addSpikes(shares(line.band->lowest), lowest, line.colour);
            addSpikes(shares(line.band->highest), highest, line.colour);
        }
    }

    /// The raw line under a smoothed one. Many would blur together, so of those only the spikes are drawn.
    void addPaleLine(const ChartLine& line, const QList<QPointF>& raw, const QList<QPointF>& smoothed) {
        if (!line.isDimmed && !m_isCrowded) {
            const float opacity = m_view.theme.page.lightness() < 128 ? 0.36F : 0.26F; // A dark page needs more.
            m_picture.strokes.append(
                {raw, faded(line.colour, line.showsPoints ? 0.45F : opacity), 1, false, m_isHighlighted});
        } else {
            addSpikes(raw, smoothed, line.colour);
        }
    }

    /// Adds the pale line, the dots and the marks, and returns the bold line.
    ChartPicture::Stroke addLine(const ChartLine& line) {
        constexpr double kPixelsPerDot = 9;
        const DecimatedLine raw = decimated(line.curve);
        const QList<QPointF> bold = line.smoothed ? shares(*line.smoothed) : sharesOf(raw.path, m_frame);
        if (line.smoothed)
            addPaleLine(line, sharesOf(raw.path, m_frame), bold);
        const bool isSparse = double(raw.pointsInView) * kPixelsPerDot <= m_frame.area.width();
        addDots(isSparse && (line.showsPoints || m_view.zoom) ? raw.path : raw.lone, line.colour, line.showsPoints);
        addMarks(line, raw);
        if (const Series& series = line.smoothed ? *line.smoothed : line.curve.line;
            !line.showsPoints && !line.isMember && !series.isEmpty())
            addDots({{m_xMapping.x(series.last()), series.last().value}}, line.colour);
        if (const std::optional<QPointF> end = line.endLabel.isEmpty() ? std::nullopt : lastShareInside(bold))
            m_picture.endLabels.append({m_frame.pixelOfShare(*end), line.endLabel});
        const bool joinsRings = line.showsPoints && isSparse && !line.isMember;
        const bool isThin = joinsRings || m_isCrowded || line.isDimmed || isZigzag(bold);
        return {bold, joinsRings ? faded(line.colour, 0.7F) : line.colour, line.width.value_or(isThin ? 1 : 1.7),
                line.isDashed, m_isHighlighted};
    }

    const QList<ChartLine>& m_lines;
    const ViewSnapshot& m_view;
    const ChartGeometry& m_geometry;
    XMapping m_xMapping;          ///< That of the line being processed.
    bool m_isHighlighted = false; ///< Of the line being processed.
    bool m_isCrowded;
    ChartPicture m_picture;
    const ChartFrame& m_frame = m_picture.frame;
};

} // namespace

ChartPicture pictureOf(const QList<ChartLine>& lines, const ViewSnapshot& view, const ChartGeometry& geometry) {
    return PictureBuilder(lines, view, geometry).build();
}

ChartPicture pictureOf(QList<ChartLine> lines, const PlotViewState& viewState, const ChartGeometry& geometry) {
    if (!lines.isEmpty() && !lines.first().across.isEmpty())
        return xyPictureOf(lines, viewState, geometry.size);
    Smoothers smoothers;
    smoothLines(lines, smoothers);
    return pictureOf(lines, ViewSnapshot::of(viewState), geometry);
}

} // namespace tw
