#pragma once

#include "runs/curves/joined_run.h"
#include "runs/run_context.h"

namespace tw {

/// One of a folder's runs, as read from its files and its console, with what is known of its processes.
struct RunData : JoinedRun {
    int number = 1; ///< Among the folder's runs, from 1 for the oldest. 0 if the one that was asked for is not there.
    int count = 1;
    bool isNewest = true; ///< Opening the folder without a number opens this run.
    /// When it began and when the next run did, by the clock of the file system. 0 if unknown.
    qint64 beganMs = 0;
    qint64 nextBeganMs = 0;

    /// The context's task and record, without what they know of the folder's other runs.
    std::optional<Task> task;
    RunRecord record;

    ReportedStatus reported;
    bool hasLog = false;
    bool isLogOwn = false;    ///< No later job can have written the end of the log.
    bool endsLog = false;     ///< Its launch is the last one in the log.
    qint64 progressLogMs = 0; ///< When the log that shows the progress was last written.
    qint64 launchedMs = 0;    ///< When its current launch wrote its settings or began its event file, or 0.

    const Trainer* trainer = nullptr;
    RunPlan plan;
    StartCommand startedWith;     ///< As its task showed it, now or earlier, or else as its log echoed it.
    QVariantMap settings;         ///< From all sources, with secrets masked.
    QVariantMap settingsAndFlags; ///< With the flags for the settings that are not stored.
};

/// Picks the run that the context asks for among those of the folder, and joins its sources.
[[nodiscard]] RunData selectRun(const RunContext& context, const QString& machineName, const RunFolder& folder,
                                const FileContents& files, const LogContents& log, Joiner& joiner);

} // namespace tw
