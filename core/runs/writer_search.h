#pragma once

#include "host/host.h"

#include <QSet>

// Looks for whatever may be writing a run that has no known task. Each call reads all the host's processes.
namespace tw {

/// True if a process has one of the files open for writing. The answer may be as old as `mostAge`.
[[nodiscard]] bool isAnyOpenForWriting(const Host& host, const QStringList& files, std::chrono::seconds mostAge);

/// False for a network file system, to which other machines can write, and for one that is not known.
[[nodiscard]] bool isOnLocalDisk(const Host& host, const QString& path);

/// When the oldest Python process began that may have written the folder at that time: one that works in or above the
/// folder, names it, or has loaded a framework for training. `otherJobs` are pids that are known to write elsewhere.
[[nodiscard]] std::optional<qint64> startOfPossibleWriter(const Host& host, const QString& folder, qint64 writtenMs,
                                                          const QSet<qint64>& otherJobs);

} // namespace tw
