#pragma once

#include "analysis/plots/x_mapping.h"
#include "model/range.h"

namespace tw {

/// What to draw of a line: a few points per pixel column, with every column's extremes among them.
struct DecimatedLine {
    QList<QPointF> path;      ///< X never falls. A NaN in y breaks the line.
    QList<QPointF> lone;      ///< Finite points with no finite neighbour, which a line would not show.
    QList<QPointF> nonFinite; ///< At most two a column; y is the NaN or infinity.
    qint64 pointsInView = 0;
};

/// Reduces the part of `line` that lies in `range`, and takes the next point on either side with it.
/// The cost follows the columns, not the points.
[[nodiscard]] DecimatedLine decimate(const Series& line, const XMapping& xMapping, const Range& range, int columns);

/// The values in `range`, without the few that lie far from all others.
[[nodiscard]] Extent usualExtent(const Series& line, const XMapping& xMapping, const Range& range);

} // namespace tw
