#pragma once

#include "model/console_launch.h"
#include "model/run_status.h"

namespace tw {

/// What is known of the processes of a run that has no task.
enum class Life : quint8 {
    Gone,          ///< Its process is known to have ended, or it has been silent for hours.
    NoWriterFound, ///< It lies on a local disk, and no process here looks like its writer.
    OutOfSight,    ///< It may run on another machine, or as a process that is not known as a task.
    HeldOpen,      ///< A process has its log open for writing.
    Advancing,
};

/// What is known of the save at the last step.
enum class LastSave : quint8 { Unknown, Whole, Unfinished };

/// All that is known of how a run's latest launch has fared.
struct Evidence {
    bool hasTask = false;
    bool hasSteps = false;
    Life life = Life::Gone;
    bool wasStoppedHere = false; ///< Trainwatch stopped it, and it has logged nothing since.
    QString stopReason;
    bool isComplete = false; ///< Its metrics end with the trainer's record of a completed training.
    bool isAtLastStep = false;
    bool isAtLastReport = false; ///< It shows its steps only in lines, and the next would come after its last step.
    bool isShortOfTotal = false; ///< Its total is known, and it has not reached that.
    bool isFarFromTotal = false; ///< By more steps than pass between two of its points.
    bool savesOnSignal = false;  ///< On SIGTERM it saves, and leaves its loop as if it had finished.
    LastSave lastSave = LastSave::Unknown;
    bool isLogOwn = false;      ///< No later job can have written it.
    bool hasSummary = false;    ///< The trainer wrote its summary, which it also does after an exception.
    std::optional<qint64> step; ///< Of the metrics.

    ConsoleLaunch attempt;
    ReportedStatus record;
    bool isBeating = false;          ///< That record's heartbeat is fresh.
    std::optional<ProcessExit> exit; ///< Of the top process of its latest launch.
    std::optional<ClusterJob> job;   ///< That ran its latest launch.
};

[[nodiscard]] RunStatus judge(const Evidence& evidence);
/// A plain-text sentence for the statuses that need one, else empty.
[[nodiscard]] QString explain(const RunStatus& status);

} // namespace tw
