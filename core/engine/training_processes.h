#pragma once

#include "base/process.h"

namespace tw {

/// The processes of a task that train: its ranks, or its only process. The others are the launchers above them, and the
/// loader workers and other helpers below them. Parents must come before their children.
[[nodiscard]] QList<ProcessId> trainingProcesses(const QList<Process>& processes);

} // namespace tw
