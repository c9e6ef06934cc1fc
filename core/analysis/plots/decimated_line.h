#pragma once

#include "analysis/plots/x_mapping.h"
#include "model/curve.h"
#include "model/range.h"

namespace tw {

/// A line reduced for drawing: a few points per pixel column, including each column's lowest and highest value.
struct DecimatedLine {
    QList<QPointF> path;      ///< X never decreases. A NaN in y breaks the line.
    QList<QPointF> lone;      ///< Finite points with no finite neighbour, which a line would not show.
    QList<QPointF> nonFinite; ///< At most two a column; y is the NaN or infinity.
    qint64 pointsInView = 0;
};

/// Reduces the part of `line` that lies in `range`, and includes one more point on each side. The cost depends on the
/// number of columns, not on the number of points.
[[nodiscard]] DecimatedLine decimate(const Series& line, const XMapping& xMapping, const Range& range, int columns);
/// The same for a curve's line, which is broken at the curve's gaps.
[[nodiscard]] DecimatedLine decimate(const Curve& curve, const XMapping& xMapping, const Range& range, int columns);

/// The extent of the values in `range`, without outliers.
[[nodiscard]] Extent extentWithoutOutliers(const Series& line, const XMapping& xMapping, const Range& range);

} // namespace tw
