#pragma once

#include "model/annotation.h"
#include "model/run_status.h"
#include "model/task.h"

namespace tw {

/// Where a run is read from. A bare log has no folder, and a task that has only just started may have neither.
struct RunLocation {
    QString folder;
    QString logFile; ///< Set only when the user or a scheduler named it.

    int number = 0; ///< Selects one of several runs there: 1 is the oldest, and 0 means the newest.

    [[nodiscard]] QString path() const {
        return (folder.isEmpty() ? logFile : folder) +
               (number > 0 ? QString(u'#' + QString::number(number)) : QString());
    }
    bool operator==(const RunLocation&) const = default;
};

/// A scheduler's job or a Python job whose folder is not known is identified by its log.
[[nodiscard]] inline RunLocation locationOf(const Task& task) {
    return {task.runDir, task.runDir.isEmpty() && task.ownsLog ? task.output.path : QString()};
}

/// The top process of a task that has ended.
struct TaskExit {
    Process top;
    ProcessExit exit;
    qint64 noticedMs = 0;

    bool operator==(const TaskExit&) const = default;
};

/// What Trainwatch stores about a run between its own starts: mainly facts that only the run's processes could tell.
struct RunRecord {
    RunLocation location;
    qint64 addedMs = 0;
    bool isForgotten = false; ///< The record is kept so that scanning the parent folder does not list the run again.
    QString taskLog;          ///< Where its task's output went.
    QString loggingDir;       ///< The logging folder that its task named, as this host sees it.
    StartCommand startedWith;
    qint64 taskSeenMs = 0; ///< The start time of the last task that was seen writing the run.
    qint64 stoppedMs = 0;
    QString stopReason; ///< The kind of finding for which the guard stopped it.

    QString failure; ///< The log line that says why the run failed. The next launch often overwrites that log.
    qint64 failedMs = 0;
    QStringList dismissed; ///< The keys of the findings that the user has dismissed.
    QString otherTaskLog;
    QString alias;
    Annotation annotation;
    std::optional<int> colour;
    std::optional<ClusterJob> job; ///< As its scheduler last reported it.
    std::optional<State> ending;   ///< How a remote run ended, to be shown while its host is unreachable.
    /// Identifies the top process of the last task. Unlike a time of day, these do not change when the clock is set.
    qint64 taskPid = 0;
    qint64 taskTicks = 0;
    std::optional<ProcessExit> exit; ///< Of that process, where the system told it.
    qint64 exitedMs = 0;
    int shownRun =
        0; ///< Which of the folder's runs the user's name, notes, colour and dismissals belong to. 0 if unknown.

    [[nodiscard]] bool wasWrittenBy(const Process& top) const;

    void noteTask(const Task& task);
    void noteEnds(const QList<ClusterJob>& ended);
    void noteExits(const QList<TaskExit>& exits);
    bool operator==(const RunRecord&) const = default;
};

/// The user's word on a live job: it is a task, whatever the evidence says, and these are its files.
struct JobChoice {
    qint64 pid = 0; ///< Of its top process.
    qint64 startTicks = 0;
    QString folder = {}; ///< Empty if the user has attached none.
    QString logFile = {};

    bool operator==(const JobChoice&) const = default;
};

struct RunCatalog {
    QMap<QString, RunRecord> runs; ///< By RunLocation::path().
    QMap<QString, qint64> folders; ///< Opened parent folders, each with the time from which new runs in it are listed.
    QList<JobChoice> choices;      ///< The newest last.

    /// Stores a choice. A path that it leaves empty stays as it was.
    void choose(JobChoice choice);
    /// Null if the user has made none on the job with this top process.
    [[nodiscard]] const JobChoice* choiceOn(const ProcessId& top) const;
    /// Returns the run's record. Adds the record if it is new, and lists the run again if it was forgotten.
    RunRecord& remember(const RunLocation& location);
    /// Remembers the run of a task. Once a scheduler's job has a folder, that replaces the record which named only its
    /// log.
    RunRecord& remember(const Task& task);
    /// Stores how these jobs ended in their runs' records. Also lists the log of a job that failed before it was ever
    /// seen running.
    void noteEnds(const QList<ClusterJob>& ended);
    /// Records that the folder holds `count` runs and that its path now means run number `newest`. Lists the other
    /// runs. An alias, colour and dismissals stay with the run that they were given to.
    void noteRuns(const QString& folder, int newest, int count);
    /// The record of the folder that the process was last tied to. Null if there is none.
    [[nodiscard]] const RunRecord* recordOf(const Process& top) const;
    /// The jobs that were last seen alive.
    [[nodiscard]] QList<ClusterJob> openJobs() const;
    bool operator==(const RunCatalog&) const = default;
};

} // namespace tw
