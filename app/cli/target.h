#pragma once

#include "options.h"
#include "runs/run_reader.h"
#include "runs/task_finder.h"

namespace tw::cli {

/// What was typed, made absolute without resolving its links.
[[nodiscard]] QString absolutePath(const QString& typed);

/// A run with what the tasks and the remembered runs know of it.
[[nodiscard]] RunContext contextOf(const RunLocation& location, const QList<Task>& tasks, const Memory& memory);

/// The same run a while later: its task may have ended, been stopped, made its folder, or been launched again.
[[nodiscard]] RunContext updatedContext(const RunContext& before, TaskFinder& finder);

/// Works out what RUN stands for. If that fails, it has printed why.
[[nodiscard]] std::variant<RunContext, ExitStatus> resolveRun(const HostPtr& host, const Options& options);

/// Stores what only living tasks can tell, such as where their logs are, for the time after they have ended.
void rememberTasks(const Host& host, const QList<Task>& tasks);

} // namespace tw::cli
