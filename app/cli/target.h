#pragma once

#include "discovery/task_finder.h"
#include "engine/run_lookup.h"
#include "options.h"
#include "runs/run_reader.h"

namespace tw::cli {

/// Prints the problem.
[[nodiscard]] ExitStatus refuse(const Problem& problem);

/// It also stores the verdicts on remembered jobs that have ended, which their scheduler will soon forget.
[[nodiscard]] HostState lookAt(const Host& host, TaskFinder& finder);
[[nodiscard]] HostState lookAt(const HostPtr& host);

/// The one run that the options name. If that fails, it has printed why.
[[nodiscard]] std::variant<RunContext, ExitStatus> resolveRun(const HostPtr& host, const Options& options);

/// Stores what only living tasks can tell, such as where their logs are, for the time after they have ended.
void rememberTasks(const Host& host, const QList<Task>& tasks);

} // namespace tw::cli
