#pragma once

#include "base/process.h"
#include "model/job.h"

namespace tw {

enum class State : quint8 { Queued, Starting, Running, Stalled, Finished, Failed, Stopped, Ended, Unreachable };

/// As in the JSON output: `running`.
[[nodiscard]] QString stateName(State state);

/// In the current language: `Running`.
[[nodiscard]] QString stateText(State state);

[[nodiscard]] inline bool isLive(State state) {
    return state == State::Starting || state == State::Running || state == State::Stalled;
}

/// False for a run that is live, queued or unreachable.
[[nodiscard]] inline bool isOver(State state) {
    return !isLive(state) && state != State::Queued && state != State::Unreachable;
}

struct RunStatus {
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
        Closing,
        Scheduler,
        Exit,
        NoWriterFound,
        Nothing
    };

    State state = State::Ended;
    Basis basis = Nothing;
    /// For Log, Closing, EarlierLog and Record. For StoppedHere, the kind of finding that triggered the guard.
    QString evidence = {};
    qint64 line = 0;
    std::optional<ClusterJob> job = {}; ///< For Scheduler.
    ProcessExit exit = {};              ///< For Exit.

    /// True if the status can change just because time passes, with no change to any file.
    [[nodiscard]] bool mayChangeWithTime() const {
        return basis == Advancing || basis == HeldOpen || basis == OutOfSight || basis == Heartbeat;
    }
    bool operator==(const RunStatus&) const = default;
};

/// The status that some trainers and loggers record.
struct ReportedStatus {
    enum Status : quint8 { None, Queued, Running, Completed, Failed, Interrupted };

    Status status = None;
    qint64 heartbeatMs = 0;
    QString cause;            ///< Of a failure, with secrets masked.
    QString fileName;         ///< Of the record: absolute, or in the run's folder.
    bool yieldsToLog = false; ///< A logger knows only an exit code, so the log and the metrics explain an end better.
};

} // namespace tw
