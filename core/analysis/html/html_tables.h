#pragma once

#include "analysis/compare/plotted_runs.h"
#include "analysis/html/html.h"

// The tables of an HTML file. Each is empty if there is nothing to show.
namespace tw {

/// A comparison's results, or the latest and best values of a run's plots.
[[nodiscard]] Html htmlResultsOf(const PlottedRuns& runs, const QList<Plot>& plots);
/// The key settings on which all the runs agree. For one run, also its command and what that sets.
[[nodiscard]] Html htmlSettingsOf(const PlottedRuns& runs);
/// Names beside their values, without the empty values.
[[nodiscard]] Html htmlFactsOf(const QList<std::pair<QString, QString>>& facts, const QString& classes);

} // namespace tw
