#pragma once

#include "analysis/plots/axis.h"
#include "plots/chart_line.h"
#include "plots/plot_view_state.h"
#include "theme/theme.h"

#include <QHash>
#include <QRectF>

namespace tw {

/// A chart's axes, and where they lie in its pixels.
struct ChartFrame {
    QRectF area;
    Axis x;
    Axis y;
    Range whole;            ///< The X range when the chart is not zoomed.
    bool hasValues = false; ///< Some line has a finite value in the X range.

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

struct ChartGeometry {
    QSize size;
    double pixelRatio = 1;
    std::optional<Range> shared = {}; ///< The X range that the other charts cover.
    std::optional<Range> values = {}; ///< The Y range, if the user has dragged a box.
    bool marksCheckpoints = true;
    /// Lines of other charts that the Y axis covers too, to be the same as theirs.
    QList<ChartLine> linesOfOthers = {};
};

/// A copy of all that a chart takes from the view's state, the theme and the font. Any thread may read it.
struct ViewSnapshot {
    /// For the GUI thread only.
    [[nodiscard]] static ViewSnapshot of(const PlotViewState& viewState);

    PlotStyle style;
    XMapping xMapping;
    std::optional<Range> zoom;
    QList<StepMarker> landmarks;
    Theme theme;
    double textHeight = 1;
    QHash<QChar, double> characterWidths; ///< Of the characters that a number can have.
};

/// Measures the lines, and lays out axes that cover them.
[[nodiscard]] ChartFrame frameOf(const QList<ChartLine>& lines, const ViewSnapshot& view,
                                 const ChartGeometry& geometry);
/// The X axis for the frame's area and whole range, at the view's zoom.
[[nodiscard]] Axis xAxisOf(const ChartFrame& frame, const ViewSnapshot& view);

} // namespace tw
