#include "engine/run_lookup.h"

#include "engine/named_job.h"
#include "runs/run_reader.h"

namespace tw {

RunContext contextOf(const RunLocation& location, const QList<Task>& tasks, const RunCatalog& catalog) {
    RunContext context;
    context.record = catalog.runs.value(RunLocation{location.folder, location.logFile}.path());
    if (const auto own = catalog.runs.find(location.path()); location.number > 0 && own != catalog.runs.end()) {
        context.record.alias = own->alias;
        context.record.dismissed = own->dismissed;
        context.record.shownRun = location.number;
    } else if (location.number > 0 && context.record.shownRun != location.number) {
        context.record.alias.clear();
        context.record.dismissed.clear();
    }
    context.record.location.folder = location.folder;
    context.record.location.number = location.number;
    context.tiedPids = tiedPidsOf(tasks);
    if (!location.logFile.isEmpty())
        context.record.location.logFile = location.logFile;
    QList<Task> writers = tasks;
    writers.removeIf([&](const Task& task) {
        return location.folder.isEmpty() ? task.output.path != location.logFile : task.runDir != location.folder;
    });
    if (writers.size() == 1)
        context.task = writers.first();
    return context;
}

RunContext updatedContext(const RunContext& before, const HostState& state) {
    const RunCatalog& catalog = state.catalog;
    const QList<Task>& tasks = state.tasks;
    const auto same = before.task ? std::ranges::find(tasks, before.task->id, &Task::id) : tasks.end();
    RunLocation location = before.record.location;
    if (same != tasks.end() && location.folder.isEmpty())
        location.folder = same->runDir;
    RunContext context = contextOf(location, location.path().isEmpty() ? QList<Task>() : tasks, catalog);
    context.stallSeconds = before.stallSeconds;
    if (location.number > 0 && !before.task)
        context.task.reset();
    if (same != tasks.end() &&
        (same->runDir.isEmpty() || same->runDir == location.folder)) // Else it trains another run now.
        context.task = *same;
    if (context.record.taskSeenMs == 0) { // It is not stored, so what its task showed has to be carried on.
        context.record = before.record;
        context.record.location = location;
        if (before.task)
            context.record.noteTask(*before.task);
        context.record.noteEnds(state.endedJobs);
    }
    return context;
}

Result<QList<RunContext>> contextsOf(const HostPtr& host, const QString& typed, const HostState& state,
                                     Problems& problems) {
    const RunCatalog& catalog = state.catalog;
    const QList<Task>& tasks = state.tasks;
    if (jobIdIn(typed)) {
        const auto job = findNamedJob(host, typed, catalog);
        return job ? Result(QList{*job}) : job.problem();
    }
    const QString path = absoluteOn(*host, typed);
    bool isNumber = false;
    if (const qint64 pid = typed.toLongLong(&isNumber); isNumber && !host->stat(path)) {
        const auto task = std::ranges::find_if(tasks, [pid](const Task& candidate) { return candidate.hasPid(pid); });
        if (task == tasks.end())
            return Problem{.kind = Problem::NoSuchTask, .position = pid};
        RunContext context = contextOf({task->runDir, {}}, {}, catalog);
        context.task = *task;
        context.tiedPids = tiedPidsOf(tasks);
        return QList{context};
    }
    const auto run = runAt(*host, path, tasks);
    if (!run)
        return run.problem();
    if (!run->path().isEmpty()) {
        RunContext context = contextOf(*run, tasks, catalog);
        if (run->number == 0)
            return QList{context};
        // Whatever acts on a task must not get the folder's task for one of its older runs.
        const SummaryPtr listed = RunReader(host).loadSummary({.record = context.record, .task = context.task});
        if (listed->runNumber == 0)
            return Problem{Problem::Missing, path};
        context.task = listed->task;
        return QList{context};
    }
    const FoundRuns found = findRuns(*host, path);
    problems += found.problems;
    QList<RunContext> contexts;
    for (const QString& folder : found.folders)
        contexts += contextOf({folder, {}}, tasks, catalog);
    return contexts.isEmpty() ? Result<QList<RunContext>>(Problem{Problem::NoRuns, path}) : contexts;
}

} // namespace tw
