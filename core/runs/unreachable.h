#pragma once

#include "discovery/run_store.h"
#include "runs/run_snapshot.h"

namespace tw {

/// What is shown of a run while its host is out of reach. `last` is null if it has not been read yet.
[[nodiscard]] SnapshotPtr whileUnreachable(const SnapshotPtr& last, const HostPtr& host, const RunMemo& memo,
                                           const Outage& outage);

} // namespace tw
