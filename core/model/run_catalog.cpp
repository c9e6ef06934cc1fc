#include "model/run_catalog.h"

#include <QDateTime>
#include <QSet>

namespace tw {

bool RunRecord::wasWrittenBy(const Process& top) const {
    // Two programs can compute boot times that differ by a millisecond.
    constexpr qint64 kSameStartMs = 4;
    return taskPid == 0 ? qAbs(taskSeenMs - top.startedMs) <= kSameStartMs
                        : taskPid == top.id.pid && taskTicks == qint64(top.id.startTicks);
}

const RunRecord* RunCatalog::recordOf(const Process& top) const {
    const RunRecord* latest = nullptr;
    for (const RunRecord& record : runs) {
        if (record.location.number == 0 && record.wasWrittenBy(top) && (!latest || record.addedMs > latest->addedMs))
            latest = &record;
    }
    return latest;
}

void RunCatalog::noteRuns(const QString& folder, int newest, int count) {
    const RunRecord before = runs.value(folder);
    if (before.location.folder.isEmpty())
        return;
    for (int number = 1; number <= count; ++number) {
        const RunLocation location{folder, before.location.logFile, number};
        if (number == newest || runs.contains(location.path()))
            continue;
        RunRecord& older = runs[location.path()] = {.location = location,
                                                    .addedMs = before.addedMs,
                                                    .taskLog = before.taskLog,
                                                    .loggingDir = before.loggingDir};
        if (number == before.shownRun) {
            older.alias = std::exchange(runs[folder].alias, {});
            older.annotation = std::exchange(runs[folder].annotation, {});
            older.colour = std::exchange(runs[folder].colour, std::nullopt);
            older.dismissed = std::exchange(runs[folder].dismissed, {});
        }
    }
    // What looked like a later run may prove to be a resume. The folder then stands for the earlier run again.
    if (const QString again = RunLocation{folder, {}, newest}.path(); before.shownRun > newest &&
                                                                      runs.contains(again) && before.alias.isEmpty() &&
                                                                      before.annotation == Annotation()) {
        const RunRecord older = runs.take(again);
        RunRecord& record = runs[folder];
        record.alias = older.alias;
        record.annotation = older.annotation;
        record.colour = older.colour;
        record.dismissed += older.dismissed;
    }
    runs[folder].shownRun = newest;
}

void RunRecord::noteTask(const Task& task) {
    constexpr qint64 kLongestLaunchMs = 120'000;
    const Process top = task.processes.value(0);
    if (taskSeenMs > 0 && task.startedMs - taskSeenMs >= kLongestLaunchMs && !wasWrittenBy(top))
        dismissed.clear(); // A finding of the new launch has not been seen yet, even if it looks the same.
    if (!task.loggingDir.isEmpty() || !wasWrittenBy(top)) // A job may outlive its logger's run.
        loggingDir = task.loggingDir;
    taskPid = top.id.pid;
    taskTicks = qint64(top.id.startTicks);
    if (task.startedMs > stoppedMs) {
        stoppedMs = 0;
        stopReason.clear();
    }
    ending.reset();
    exit.reset();
    exitedMs = 0;
    failure.clear();
    failedMs = 0;
    // Keep only the fields that are stored, so that the record is unchanged by saving and loading.
    job = task.job && task.isWholeJob() ? std::optional(jobFromJson(toJson(*task.job))) : std::nullopt;
    // The last processes of a dying job tell less than the whole job did: orphans lack the wrapper's command, and `tee`
    // may be gone.
    const bool isSameLaunch = task.startedMs - taskSeenMs < kLongestLaunchMs && startedWith.flags == task.flags;
    const bool lacksCommand = task.isWholeJob() && task.command.isEmpty();
    if (!lacksCommand && (!isSameLaunch || task.command.value(1) == startedWith.command.value(1)))
        startedWith = task.startCommand();
    if (!isSameLaunch || task.output.kind == Output::File || task.output.kind == Output::Terminal) {
        taskLog = task.output.path;
        otherTaskLog = task.output.otherPath;
    }
    taskSeenMs = task.startedMs;
}

RunRecord& RunCatalog::remember(const RunLocation& location) {
    RunRecord& record = runs[location.path()];
    if (record.addedMs == 0)
        record.addedMs = QDateTime::currentMSecsSinceEpoch();
    record.location = {location.folder, location.logFile.isEmpty() ? record.location.logFile : location.logFile,
                       location.number};
    record.isForgotten = false;
    return record;
}

void RunRecord::noteEnds(const QList<ClusterJob>& ended) {
    for (const ClusterJob& end : ended) {
        if (job && !job->isOver() && end.isSameJob(*job))
            job = jobFromJson(toJson(end));
    }
}

void RunRecord::noteExits(const QList<TaskExit>& exits) {
    for (const TaskExit& ended : exits) {
        if (wasWrittenBy(ended.top)) {
            exit = ended.exit;
            exitedMs = ended.noticedMs;
        }
    }
}

void RunCatalog::choose(JobChoice choice) {
    constexpr qsizetype kMostChoices = 200;
    if (const JobChoice* before = choiceOn({choice.pid, quint64(choice.startTicks)})) {
        choice.folder = choice.folder.isEmpty() ? before->folder : choice.folder;
        choice.logFile = choice.logFile.isEmpty() ? before->logFile : choice.logFile;
        choices.removeAt(before - choices.constData());
    }
    choices = choices.last(qMin(choices.size(), kMostChoices - 1)) << choice;
}

const JobChoice* RunCatalog::choiceOn(const ProcessId& top) const {
    const auto choice = std::ranges::find_if(choices, [&](const JobChoice& each) {
        return each.pid == top.pid && quint64(each.startTicks) == top.startTicks;
    });
    return choice == choices.end() ? nullptr : &*choice;
}

RunRecord& RunCatalog::remember(const Task& task) {
    // Until its folder was found, a scheduler's job was listed by its log, and a Python job by its log or its logger.
    RunRecord replaced;
    runs.removeIf([&](const QMap<QString, RunRecord>::iterator& earlier) {
        const QString& folder = earlier->location.folder;
        const bool isJobsLog = task.job && !task.runDir.isEmpty() && folder.isEmpty() && earlier->job &&
                               task.job->isSameJob(*earlier->job);
        const bool isReplaced = isJobsLog || (task.isPythonJob && earlier.key() != locationOf(task).path() &&
                                              (folder.isEmpty() || folder == task.loggingDir) &&
                                              earlier->wasWrittenBy(task.processes.value(0)));
        if (isReplaced)
            replaced = *earlier;
        return isReplaced;
    });
    RunRecord& record = remember(locationOf(task));
    record.alias = record.alias.isEmpty() ? replaced.alias : record.alias;
    record.annotation = record.annotation == Annotation() ? replaced.annotation : record.annotation;
    record.noteTask(task);
    return record;
}

void RunCatalog::noteEnds(const QList<ClusterJob>& ended) {
    constexpr int kMostUnseen = 20; // A large array can fail all at once.
    QSet<QString> known;
    for (RunRecord& record : runs) {
        record.noteEnds(ended);
        known += record.job ? record.job->id : QString();
    }
    int unseen = 0;
    for (const ClusterJob& job : ended) {
        const bool isWorthListing =
            job.isRay() || (job.status != ClusterJob::Completed && job.status != ClusterJob::Cancelled);
        if (!isWorthListing || job.logFile.isEmpty() || ++unseen > kMostUnseen || known.contains(job.id))
            continue;
        const QString log = job.errorLog();
        if (const auto old = runs.constFind(log);
            old == runs.cend() || (old->job && old->job->isOver() && old->job->submittedMs < job.submittedMs))
            remember(RunLocation{{}, log}).job = jobFromJson(toJson(job));
    }
}

QList<ClusterJob> RunCatalog::openJobs() const {
    QList<ClusterJob> jobs;
    for (const RunRecord& record : runs) {
        if (record.job && !record.job->isOver() && !record.isForgotten)
            jobs += *record.job;
    }
    return jobs;
}

} // namespace tw
