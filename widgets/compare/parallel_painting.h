#pragma once

#include "compare/parallel_axes.h"

class QPainter;

namespace tw {

/// What the user is doing to parallel coordinates.
struct ParallelGesture {
    std::optional<qsizetype> axis; ///< The axis that is being dragged along, or that has the keyboard's focus.
    std::optional<Range> heights;  ///< Of the drag.
};

void paintParallelChart(QPainter& painter, const ParallelAxes& axes, const ParallelGesture& gesture, double width);

} // namespace tw
