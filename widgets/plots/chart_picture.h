#pragma once

#include "analysis/plots/axis.h"
#include "model/curve.h"
#include "plots/plot_view_state.h"

#include <QColor>
#include <QRectF>

namespace tw {

/// One curve as it is to be drawn.
struct ChartLine {
    QString label;
    QColor colour;
    Curve curve;
    std::optional<Series> smoothed; ///< curve.line is then drawn pale beneath it.
    bool showsPoints = false;       ///< While they are few enough to tell apart. On a zoomed chart all lines do.
    XMapping xMapping = {};
    bool isMember = false; ///< It is one run of a comparison, and its label is that run's name.
    bool isDimmed = false;
    QList<Point> restarts = {}; ///< Of its run, so that every chart marks them in the same place.

    /// The points at the place nearest to `x`. There are several where a step repeats. The line must not be empty.
    [[nodiscard]] IndexSpan pointsNear(double x) const;
    /// The one of them that was written last.
    [[nodiscard]] Point pointNear(double x) const { return curve.line.at(pointsNear(x).end - 1); }
};

/// Widens the range to cover all that would be drawn of the curve.
void cover(std::optional<Range>& range, const Curve& curve, const XMapping& xMapping);

/// A chart's axes, and where they lie in its pixels.
struct ChartFrame {
    QRectF area;
    Axis x;
    Axis y;
    Range whole; ///< What x is when nothing is zoomed.

    [[nodiscard]] QPointF toPixel(const QPointF& point) const {
        return {area.left() + x.fraction(point.x()) * area.width(),
                area.bottom() - y.fraction(point.y()) * area.height()};
    }
    /// The nearest place inside the area.
    [[nodiscard]] QPointF fromPixel(const QPointF& pixel) const {
        return {x.valueAt(qBound(0.0, (pixel.x() - area.left()) / qMax(1.0, area.width()), 1.0)),
                y.valueAt(qBound(0.0, (area.bottom() - pixel.y()) / qMax(1.0, area.height()), 1.0))};
    }
};

/// All that a chart draws of its lines. Its size follows the chart's width, however many points there are.
struct ChartPicture {
    struct Stroke {
        QList<QPointF> shares; ///< Of the area's width and height. A NaN breaks the line.
        QColor colour;
        double width = 1;
    };
    struct Mark {
        QPointF pixel;
        QColor colour;
    };

    ChartFrame frame;
    QList<Stroke> strokes;
    QList<Mark> dots;
    QList<Mark> offChart;     ///< On the top or the bottom edge, where values lie beyond it.
    QList<QPointF> nonFinite; ///< X in pixels; y is the NaN or infinity.
    bool isBlank = false;     ///< The zoom holds none of its points.
    QList<double> restarts;   ///< In pixels.
    QList<std::pair<double, Landmark::Kind>> landmarks;
};

struct ChartSetting {
    QSize size;
    double pixelRatio = 1;
    std::optional<Range> shared; ///< What the other charts cover.
    std::optional<Range> values; ///< Where the user drew a box.
};

[[nodiscard]] ChartPicture pictureOf(const QList<ChartLine>& lines, const PlotViewState& viewState,
                                     const ChartSetting& setting);

} // namespace tw
