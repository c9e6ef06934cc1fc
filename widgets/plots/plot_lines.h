#pragma once

#include "analysis/compare/plotted_runs.h"
#include "plots/chart_picture.h"

namespace tw {

/// A line for each trace of the plot or, in a comparison, for each visible run.
[[nodiscard]] QList<ChartLine> linesOf(const Plot& plot, const PlottedRuns& runs, const PlotViewState& viewState);
/// The X range that covers all the plots that come from a layout.
[[nodiscard]] std::optional<Range> sharedRange(const QList<Plot>& plots, const PlottedRuns& runs,
                                               const PlotViewState& viewState);

} // namespace tw
