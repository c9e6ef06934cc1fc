#pragma once

#include "base/process.h"

// What only a process's own memory tells. Windows refuses that for the processes of other users, and elevated ones.
namespace tw::platform {

/// The values that the process has now, which need not be those that it started with.
struct ProcessParameters {
    QString workingFolder; ///< As Windows spells it.
    QString environment;   ///< `NAME=VALUE`, each followed by a null character.
    quint64 outputHandle = 0;
    quint64 errorHandle = 0;
    bool ignoresCtrlC = false; ///< As a process does that was started by `start /b`, or in a new process group.
};

[[nodiscard]] std::optional<ProcessParameters> parametersOf(const ProcessId& id);
/// Also for most elevated processes. Empty if it is hidden.
[[nodiscard]] QString commandLineOf(const ProcessId& id);
/// The paths of the program and its libraries, as Windows spells them.
[[nodiscard]] QStringList modulesOf(const ProcessId& id);

} // namespace tw::platform
