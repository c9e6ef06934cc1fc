#pragma once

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
    bool addsVersion = false;
};

/// The folders that may be a job's run, by the strength of the evidence.
struct RunCandidates {
    QStringList byPid;              ///< They hold an event file that one of its processes named.
    QStringList byLog;              ///< Its log names them.
    QStringList byArguments;        ///< They are new, and their stored settings agree with its flags.
    QStringList byMemory;           ///< It was tied to them before.
    QStringList ownEventFiles = {}; ///< Behind byPid.
};

[[nodiscard]] RunCandidates gatherClues(const Host& host, const RunQuery& query);

/// One folder a job, or an empty string where the evidence does not single one out. A folder is given twice only if
/// each job has event files of its own there. Weaker evidence only chooses among the folders that stronger evidence
/// allows.
[[nodiscard]] QStringList assignRuns(const QList<RunCandidates>& jobs);

} // namespace tw
