#pragma once

#include "clusters/job.h"
#include "health/log_evidence.h"
#include "trainers/trainer.h"

namespace tw {

enum class State : quint8 { Queued, Starting, Running, Stalled, Finished, Failed, Stopped, Ended, Unreachable };

/// As in the JSON output: `running`.
[[nodiscard]] QString stateName(State state);
/// In the current language: `Running`.
[[nodiscard]] QString stateText(State state);
[[nodiscard]] inline bool isLive(State state) {
    return state == State::Starting || state == State::Running || state == State::Stalled;
}

/// False for a run that waits, or is out of reach.
[[nodiscard]] inline bool isOver(State state) {
    return !isLive(state) && state != State::Queued && state != State::Unreachable;
}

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
    bool isShortOfTotal = false; ///< Its total is known, and it has not reached that.
    bool savesOnSignal = false;  ///< On SIGTERM it saves, and leaves its loop as if it had finished.
    LastSave lastSave = LastSave::Unknown;
    bool isLogOwn = false;      ///< No later job can have written it.
    bool hasSummary = false;    ///< The trainer wrote its summary, which it also does after an exception.
    std::optional<qint64> step; ///< Of the metrics.

    Attempt attempt;
    OwnRecord record;
    bool isBeating = false;        ///< That record's heartbeat is fresh.
    std::optional<ClusterJob> job; ///< That ran its latest launch.
};

struct Verdict {
    enum Basis : quint8 {
        Task,
        Advancing,
        HeldOpen,
        OutOfSight,
        Completion,
        LeftEarly,
        Unsaved,
        StoppedHere,
        Log,
        EarlierLog,
        Record,
        Heartbeat,
        Interrupted,
        LastStep,
        Scheduler,
        NoWriterFound,
        Nothing
    };

    State state = State::Ended;
    Basis basis = Nothing;
    QString evidence =
        {}; ///< For Log, EarlierLog and Record. For StoppedHere, the kind of finding that set the guard off.
    qint64 line = 0;
    std::optional<ClusterJob> job = {}; ///< For Scheduler.

    /// True if it can change with time alone, while no file does.
    [[nodiscard]] bool mayLapse() const {
        return basis == Advancing || basis == HeldOpen || basis == OutOfSight || basis == Heartbeat;
    }
    bool operator==(const Verdict&) const = default;
};

[[nodiscard]] Verdict judge(const Evidence& evidence);
/// A plain-text sentence for the verdicts that need one, else empty.
[[nodiscard]] QString explain(const Verdict& verdict);

} // namespace tw
