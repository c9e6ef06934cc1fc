#pragma once

#include "model/task.h"
#include "model/verdict.h"

namespace tw {

/// Where a run is read from. A bare log has no folder, and a task that has only just started may have neither.
struct RunLocation {
    QString folder;
    QString logFile; ///< Set only when the user or a scheduler named it.

    int number = 0; ///< Of one of several runs there, from 1 for the oldest. 0 stands for the newest.

    [[nodiscard]] QString path() const {
        return (folder.isEmpty() ? logFile : folder) +
               (number > 0 ? QString(u'#' + QString::number(number)) : QString());
    }
    bool operator==(const RunLocation&) const = default;
};

/// A job whose folder is not known goes by its log.
[[nodiscard]] inline RunLocation locationOf(const Task& task) {
    return {task.runDir, task.runDir.isEmpty() && task.isWholeJob() && task.ownsLog ? task.output.path : QString()};
}

/// What is kept of a run between starts: chiefly what only its processes could tell.
struct RunRecord {
    RunLocation location;
    qint64 addedMs = 0;
    bool isForgotten = false; ///< Kept, so that looking at its parent folder does not bring it back.
    QString taskLog;          ///< Where its task's output went.
    QString loggingDir;       ///< As this host sees it, when its task named one.
    StartCommand startedWith;
    qint64 taskSeenMs = 0; ///< The start of the last task that was seen writing it.
    qint64 stoppedMs = 0;
    QString stopReason; ///< The kind of finding for which the guard stopped it.

    QString failure; ///< The log's line on why it failed. The next launch often overwrites that log.
    qint64 failedMs = 0;
    QStringList dismissed; ///< The keys of findings.
    QString otherTaskLog;
    QString alias;
    std::optional<int> colour;
    std::optional<ClusterJob> job; ///< As its scheduler last reported it.
    std::optional<State> ending;   ///< Of a remote run, to be shown while its host is out of reach.
    /// The top process of that last task. Unlike a time of day, it stays the same when the clock is set.
    qint64 taskPid = 0;
    qint64 taskTicks = 0;
    int shownRun = 0; ///< The number of the folder's run to which the name, colour and dismissals belong. 0 if unknown.

    [[nodiscard]] bool wasWrittenBy(const Process& top) const;

    void noteTask(const Task& task);
    void noteEnds(const QList<ClusterJob>& ended);
    bool operator==(const RunRecord&) const = default;
};

struct RunCatalog {
    QMap<QString, RunRecord> runs; ///< By RunLocation::path().
    QMap<QString, qint64> folders; ///< Opened folders that are no runs themselves, and since when.

    /// The run's record, added if it is new and listed again if it was forgotten.
    RunRecord& remember(const RunLocation& location);
    /// Remembers the run of a task. That of a job takes the place of the log by which it went before.
    RunRecord& remember(const Task& task);
    /// Gives the runs of these jobs the scheduler's verdict, and lists the log of one that failed unseen.
    void noteEnds(const QList<ClusterJob>& ended);
    /// The folder now stands for the run of that number, of `count`. Lists the others, and leaves what the user has
    /// said of an earlier run with that run.
    void noteRuns(const QString& folder, int newest, int count);
    /// The record of the folder that the process was last tied to. Null if there is none.
    [[nodiscard]] const RunRecord* recordOf(const Process& top) const;
    /// The jobs that were last seen alive.
    [[nodiscard]] QList<ClusterJob> openJobs() const;
    bool operator==(const RunCatalog&) const = default;
};

} // namespace tw
