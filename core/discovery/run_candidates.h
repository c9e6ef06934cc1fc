#pragma once

#include "discovery/reasons.h"
#include "hosts/host.h"
#include "model/task.h"

namespace tw {

/// What is known of a job when looking for its run. Paths are the host's.
struct RunQuery {
    Task task;
    QList<qint64> ownPids; ///< As the job sees them, which is how they appear in file names.
    MachineName machineName;
    bool lacksWriter = false; ///< The rank that writes the events is dead, or on another node.
    QString outputDir;
    QString defaultOutputRoot; ///< Used when there is no outputDir.
    bool addsVersion = false;  ///< The trainer makes a new folder for each run, inside the output folder.
    Reasons reasons;
};

/// The folders that may be a job's run, by the strength of the evidence.
struct RunCandidates {
    QStringList byPid;              ///< They hold an event file with the pid of one of the job's processes.
    QStringList byLog;              ///< The job's log names them.
    QStringList byArguments;        ///< The job's flags name them, or they are new and store settings like its flags.
    QStringList byEarlierTie;       ///< The job was tied to them before.
    QStringList ownEventFiles = {}; ///< The event files that put the folders into byPid.
    qint64 pid = 0;                 ///< Of the job's top process, under which the reasons are filed.
};

[[nodiscard]] RunCandidates findRunCandidates(const Host& host, const RunQuery& query);

/// One folder a job, or an empty string where the evidence does not single one out. A folder is given twice only if
/// each job has event files of its own there. Weaker evidence only chooses among the folders that stronger evidence
/// allows.
[[nodiscard]] QStringList assignRuns(const QList<RunCandidates>& jobs, const Reasons& reasons = {});

} // namespace tw
