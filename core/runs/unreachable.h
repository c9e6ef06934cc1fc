#pragma once

#include "discovery/run_finder.h"
#include "model/run_catalog.h"
#include "model/run_snapshot.h"

namespace tw {

/// What is shown of a run while its host is out of reach. `last` is null if it has not been read yet.
[[nodiscard]] SummaryPtr whileUnreachable(const SummaryPtr& last, const HostPtr& host, const RunRecord& record,
                                          const Outage& outage);

} // namespace tw
