#pragma once

#include "analysis/compare/plotted_runs.h"
#include "analysis/formulas/own_chart.h"

namespace tw {

/// One HTML file of a run or a comparison, in the current language. It needs nothing else, requests nothing, and has
/// no script. `charts` are all the stored ones, and `pins` are tags to chart first. It reads every point of the user's
/// charts, so call it on a worker.
[[nodiscard]] QByteArray htmlReportOf(const PlottedRuns& runs, const OwnCharts& charts, const QStringList& pins = {});

} // namespace tw
