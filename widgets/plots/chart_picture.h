#pragma once

#include "analysis/plots/axis.h"
#include "model/curve.h"
#include "plots/plot_view_state.h"

#include <QColor>
#include <QPolygonF>
#include <QRectF>

namespace tw {

/// One curve as it is to be drawn.
struct ChartLine {
    /// The spread around a line. Both series have the same steps.
    struct Band {
        Series lowest;
        Series highest;
    };

    QString label;
    QColor colour;
    Curve curve;
    std::optional<Series> smoothed; ///< If set, curve.line is drawn pale beneath it.
    bool showsPoints =
        false; ///< Draw rings while they are few enough to tell apart. When zoomed, other lines get dots.
    XMapping xMapping = {};
    bool isMember = false; ///< The line is one run of a comparison, and its label is that run's name.
    bool isDimmed = false;
    QList<Point> restarts = {}; ///< Those of the whole run, so that every chart marks them in the same place.
    bool isShare = false;       ///< Its values are shown as percentages.
    bool startsAtZero = false;  ///< It is an amount in use, which a linear axis shows from zero up.
    std::optional<Band> band = {};
    bool isDashed = false;
    std::optional<double> width = {}; ///< In pixels. If unset, it depends on how crowded the chart is.
    QString endLabel = {};            ///< If not empty, it follows a cross where the line ends or leaves the chart.
    bool widensYAxis = true;          ///< If false, the Y axis covers the line only if it has no other to cover.
    Series across = {};               ///< If not empty, the X of each point. See xy_picture.h.

    /// The points at the position nearest to `x`. There are several if a step repeats. The line must not be empty.
    [[nodiscard]] IndexSpan pointsNear(double x) const;
    /// The last of pointsNear().
    [[nodiscard]] Point pointNear(double x) const { return curve.line.at(pointsNear(x).end - 1); }
};

/// Widens the range to cover all that would be drawn of the curve.
void cover(std::optional<Range>& range, const Curve& curve, const XMapping& xMapping);

/// A chart's axes, and where they lie in its pixels.
struct ChartFrame {
    QRectF area;
    Axis x;
    Axis y;
    Range whole; ///< The X range when the chart is not zoomed.

    /// `share` holds fractions of the area's width and height.
    [[nodiscard]] QPointF pixelOfShare(const QPointF& share) const {
        return {area.left() + share.x() * area.width(), area.bottom() - share.y() * area.height()};
    }
    [[nodiscard]] QPointF toPixel(const QPointF& point) const {
        return pixelOfShare({x.fraction(point.x()), y.fraction(point.y())});
    }
    /// The values at a pixel. A pixel outside the area is first moved to the nearest edge.
    [[nodiscard]] QPointF fromPixel(const QPointF& pixel) const {
        return {x.valueAt(qBound(0.0, (pixel.x() - area.left()) / qMax(1.0, area.width()), 1.0)),
                y.valueAt(qBound(0.0, (area.bottom() - pixel.y()) / qMax(1.0, area.height()), 1.0))};
    }
};

/// Everything that a chart draws for its lines. Its size depends on the chart's width, not on the number of points.
struct ChartPicture {
    struct Stroke {
        QList<QPointF> shares; ///< Fractions of the area's width and height. A NaN breaks the line.
        QColor colour;
        double width = 1;
        bool isDashed = false;
    };
    struct Fill {
        QPolygonF outline; ///< In pixels, and inside the area.
        QColor colour;
    };
    struct Label {
        QPointF pixel;
        QString text;
    };
    struct Mark {
        QPointF pixel;
        QColor colour;
    };

    ChartFrame frame;
    QList<Fill> bands;
    QList<Stroke> strokes;
    QList<Label> endLabels;
    QList<Mark> dots;
    QList<Mark> rings;        ///< The points of evaluations.
    QList<Mark> offChart;     ///< On the top or the bottom edge, where values lie beyond it.
    QList<QPointF> nonFinite; ///< X in pixels; y is the NaN or infinity.
    bool isBlank = false;     ///< There are no points in the zoomed range.
    QList<double> restarts;   ///< In pixels.
    QList<std::pair<double, StepMarker::Kind>> landmarks;
};

struct ChartGeometry {
    QSize size;
    double pixelRatio = 1;
    std::optional<Range> shared; ///< The X range that the other charts cover.
    std::optional<Range> values; ///< The Y range, if the user has dragged a box.
    bool marksCheckpoints = true;
    QList<ChartLine> linesOfOthers =
        {}; ///< Lines of other charts that the Y axis covers too, to be the same as theirs.
};

[[nodiscard]] ChartPicture pictureOf(const QList<ChartLine>& lines, const PlotViewState& viewState,
                                     const ChartGeometry& setting);

} // namespace tw
