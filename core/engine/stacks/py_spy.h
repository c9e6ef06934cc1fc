#pragma once

#include "hosts/host.h"
#include "model/stack_dump.h"
#include "model/task.h"

namespace tw {

/// The absolute path of the host's py-spy: from its PATH, or else beside the Python of `process` if the task is the
/// user's own. Never a program in the run's folder. Empty if there is none.
[[nodiscard]] QString findPySpy(const Host& host, const Task& task, const Process& process);

/// It neither pauses the process nor reads its variables.
[[nodiscard]] QStringList pySpyCommand(const QString& program, qint64 pid);

/// Reads what that command gave. Only the outcome, the failure and the frames are set.
[[nodiscard]] ProcessStack parsePySpyDump(const CommandResult& result);

} // namespace tw
