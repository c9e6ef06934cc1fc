#pragma once

#include "discovery/task.h"

namespace tw {

/// Where a run is read from. A bare log has no folder, and a task that has only just started may have neither.
struct RunLocation {
    QString folder;
    QString logFile; ///< Set only when the user or a scheduler named it.

    int number = 0; ///< Of one of several runs there, from 1 for the oldest. 0 stands for the newest.

    [[nodiscard]] QString path() const {
        return (folder.isEmpty() ? logFile : folder) +
               (number > 0 ? QString(u'#' + QString::number(number)) : QString());
    }
    bool operator==(const RunLocation&) const = default;
};

/// A job whose folder is not known goes by its log.
[[nodiscard]] inline RunLocation locationOf(const Task& task) {
    return {task.runDir, task.runDir.isEmpty() && task.isWholeJob() && task.ownsLog ? task.output.path : QString()};
}

struct SearchLimits {
    int depth = 12;
    int folders = 50'000;
    qint64 modifiedSinceMs = 0; ///< Subfolders that are older are passed over.
};

struct FoundRuns {
    QStringList folders; ///< Canonical and sorted. Each is listed once, however many links lead to it.
    Problems problems;
};

/// The runs under a folder, itself included.
[[nodiscard]] FoundRuns findRuns(const Host& host, const QString& root, const SearchLimits& limits = {});

/// The run that an absolute path is or is part of: its folder, its logging folder, an event file or a log.
/// `PATH#N` is one of several runs there. The location is empty for any other folder.
Result<RunLocation> runAt(const Host& host, const QString& path, const QList<Task>& tasks);

/// `sweep-3 · v2` for `sweep-3/v2-20260101-120000`, else the last part of the path.
[[nodiscard]] QString runName(const QString& path);
/// For a job whose folder is not known.
[[nodiscard]] QString runName(const ClusterJob& job);

} // namespace tw
