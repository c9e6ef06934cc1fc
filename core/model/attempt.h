#pragma once

#include "model/cause.h"
#include "model/phase.h"

namespace tw {

/// What the console says of one launch.
struct Attempt {
    /// In rising precedence: a later sign replaces an earlier one only if it ranks higher.
    enum Ending : quint8 {
        Open,
        Failed,
        Stopped,
        Killed,   ///< From outside: a time limit, the kernel, a closed terminal. The signals that follow are no stop.
        Finished, ///< Training is over. What follows is judged in state.cpp.
    };

    /// A signal or a scheduler's line that asked the job to end.
    struct Interruption {
        Ending ending = Stopped;
        Cause cause; ///< Its signature is null for a stop by someone.
    };

    qint64 serial = 0; ///< Counts the launches of one log.
    QString command;   ///< As the trainer echoed it, unquoted, with secrets masked.
    QString outputDir; ///< As the job called it.
    Ending ending = Open;
    QString evidence; ///< The line behind the ending, with secrets masked.
    qint64 evidenceLine = 0;
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    std::optional<double> secondsPerStep;

    QString file; ///< The log that has the ending.
    Cause cause;  ///< After a good end, an error that came too late to matter.
    /// A trainer that saves on SIGTERM makes a few more steps, and then ends as if it had finished.
    std::optional<Interruption> interruption;
    std::optional<qint64> startStep;

    bool diedTraining = false; ///< The traceback goes through the Trainer's training loop.
    bool diedSaving = false;   ///< The traceback goes through code that saves a model.
    qint64 skippedRows = 0;
    qint64 overflowsAtFloor = 0; ///< Of fp16, with the loss scale at 1.
    bool isClosed = false;       ///< The trainer's own program has ended, and not only its training.
    bool endsWithBar = false;
    Phase phase;
    qint64 phaseSeconds = 0;       ///< That its bar shows.
    bool endsWithProgress = false; ///< The last thing printed shows that the work goes on.

    /// True if it says nothing of any launch.
    [[nodiscard]] bool isBlank() const { return command.isEmpty() && outputDir.isEmpty() && ending == Open && !step; }
};

} // namespace tw
