

#include "base/executor.h"
#include "base/paths.h"
#include "commands.h"
#include "discovery/prefetch.h"
#include "engine/named_job.h"
#include "formats/databases/database_runs.h"

namespace tw::cli {

namespace {

NamedRuns lookUpTarget(const HostPtr& host, const QString& target) {
    if (!host->isRemote())
        return lookUpRuns(host, target, lookAt(host));
    // The questions about the path share the round trips of the scan for tasks.
    std::future<Prefetch> fetching = executor().submit([host, path = absoluteOn(*host, target)] {
        Prefetch prefetch(host);
        prefetch.fetchFor({[&](const HostPtr& standIn) {
            (void)standIn->list(standIn->canonical(path));
            (void)runAt(*standIn, path, {});
        }});
        return prefetch;
    });
    const HostState state = lookAt(host);
    const Prefetch prefetch = fetching.get();
    const FetchedAnswers::Use use = prefetch.use();
    return lookUpRuns(host, target, state);
}

} // namespace

ExitStatus refuse(const Problem& problem) {
    printError(describe(problem));
    const QList wrongCalls{Problem::Missing,     Problem::NoRuns,      Problem::NoSuchTask,      Problem::NotRegular,
                           Problem::NoSuchJob,   Problem::BadHostName, Problem::JobHoldsSeveral, Problem::JobIsArray,
                           Problem::NoScheduler, Problem::NoSuchRun};
    return wrongCalls.contains(problem.kind) ? WrongCall : CouldNot;
}

HostState lookAt(const HostPtr& host) {
    const RunStore store = RunStore().of(*host);
    const RunCatalog stored = store.load().catalog;
    TaskFinder finder(host);
    HostState state{stored, scanHost(finder, stored)};
    const RunStore::Edit remember = rememberingScan(host, state.scan);
    remember(state.catalog);
    if (state.catalog != stored)
        printWarnings(store.update({remember}).problems);
    return state;
}

std::variant<RunContext, ExitStatus> resolveRun(const HostPtr& host, const Options& options) {
    const NamedRuns named = lookUpTarget(host, options.target);
    if (named.runs.isEmpty()) {
        printWarnings(named.problems.first(named.problems.size() - 1));
        return refuse(named.problems.last());
    }
    if (named.runs.size() > 1) {
        printWarnings(named.problems);
        printError(
            Tr::tr("%1 holds several runs. Name one of them:").arg(shownPath(absoluteOn(*host, options.target))));
        for (const RunContext& each : named.runs)
            printError("  "_L1 + shownPath(withNameForId(*host, each.record.location.folder)));
        return WrongCall;
    }
    RunContext context = named.runs.first();
    if (!options.logFile.isEmpty()) {
        const QString log = absoluteOn(*host, options.logFile);
        if (const auto readable = host->readRange(log, 0, 1); !readable)
            return refuse(readable.problem());
        context.record.location.logFile = host->canonical(log);
    }
    context.stallSeconds = options.stallSeconds;
    return context;
}

} // namespace tw::cli
