#include "target.h"

#include "console.h"

#include "monitor/named_job.h"
#include "text/paths.h"

#include <QCoreApplication>

namespace tw::cli {
namespace {

struct Target {
    Q_DECLARE_TR_FUNCTIONS(Target)
};

std::variant<RunLocation, ExitStatus> locate(const Host& host, const QString& path, const QList<Task>& tasks) {
    const auto run = runAt(host, path, tasks);
    if (!run)
        return refuse(run.problem());
    if (!run->path().isEmpty())
        return *run;
    const FoundRuns found = findRuns(host, path);
    if (found.folders.size() == 1)
        return RunLocation{found.folders.first(), {}};
    printWarnings(found.problems);
    if (found.folders.isEmpty())
        return refuse({Problem::NoRuns, path});
    printError(Target::tr("%1 holds several runs. Name one of them:").arg(path));
    for (const QString& folder : found.folders)
        printError("  "_L1 + folder);
    return WrongCall;
}

} // namespace

ExitStatus refuse(const Problem& problem) {
    printError(describe(problem));
    const bool isAbsent = problem.kind == Problem::Missing || problem.kind == Problem::NoRuns ||
                          problem.kind == Problem::NoSuchTask || problem.kind == Problem::NotRegular ||
                          problem.kind == Problem::NoSuchJob || problem.kind == Problem::BadHostName ||
                          problem.kind == Problem::JobHoldsSeveral || problem.kind == Problem::JobIsArray ||
                          problem.kind == Problem::NoScheduler;
    return isAbsent ? WrongCall : CouldNot;
}

Scene lookAt(const Host& host, TaskFinder& finder) {
    const RunStore store = RunStore().of(host);
    Scene scene{store.load().memory, {}};
    scene.tasks = finder.scan(scene.memory);
    const RunStore::Edit noteEnds = [ended = finder.jobs().ended()](Memory& memory) {
        for (RunMemo& memo : memory.runs)
            memo.noteEnds(ended);
    };
    const Memory before = scene.memory;
    noteEnds(scene.memory);
    if (scene.memory != before)
        printWarnings(store.update({noteEnds}).problems);
    return scene;
}

Scene lookAt(const HostPtr& host) {
    TaskFinder finder(host);
    return lookAt(*host, finder);
}

RunContext contextOf(const RunLocation& location, const QList<Task>& tasks, const Memory& memory) {
    RunContext context;
    context.memo = memory.runs.value(location.path());
    context.memo.location.folder = location.folder;
    if (!location.logFile.isEmpty())
        context.memo.location.logFile = location.logFile;
    QList<Task> writers = tasks;
    writers.removeIf([&](const Task& task) {
        return location.folder.isEmpty() ? task.output.path != location.logFile : task.runDir != location.folder;
    });
    if (writers.size() == 1)
        context.task = writers.first();
    return context;
}

RunContext updatedContext(const Host& host, const RunContext& before, TaskFinder& finder) {
    const auto [memory, tasks] = lookAt(host, finder);
    const auto same = before.task ? std::ranges::find(tasks, before.task->id, &Task::id) : tasks.end();
    RunLocation location = before.memo.location;
    if (same != tasks.end() && location.folder.isEmpty())
        location.folder = same->runDir;
    RunContext context = contextOf(location, location.path().isEmpty() ? QList<Task>() : tasks, memory);
    context.stallSeconds = before.stallSeconds;
    if (same != tasks.end() &&
        (same->runDir.isEmpty() || same->runDir == location.folder)) // Else it trains another run now.
        context.task = *same;
    if (context.memo.taskSeenMs == 0) { // It is not stored, so what its task showed has to be carried on.
        context.memo = before.memo;
        context.memo.location = location;
        if (before.task)
            context.memo.noteTask(*before.task);
        context.memo.noteEnds(finder.jobs().ended());
    }
    return context;
}

std::variant<RunContext, ExitStatus> resolveRun(const HostPtr& host, const Options& options) {
    const bool isJob = jobIdIn(options.target).has_value();
    const Scene scene = lookAt(host);
    const auto& [memory, tasks] = scene;
    const QString path = absoluteOn(*host, options.target);
    bool isNumber = false;
    const qint64 pid = options.target.toLongLong(&isNumber);
    const auto task =
        std::ranges::find_if(tasks, [&](const Task& candidate) { return isNumber && candidate.hasPid(pid); });

    RunContext context;
    if (isJob) {
        const auto job = findNamedJob(host, options.target, memory);
        if (!job)
            return refuse(job.problem());
        context = *job;
    } else if (isNumber && !host->stat(path)) {
        if (task == tasks.end())
            return refuse({.kind = Problem::NoSuchTask, .position = pid});
        context = contextOf({task->runDir, {}}, {}, memory);
        context.task = *task;
    } else {
        const auto location = locate(*host, path, tasks);
        if (const auto* status = std::get_if<ExitStatus>(&location))
            return *status;
        context = contextOf(std::get<RunLocation>(location), tasks, memory);
    }
    if (!options.logFile.isEmpty()) {
        const QString log = absoluteOn(*host, options.logFile);
        if (const auto readable = host->readRange(log, 0, 1); !readable)
            return refuse(readable.problem());
        context.memo.location.logFile = host->canonical(log);
    }
    context.stallSeconds = options.stallSeconds;
    if (context.task)
        rememberTasks(*host, {*context.task});
    return context;
}

void rememberTasks(const Host& host, const QList<Task>& tasks) {
    QList<RunStore::Edit> edits;
    for (const Task& task : tasks) {
        if (task.isOwn && isWorthRemembering(host, task))
            edits += [task](Memory& memory) { memory.remember(task); };
    }
    if (!edits.isEmpty())
        printWarnings(RunStore().of(host).update(edits).problems);
}

} // namespace tw::cli
