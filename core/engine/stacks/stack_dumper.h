#pragma once

#include "hosts/host.h"
#include "model/run_snapshot.h"
#include "model/stack_dump.h"

namespace tw {

/// Looks at each rank of the task twice, `pause` apart. It blocks. What only the run can tell is left unset.
[[nodiscard]] StackDump dumpStacks(const HostPtr& host, const Task& task,
                                   std::chrono::milliseconds pause = std::chrono::seconds(2));

/// Sets what only the run can tell, from its snapshots before and after the dump.
void addProgress(StackDump& dump, const RunSummary& before, const RunSummary& after);

} // namespace tw
