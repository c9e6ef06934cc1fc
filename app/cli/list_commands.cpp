#include "analysis/verdicts.h"
#include "base/executor.h"
#include "base/format.h"
#include "base/lists.h"
#include "base/numbers.h"
#include "base/paths.h"
#include "base/shell.h"
#include "commands.h"
#include "engine/named_job.h"
#include "formats/databases/database_address.h"
#include "hosts/remote/wsl.h"

namespace tw::cli {
namespace {

constexpr qsizetype kRunsFetchedTogether = 500;

QString orDash(const QString& text) { return text.isEmpty() ? u"-"_s : text; }

void printOtherJobs(const Host& host, const QList<Task>& jobs) {
    QList<QStringList> rows{{u"PID"_s, Tr::tr("RUNNING"), Tr::tr("COMMAND")}};
    for (const Task& job : jobs)
        rows += QStringList{QString::number(job.id.pid), formatDuration(double(host.nowMs() - job.startedMs) / 1000),
                            shortCommand(job.command).left(120)};
    if (jobs.isEmpty())
        printLine(Tr::tr("No other Python job is running."));
    else
        printTable(rows);
}

/// Reads the tasks' runs side by side. One that takes too long, as on a dead mount, is null.
QList<SummaryPtr> runsOfTasks(const HostPtr& host, const QList<Task>& tasks, const HostState& state) {
    constexpr std::chrono::seconds kLongestWait(10);
    const auto end = std::chrono::steady_clock::now() + kLongestWait;
    std::vector<std::future<SummaryPtr>> readings;
    readings.reserve(size_t(tasks.size()));
    for (const Task& task : tasks) {
        const RunContext context = followedContext({.record = {locationOf(task)}, .task = task}, state);
        readings.push_back(executor().submit([host, context] { return RunReader(host).loadSummary(context); }));
    }
    QList<SummaryPtr> runs;
    for (std::future<SummaryPtr>& reading : readings)
        runs += reading.wait_until(end) == std::future_status::ready ? reading.get() : nullptr;
    return runs;
}

/// `prefetch` is a copy, so that the files of these runs are not held while the next ones are read.
QList<SummaryPtr> runsInFolders(const HostPtr& host, const QStringList& folders, const HostState& state,
                                Prefetch prefetch) {
    prefetch.fetchFor(mapped(folders, [&](const QString& folder) {
        RunContext context = contextAt({folder, {}}, state);
        context.depth = RunContext::Summary;
        return RunReader::trialOf(context);
    }));
    const FetchedAnswers::Use use = prefetch.use();
    QList<SummaryPtr> runs;
    for (const QString& folder : folders) {
        RunReader reader(host);
        const SummaryPtr newest = reader.loadSummary(contextAt({folder, {}}, state));
        runs += newest;
        for (int number = newest->runCount; number > 0; --number) {
            if (number != newest->runNumber)
                runs += reader.loadSummary(contextAt({folder, {}, number}, state));
        }
    }
    return runs;
}

QString finishText(const RunSummary& run) {
    const std::optional<double> left = run.secondsLeft();
    return left ? formatClock(QDateTime::currentDateTime().addSecs(wholeOf(*left))) : orDash({});
}

void printTasks(const HostPtr& host, const QList<Task>& tasks, const HostState& state) {
    QList<QStringList> rows{{u"PID"_s, Tr::tr("USER"), Tr::tr("NAME"), Tr::tr("TYPE"), Tr::tr("STEP"),
                             Tr::tr("RUNNING"), Tr::tr("FINISHES"), Tr::tr("VERDICT"), Tr::tr("FOLDER")}};
    const bool hasJobs = std::ranges::any_of(tasks, [](const Task& task) { return task.job.has_value(); });
    if (hasJobs)
        rows.first() += Tr::tr("JOB");
    Problems problems;
    for (qsizetype index = 0; const SummaryPtr& read : runsOfTasks(host, tasks, state)) {
        const Task& task = tasks[index++];
        RunSummary run;
        run.loadedShare = 0;
        if (read)
            run = *read;
        const bool isQueued = task.job && task.job->status == ClusterJob::Pending;
        rows += QStringList{task.job && task.isWholeJob()
                                ? QString((task.job->isRay() ? "ray:"_L1 : "slurm:"_L1) + task.job->id)
                                : QString::number(task.id.pid),
                            orDash(task.owner.name),
                            orDash(run.shownName()),
                            orDash(run.taskType.isEmpty() ? task.taskType : run.taskType),
                            stepsText(run),
                            isQueued ? orDash({}) : formatDuration(double(host->nowMs() - task.startedMs) / 1000),
                            finishText(run),
                            verdictOf(run, host->nowMs()).line(),
                            orDash(shownPath(task.runDir))};
        if (hasJobs)
            rows.last() += task.job ? (QStringList{task.job->label()} + task.job->facts()).join(u" · "_s) : QString();
        problems += task.problems;
    }
    printTable(rows);
    printWarnings(problems);
}

} // namespace

ExitStatus listTasks(const HostPtr& host, const Options& options) {
    if (options.explainedPid)
        return explainProcess(host, *options.explainedPid, options);
    const HostState state = lookAt(host);
    const HostScan& scan = state.scan;
    if (scan.schedulerProblem)
        printWarnings({*scan.schedulerProblem});
    QList<Task> tasks = options.listsOtherJobs ? scan.otherJobs : scan.tasks;
    tasks.removeIf([&](const Task& task) { return options.onlyMine && !task.isOwn; });
    if (options.json) {
        printJson([&](JsonWriter& json) {
            json.beginArray();
            for (const Task& task : tasks)
                writeTask(json, task);
            json.endArray();
        });
        return Done;
    }
    if (options.listsOtherJobs) {
        printOtherJobs(*host, tasks);
        return Done;
    }
    if (tasks.isEmpty()) {
        printLine(Tr::tr("No training task is running."));
        if (!scan.otherJobs.isEmpty())
            printLine(Tr::tr("Other Python jobs are. See trainwatch-cli tasks --other."));
    } else {
        printTasks(host, tasks, state);
    }
    for (const QString& distribution : host->isRemote() ? QStringList() : wsl::runningDistributions())
        printLine(Tr::tr("WSL is running too. See trainwatch-cli tasks --host wsl/%1").arg(distribution));
    return Done;
}

ExitStatus listRuns(const HostPtr& host, const Options& options) {
    const QString path = absoluteOn(*host, options.target);
    const HostState state = lookAt(host);
    Prefetch prefetch(host);
    prefetch.fetchFor({[&](const HostPtr& standIn) {
        const QString run = runAt(*standIn, path, state.scan.tasks).valueOr({}).folder;
        (void)findRuns(*standIn, run.isEmpty() ? path : run);
    }});
    const FetchedAnswers::Use use = prefetch.use();
    const auto itself = runAt(*host, path, state.scan.tasks);
    if (!itself)
        return refuse(itself.problem());
    if (!host->has(path, FileInfo::Folder) && !mayBeDatabase(path)) {
        printError(Tr::tr("%1 is not a folder.").arg(path));
        return WrongCall;
    }
    const FoundRuns found = findRuns(*host, itself->folder.isEmpty() ? path : itself->folder);
    QList<SummaryPtr> runs;
    for (qsizetype first = 0; first < found.folders.size(); first += kRunsFetchedTogether)
        runs += runsInFolders(host, found.folders.mid(first, kRunsFetchedTogether), state, prefetch);
    if (options.json) {
        printJson([&](JsonWriter& json) {
            json.beginArray();
            for (const SummaryPtr& run : runs) {
                writeRunSummary(json.beginObject(), *run);
                json.endObject();
            }
            json.endArray();
        });
    } else if (runs.isEmpty()) {
        printLine(describe({Problem::NoRuns, path}));
    } else {
        QList<QStringList> rows{
            {Tr::tr("VERDICT"), Tr::tr("NAME"), Tr::tr("TYPE"), Tr::tr("STEP"), Tr::tr("LOSS"), Tr::tr("FOLDER")}};
        for (const SummaryPtr& run : runs)
            rows += QStringList{verdictOf(*run).word(),
                                run->shownName(),
                                orDash(run->taskType),
                                stepsText(*run),
                                orDash(run->loss ? formatValue(*run->loss, 4) : QString()),
                                shownPath(run->address())};
        printTable(rows);
    }
    printWarnings(found.problems);
    return Done;
}

} // namespace tw::cli
