#pragma once

#include "runs/run_context.h"

namespace tw {

/// What is remembered of a host, and what a scan has found there.
struct HostState {
    RunCatalog catalog;
    QList<Task> tasks;
    QList<ClusterJob> endedJobs = {};
};

/// A run with what the tasks and the remembered runs know of it.
[[nodiscard]] RunContext contextOf(const RunLocation& location, const QList<Task>& tasks, const RunCatalog& catalog);

/// The same run a while later: its task may have ended, been stopped, made its folder, or been launched again.
[[nodiscard]] RunContext updatedContext(const RunContext& before, const HostState& state);

/// What RUN stands for. A folder that is no run stands for all under it, and `problems` gets those of that search.
[[nodiscard]] Result<QList<RunContext>> contextsOf(const HostPtr& host, const QString& typed, const HostState& state,
                                                   Problems& problems);

} // namespace tw
