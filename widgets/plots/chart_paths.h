#pragma once

#include "plots/chart_frame.h"

#include <QPolygonF>

// The geometry of a line on a chart. Shares are fractions of the plot area's width and height. A NaN in y is a break.
namespace tw {

/// The shares of a decimated line's path. Empty if it has fewer than two points.
[[nodiscard]] QList<QPointF> sharesOf(const QList<QPointF>& path, const ChartFrame& frame);

/// True if the line crosses the chart's height many times. A wide pen would then be slow, and would only blur it.
[[nodiscard]] bool isZigzag(const QList<QPointF>& shares);

/// The last place at which the line is inside the chart. Nothing if it never is, or if it goes on to the right.
[[nodiscard]] std::optional<QPointF> lastShareInside(const QList<QPointF>& shares);

/// Vertical strokes from the smoothed line to the raw points that lie much further from it than the others do, and at
/// least `leastHeight` away.
[[nodiscard]] QList<QPointF> spikesOf(const QList<QPointF>& rawShares, const QList<QPointF>& smoothedShares,
                                      double leastHeight);

/// The outline between two lines in pixels, inside the frame's area.
[[nodiscard]] QPolygonF outlineOfBand(const QList<QPointF>& lowestShares, const QList<QPointF>& highestShares,
                                      const ChartFrame& frame);

} // namespace tw
