#pragma once

#include "analysis/compare/plotted_runs.h"
#include "analysis/plots/smoothing.h"
#include "plots/chart_picture.h"

namespace tw {

using Smoothers = std::map<QString, Smoother>;

/// A line for each trace of the plot or, in a comparison, for each visible run. `smoothers` caches work for the next
/// call.
[[nodiscard]] QList<ChartLine> linesOf(const Plot& plot, const PlottedRuns& runs, const PlotViewState& viewState,
                                       Smoothers& smoothers);
/// The X range that covers all the plots that come from a layout.
[[nodiscard]] std::optional<Range> sharedRange(const QList<Plot>& plots, const PlottedRuns& runs,
                                               const PlotViewState& viewState);

} // namespace tw
