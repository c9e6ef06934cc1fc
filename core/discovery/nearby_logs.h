#pragma once

#include "hosts/host.h"

namespace tw {

/// The console logs that a Trainer's run may have printed, for a run whose job was never seen. They are sought in the
/// run's folder and a few folders above it, and recognised by the figures in `stateFile`.
[[nodiscard]] QStringList findLogsOfRun(const Host& host, const QString& folder, const QString& stateFile);

/// True if the log was last written with the state file, as it is when a job saves and ends.
[[nodiscard]] bool endedTogether(const FileInfo& log, const FileInfo& state);

} // namespace tw
