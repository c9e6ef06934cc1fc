#pragma once

#include "analysis/compare/plotted_runs.h"
#include "analysis/html/html.h"

namespace tw {

/// The charts of an HTML file, with their legends.
[[nodiscard]] Html htmlChartsOf(const PlottedRuns& runs, const QList<Plot>& plots);
/// A small mark in a line's colour.
[[nodiscard]] Html swatchOf(int colour);

} // namespace tw
