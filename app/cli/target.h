#pragma once

#include "discovery/task_finder.h"
#include "options.h"
#include "runs/run_reader.h"

namespace tw::cli {

/// Prints the problem.
[[nodiscard]] ExitStatus refuse(const Problem& problem);

/// What is remembered of a host, and its tasks.
struct Scene {
    RunCatalog catalog;
    QList<Task> tasks;
};
/// It also stores the verdicts on remembered jobs that have ended, which their scheduler will soon forget.
[[nodiscard]] Scene lookAt(const Host& host, TaskFinder& finder);
[[nodiscard]] Scene lookAt(const HostPtr& host);

/// A run with what the tasks and the remembered runs know of it.
[[nodiscard]] RunContext contextOf(const RunLocation& location, const QList<Task>& tasks, const RunCatalog& catalog);

/// The same run a while later: its task may have ended, been stopped, made its folder, or been launched again.
[[nodiscard]] RunContext updatedContext(const Host& host, const RunContext& before, TaskFinder& finder);

/// What RUN stands for. A folder that is no run stands for all under it, and `problems` gets those of that search.
[[nodiscard]] Result<QList<RunContext>> contextsOf(const HostPtr& host, const QString& typed, const Scene& scene,
                                                   Problems& problems);
/// The one run that the options name. If that fails, it has printed why.
[[nodiscard]] std::variant<RunContext, ExitStatus> resolveRun(const HostPtr& host, const Options& options);

/// Stores what only living tasks can tell, such as where their logs are, for the time after they have ended.
void rememberTasks(const Host& host, const QList<Task>& tasks);

} // namespace tw::cli
