#pragma once

#include "engine/run_store.h"

namespace tw {

/// What the user has asked the window to open.
struct Opening {
    QList<RunLocation> runs; ///< The newest first.
    QString parentFolder;    ///< Set if they were found under it.
    Problems problems;
    std::optional<Task> task; ///< In the place of runs, for a live job that was named.
};

/// For a run, a folder with runs under it, or `slurm:ID`.
[[nodiscard]] Opening openingOf(const HostPtr& host, const QString& typed, const QList<Task>& tasks,
                                const RunCatalog& catalog);

} // namespace tw
