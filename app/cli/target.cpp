#include "target.h"

#include "console.h"

#include "engine/named_job.h"

namespace tw::cli {

ExitStatus refuse(const Problem& problem) {
    printError(describe(problem));
    const bool isAbsent = problem.kind == Problem::Missing || problem.kind == Problem::NoRuns ||
                          problem.kind == Problem::NoSuchTask || problem.kind == Problem::NotRegular ||
                          problem.kind == Problem::NoSuchJob || problem.kind == Problem::BadHostName ||
                          problem.kind == Problem::JobHoldsSeveral || problem.kind == Problem::JobIsArray ||
                          problem.kind == Problem::NoScheduler;
    return isAbsent ? WrongCall : CouldNot;
}

HostState lookAt(const Host& host, TaskFinder& finder) {
    const RunStore store = RunStore().of(host);
    HostState state{store.load().catalog, {}};
    state.tasks = finder.scan(state.catalog);
    const RunStore::Edit noteEnds = [ended = finder.jobs().ended()](RunCatalog& catalog) {
        for (RunRecord& record : catalog.runs)
            record.noteEnds(ended);
    };
    const RunCatalog before = state.catalog;
    noteEnds(state.catalog);
    if (state.catalog != before)
        printWarnings(store.update({noteEnds}).problems);
    return state;
}

HostState lookAt(const HostPtr& host) {
    TaskFinder finder(host);
    return lookAt(*host, finder);
}

std::variant<RunContext, ExitStatus> resolveRun(const HostPtr& host, const Options& options) {
    Problems problems;
    const auto found = contextsOf(host, options.target, lookAt(host), problems);
    if (!found || found->size() > 1)
        printWarnings(problems);
    if (!found)
        return refuse(found.problem());
    if (found->size() > 1) {
        printError(Tr::tr("%1 holds several runs. Name one of them:").arg(absoluteOn(*host, options.target)));
        for (const RunContext& each : *found)
            printError("  "_L1 + each.record.location.folder);
        return WrongCall;
    }
    RunContext context = found->first();
    if (!options.logFile.isEmpty()) {
        const QString log = absoluteOn(*host, options.logFile);
        if (const auto readable = host->readRange(log, 0, 1); !readable)
            return refuse(readable.problem());
        context.record.location.logFile = host->canonical(log);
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
            edits += [task](RunCatalog& catalog) { catalog.remember(task); };
    }
    if (!edits.isEmpty())
        printWarnings(RunStore().of(host).update(edits).problems);
}

} // namespace tw::cli
