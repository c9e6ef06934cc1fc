#include "engine/run_lookup.h"

#include "discovery/log_folders.h"
#include "engine/named_job.h"
#include "runs/run_reader.h"

namespace tw {
namespace {

/// Nothing if the run is not remembered. A numbered run that has no record of its own shares its folder's.
std::optional<RunRecord> storedRecordAt(const RunLocation& location, const RunCatalog& catalog) {
    const bool isOwn = catalog.runs.contains(location.path());
    const auto stored =
        catalog.runs.find(isOwn ? location.path() : RunLocation{location.folder, location.logFile}.path());
    if (stored == catalog.runs.end())
        return std::nullopt;
    RunRecord record = *stored;
    if (!isOwn && record.shownRun != location.number) {
        record.alias.clear();
        record.annotation = {};
        record.dismissed.clear();
    }
    record.location = {location.folder, location.logFile.isEmpty() ? record.location.logFile : location.logFile,
                       location.number};
    return record;
}

/// Null unless exactly one task writes the folder, or the log of a run that has no folder.
const Task* soleWriterOf(const RunLocation& location, const QList<Task>& tasks) {
    const auto writes = [&](const Task& task) {
        return location.folder.isEmpty() ? task.output.path == location.logFile : task.runDir == location.folder;
    };
    const bool isOne = !location.path().isEmpty() && std::ranges::count_if(tasks, writes) == 1;
    return isOne ? &*std::ranges::find_if(tasks, writes) : nullptr;
}

/// Gives a log the folder of its run, if Trainwatch knows nothing of the log and exactly one folder fits it. A live
/// task's folder is never given, so that an old log cannot name that task to a command that stops it.
RunLocation withFolderOfLog(const HostPtr& host, const RunLocation& location, const HostState& state) {
    const QString& log = location.logFile;
    const auto printsThere = [&](const Task& task) { return task.output.sharesFileWith({Output::File, log}); };
    const bool isListed = state.catalog.runs.contains(log) && !state.catalog.runs.value(log).isForgotten;
    if (!location.folder.isEmpty() || log.isEmpty() || location.number > 0 || isListed ||
        std::ranges::any_of(state.scan.tasks, printsThere))
        return location;
    const QStringList folders = findFoldersOfLog(*host, log);
    const auto writesIt = [&](const Task& task) { return folders.contains(task.runDir); };
    if (folders.size() != 1 || std::ranges::any_of(state.scan.tasks, writesIt))
        return location;
    // A log of several runs stands for its last, and a folder for its newest. Those need not be the ones that fit.
    const RunLocation joined{folders.first(), log};
    const auto holdsOneRun = [&](const RunLocation& each) {
        return RunReader(host).loadSummary({.record = {each}})->runCount == 1;
    };
    return holdsOneRun(location) && holdsOneRun(joined) ? joined : location;
}

Result<RunContext> contextOfPid(qint64 pid, const HostState& state) {
    for (const Task& task : state.scan.tasks) {
        if (task.hasPid(pid))
            return followedContext({.task = task}, state);
    }
    return Problem{.kind = Problem::NoSuchTask, .position = pid};
}

} // namespace

HostScan scanHost(TaskFinder& finder, const RunCatalog& catalog, bool isThorough) {
    return {finder.scan(catalog, isThorough), finder.jobs().ended(),
            finder.jobs().problem(),          finder.pythonJobs().otherJobs(),
            finder.pythonJobs().unexamined(), finder.exits()};
}

RunStore::Edit rememberingScan(const HostPtr& host, const HostScan& scan) {
    return [host, scan](RunCatalog& catalog) {
        for (const Task& task : scan.tasks) {
            if (task.isOwn && isWorthRemembering(*host, task))
                catalog.remember(task);
        }
        catalog.noteEnds(scan.endedJobs);
        for (RunRecord& record : catalog.runs)
            record.noteExits(scan.exits);
    };
}

RunContext updatedContext(RunContext context, const std::optional<RunRecord>& stored, const Task* task,
                          const HostScan& scan) {
    RunRecord& record = context.record;
    // Another user's task is not stored, so what it has shown must be carried on.
    const auto knowsWriter = [](const RunRecord& each) { return each.taskSeenMs > 0 || each.job; };
    if (stored && (knowsWriter(*stored) || !knowsWriter(record)))
        record = *stored;
    else if (stored)
        record.location = stored->location;
    context.task = task ? std::optional(*task) : std::nullopt;
    context.tiedPids = scan.tiedPids;
    // A Python job that was named by its pid is not followed by its log, to which another job may go on to print.
    if (task && record.location.path().isEmpty() && (!task->isPythonJob || task->isWholeJob()))
        record.location = locationOf(*task);
    else if (task && !task->runDir.isEmpty())
        record.location.folder = task->runDir;
    if (task)
        record.noteTask(*task);
    else
        record.noteEnds(scan.endedJobs);
    record.noteExits(scan.exits);
    return context;
}

RunContext contextAt(const RunLocation& location, const HostState& state) {
    return updatedContext({.record = {location}}, storedRecordAt(location, state.catalog),
                          soleWriterOf(location, state.scan.tasks), state.scan);
}

RunContext followedContext(RunContext context, const HostState& state) {
    if (context.task && state.scan.unexamined.contains(context.task->id)) // It lives, but its files are slow.
        return context;
    const QList<Task>& tasks = state.scan.tasks;
    RunLocation& location = context.record.location;
    const Task* task = location.number == 0 || context.task ? soleWriterOf(location, tasks) : nullptr;
    if (const auto same = context.task ? std::ranges::find(tasks, context.task->id, &Task::id) : tasks.end();
        same != tasks.end()) {
        if (location.folder.isEmpty())
            location.folder = same->runDir;
        if (same->runDir.isEmpty() || same->runDir == location.folder) // Else it trains another run now.
            task = &*same;
    }
    return updatedContext(context, storedRecordAt(location, state.catalog), task, state.scan);
}

NamedRuns lookUpRuns(const HostPtr& host, const QString& typed, const HostState& state) {
    const QString path = absoluteOn(*host, typed);
    bool isNumber = false;
    if (const qint64 pid = typed.toLongLong(&isNumber); jobIdIn(typed) || (isNumber && !host->stat(path))) {
        const auto run = isNumber ? contextOfPid(pid, state) : findNamedJob(host, typed, state.catalog);
        return run ? NamedRuns{.runs = {*run}, .namesTask = true} : NamedRuns{.problems = {run.problem()}};
    }
    const auto location = runAt(*host, path, state.scan.tasks);
    if (!location)
        return {.problems = {location.problem()}};
    if (!location->path().isEmpty()) {
        RunContext run = contextAt(withFolderOfLog(host, *location, state), state);
        if (location->number == 0)
            return {{run}};
        // Only the reader can tell whether the folder has that run, and whether the folder's task is writing it.
        const SummaryPtr listed = RunReader(host).loadSummary(run);
        run.task = listed->task;
        return listed->runNumber > 0 ? NamedRuns{{run}} : NamedRuns{.problems = {{Problem::Missing, path}}};
    }
    Prefetch prefetch(host);
    prefetch.fetchFor({[&](const HostPtr& standIn) { (void)findRuns(*standIn, path); }});
    const FetchedAnswers::Use use = prefetch.use();
    const FoundRuns found = findRuns(*host, path);
    NamedRuns named{.problems = found.problems, .parentFolder = host->canonical(path)};
    for (const QString& folder : found.folders)
        named.runs += contextAt({folder, {}}, state);
    if (named.runs.isEmpty())
        named.problems += Problem{Problem::NoRuns, path};
    return named;
}

} // namespace tw
