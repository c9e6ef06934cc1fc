#pragma once

#include "discovery/run_candidates.h"

namespace tw {

/// The folders that may be the run of a job whose processes are on other nodes: the folder that the job's log names
/// last, or else those in which the job's nodes are writing events. A few hundred folders at most are looked into.
[[nodiscard]] RunCandidates findJobCandidates(const Host& host, const ClusterJob& job, const QString& otherNodes = {});

} // namespace tw
