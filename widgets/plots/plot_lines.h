#pragma once

#include "analysis/compare/plotted_runs.h"
#include "plots/chart_picture.h"

namespace tw {

class SeedMeans;

/// A line for each trace of the plot or, in a comparison, for each visible run or group of seeds. `means` caches work
/// for the next call. Without it, no mean is left to another thread.
[[nodiscard]] QList<ChartLine> linesOf(const Plot& plot, const PlottedRuns& runs, const PlotViewState& viewState,
                                       SeedMeans* means = nullptr);
/// The X range that covers all the plots that come from a layout.
[[nodiscard]] std::optional<Range> sharedRange(const QList<Plot>& plots, const PlottedRuns& runs,
                                               const PlotViewState& viewState);

} // namespace tw
