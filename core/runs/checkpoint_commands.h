#pragma once

#include "runs/run_snapshot.h"

// Lines for a shell, with secrets masked. Each is empty if the trainer or its command is not known well enough.
namespace tw {

[[nodiscard]] QString resumeCommand(const RunSnapshot& run, const Checkpoint& checkpoint);
[[nodiscard]] QString useCommand(const RunSnapshot& run, const Checkpoint& checkpoint, Use use);

} // namespace tw
