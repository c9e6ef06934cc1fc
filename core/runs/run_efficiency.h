#pragma once

#include "model/run_snapshot.h"

namespace tw {

/// Gives the run its efficiency figures and its use of time. Its curves, total steps and checkpoints must be set.
/// `printed` are the launches that its console tells of, and `recorded` those of a progress file.
void addEfficiency(RunDetail& run, const std::vector<Timeline>& printed, const std::vector<Timeline>& recorded,
                   const QVariantMap& settings);

} // namespace tw
