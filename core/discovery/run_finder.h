#pragma once

#include "hosts/host.h"
#include "model/run_catalog.h"
#include "model/task.h"

namespace tw {

struct SearchLimits {
    int depth = 12;
    int folders = 50'000;
    qint64 modifiedSinceMs = 0; ///< Subfolders that are older are passed over.
};

struct FoundRuns {
    QStringList folders; ///< Canonical and sorted. Each is listed once, however many links lead to it.
    Problems problems;
};

/// The runs under a folder, itself included. A logger's file that is a run by itself is listed as a folder is, and so
/// is `FILE#ID` for each run in a database. The root may be such a database.
[[nodiscard]] FoundRuns findRuns(const Host& host, const QString& root, const SearchLimits& limits = {});

/// The run that an absolute path is or is part of: its folder, its logging folder, a file of metrics or a log.
/// `PATH#N` is one of several runs there. `FILE#NAME` is a run in a logger's database. The location is empty for any
/// other folder, and for a whole database.
Result<RunLocation> runAt(const Host& host, const QString& path, const QList<Task>& tasks);

/// `sweep-3 · v2` for `sweep-3/v2-20260101-120000`, else the last part of the path.
[[nodiscard]] QString runName(const QString& path);
/// For a job whose folder is not known.
[[nodiscard]] QString runName(const ClusterJob& job);

} // namespace tw
