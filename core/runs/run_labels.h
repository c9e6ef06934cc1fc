#pragma once

#include "model/run_catalog.h"
#include "model/run_snapshot.h"

namespace tw {

/// Adds what lists show and sort a run by: the user's name and notes, its project, its sweep and its start.
/// `firstLaunchMs` is 0 if it is not known.
void addLabels(RunSummary& run, const RunRecord& record, qint64 firstLaunchMs);

} // namespace tw
