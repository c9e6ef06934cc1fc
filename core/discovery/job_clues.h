#pragma once

#include "discovery/run_candidates.h"

namespace tw {

/// The folders that may be the run of a job whose processes are on other nodes: the one that its log names last, else
/// those in which its nodes are writing events. It looks into a few hundred folders at most.
[[nodiscard]] RunCandidates gatherJobClues(const Host& host, const ClusterJob& job, const QString& otherNodes = {});

} // namespace tw
