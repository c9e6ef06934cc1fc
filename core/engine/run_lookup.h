#pragma once

#include "discovery/task_finder.h"
#include "engine/run_store.h"
#include "runs/run_context.h"

// How the window and the command line get from what the user typed to runs, and tie those runs to their tasks.
namespace tw {

/// What one scan has found on a host.
struct HostScan {
    QList<Task> tasks;
    QList<ClusterJob> endedJobs;
    std::optional<Problem> schedulerProblem;
    QList<Task> otherJobs = {}; ///< See PythonJobFinder for these two.
    QList<ProcessId> unexamined = {};
    QList<TaskExit> exits = {};
    QSet<qint64> tiedPids = tiedPidsOf(tasks); ///< Worked out once, and shared by the contexts of all runs.
};

[[nodiscard]] HostScan scanHost(TaskFinder& finder, const RunCatalog& catalog, bool isThorough = false);

/// Stores what a later scan can no longer tell: the logs and commands of the user's tasks, and how jobs have ended.
[[nodiscard]] RunStore::Edit rememberingScan(const HostPtr& host, const HostScan& scan);

struct HostState {
    RunCatalog catalog;
    HostScan scan;
};

/// A run's context a while later. `stored` is its record in the catalogue, and `task` is its live task or null.
[[nodiscard]] RunContext updatedContext(RunContext context, const std::optional<RunRecord>& stored, const Task* task,
                                        const HostScan& scan);

/// A run with what the catalogue and the tasks know of it.
[[nodiscard]] RunContext contextAt(const RunLocation& location, const HostState& state);

/// updatedContext() for a run that the user named. It keeps its task until that ends or trains another run, and then
/// takes the next one that writes there.
[[nodiscard]] RunContext followedContext(RunContext context, const HostState& state);

/// The runs that a RUN argument stands for.
struct NamedRuns {
    QList<RunContext> runs; ///< Never empty unless `problems` ends with the reason.
    Problems problems = {};
    QString parentFolder = {}; ///< Set if the argument is a folder that is no run, and so stands for all under it.
    bool namesTask = false;    ///< The argument is a pid or a job's id.
};

[[nodiscard]] NamedRuns lookUpRuns(const HostPtr& host, const QString& typed, const HostState& state);

} // namespace tw
