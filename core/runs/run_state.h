#pragma once

#include "runs/run_account.h"
#include "runs/run_snapshot.h"

namespace tw {

/// Gathers the evidence on how a run's current launch has fared. The snapshot's curves, steps and checkpoints must be
/// set. Evidence::life is left for the caller, since finding it out costs more.
[[nodiscard]] Evidence stateEvidenceOf(const RunSnapshot& run, const RunAccount& account, qint64 nowMs);

} // namespace tw
