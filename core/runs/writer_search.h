#pragma once

#include "hosts/host.h"

#include <QSet>

// Looks for whatever may be writing a run that has no known task. Each call reads all the host's processes.
namespace tw {

/// True if a process has one of the files open for writing. The answer may be as old as `mostAge`.
[[nodiscard]] bool isAnyOpenForWriting(const Host& host, const QStringList& files, std::chrono::seconds mostAge);

/// False for a network file system, to which other machines can write, and for one that is not known.
[[nodiscard]] bool isOnLocalDisk(const Host& host, const QString& path);

struct WrittenFolder {
    QString path;
    qint64 writtenMs = 0;
    QString pythonPackage = {}; ///< Of its trainer, if a script would have to import that.
    bool movesOnlyAtSaves = false;
    qint64 step = 0;
    QString rowsFile = {};       ///< Its JSON lines, which are written without delay.
    double stepsBetweenRows = 0; ///< 0 if unknown.
};

/// When the oldest Python process began that may have written the folder: one that works in or above it, names it, or
/// imports its trainer. `otherJobs` are pids that are known to write elsewhere. Most machines have some process that
/// has loaded a framework for training, so that alone counts only for a run that shows no life between its saves.
[[nodiscard]] std::optional<qint64> startOfPossibleWriter(const Host& host, const WrittenFolder& folder,
                                                          const QSet<qint64>& otherJobs);

} // namespace tw
