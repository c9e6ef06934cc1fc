#pragma once

#include "metrics/series.h"

#include <QList>
#include <QPointF>

namespace tw {

/// What to draw of a line: a few points per pixel column, with every column's extremes among them. X is the step.
struct Outline {
    QList<QPointF> path;      ///< A NaN in y breaks the line.
    QList<QPointF> lone;      ///< Finite points with no finite neighbour, which a line would not show.
    QList<QPointF> nonFinite; ///< At most one a column; y is the NaN or infinity.
};

/// Reduces the whole of `line` for a plot that shows `stepsPerColumn` steps in each pixel column.
[[nodiscard]] Outline outlineOf(const Series& line, double stepsPerColumn);

} // namespace tw
