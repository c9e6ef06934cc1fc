#include "base/format.h"
#include "base/shell.h"
#include "commands.h"
#include "engine/named_job.h"
#include "formats/databases/database_address.h"

namespace tw::cli {
namespace {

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

} // namespace

ExitStatus listTasks(const HostPtr& host, const Options& options) {
    if (options.explainedPid)
        return explainProcess(host, *options.explainedPid, options);
    const HostScan scan = lookAt(host).scan;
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
        return Done;
    }
    QList<QStringList> rows{{u"PID"_s, Tr::tr("USER"), Tr::tr("TYPE"), Tr::tr("MODEL"), Tr::tr("STARTED"),
                             Tr::tr("RUNNING"), Tr::tr("FOLDER")}};
    const bool hasJobs = std::ranges::any_of(tasks, [](const Task& task) { return task.job.has_value(); });
    if (hasJobs)
        rows.first() += Tr::tr("JOB");
    Problems problems;
    for (const Task& task : tasks) {
        const QDateTime started = QDateTime::fromMSecsSinceEpoch(task.startedMs);
        rows += QStringList{task.job && task.isWholeJob()
                                ? QString((task.job->isRay() ? "ray:"_L1 : "slurm:"_L1) + task.job->id)
                                : QString::number(task.id.pid),
                            orDash(task.owner.name),
                            orDash(task.taskType),
                            orDash(task.model.isEmpty() && task.isPythonJob ? scriptNameOf(task.command) : task.model),
                            formatClock(started),
                            task.job && task.job->status == ClusterJob::Pending
                                ? orDash({})
                                : formatDuration(double(host->nowMs() - task.startedMs) / 1000),
                            orDash(task.runDir)};
        if (hasJobs)
            rows.last() += task.job ? (QStringList{task.job->label()} + task.job->facts()).join(u" · "_s) : QString();
        problems += task.problems;
    }
    printTable(rows);
    printWarnings(problems);
    return Done;
}

ExitStatus listRuns(const HostPtr& host, const Options& options) {
    const QString path = absoluteOn(*host, options.target);
    const HostState state = lookAt(host);
    const auto itself = runAt(*host, path, state.scan.tasks);
    if (!itself)
        return refuse(itself.problem());
    if (!host->has(path, FileInfo::Folder) && !mayBeDatabase(path)) {
        printError(Tr::tr("%1 is not a folder.").arg(path));
        return WrongCall;
    }
    const FoundRuns found = findRuns(*host, itself->folder.isEmpty() ? path : itself->folder);

    QList<SummaryPtr> runs;
    for (const QString& folder : found.folders) {
        RunReader reader(host);
        const SummaryPtr newest = reader.loadSummary(contextAt({folder, {}}, state));
        runs += newest;
        for (int number = newest->runCount; number > 0; --number) {
            if (number != newest->runNumber)
                runs += reader.loadSummary(contextAt({folder, {}, number}, state));
        }
    }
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
        QList<QStringList> rows{{Tr::tr("STATE"), Tr::tr("TYPE"), Tr::tr("STEP"), Tr::tr("LOSS"), Tr::tr("FOLDER")}};
        for (const SummaryPtr& run : runs)
            rows += QStringList{stateText(run->state()), orDash(run->taskType), stepsText(*run),
                                orDash(run->loss ? formatValue(*run->loss, 4) : QString()), run->address()};
        printTable(rows);
    }
    printWarnings(found.problems);
    return Done;
}

} // namespace tw::cli
