#pragma once

#include "analysis/compare/plotted_runs.h"
#include "analysis/formulas/own_curves.h"

namespace tw {

/// The user's charts as ordinary plots, and runs that have the curves which those plots name.
struct OwnPlots {
    PlottedRuns runs;
    QList<Plot> plots;
};

/// The charts that were saved for the project or the task type of any of the runs. The newest comes first, so that
/// a chart that was just added is in view.
[[nodiscard]] OwnCharts chartsShownFor(const PlottedRuns& runs, const OwnCharts& charts);
/// In a comparison each formula has a plot of its own. A line that `lines` lacks is said to be on its way.
[[nodiscard]] OwnPlots ownPlotsOf(const PlottedRuns& runs, const OwnCharts& charts, const OwnLines& lines);
/// Chooses among all the stored charts, and computes every point. For a worker or a command.
[[nodiscard]] OwnPlots computeOwnPlots(const PlottedRuns& runs, const OwnCharts& stored);

} // namespace tw
