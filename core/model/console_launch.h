#pragma once

#include "model/cause.h"
#include "model/phase.h"

namespace tw {

/// What the console log says about one launch.
struct ConsoleLaunch {
    /// How the launch ended, in rising precedence: a later sign replaces an earlier one only if it ranks higher.
    enum Ending : quint8 {
        Open,
        Failed,
        Stopped,
        Killed,   ///< By a time limit, the kernel or a closed terminal. Signals after that do not mean Stopped.
        Finished, ///< Training is over. Later errors are judged in state.cpp.
    };

    /// A signal or a scheduler's line that asked the job to end.
    struct Interruption {
        Ending ending = Stopped;
        Cause cause; ///< Its signature is null if a person stopped the job.
    };

    /// A line of no known trainer that suggests a good end. No step and no error came between the last step and it.
    struct Closing {
        QString text; ///< With secrets masked.
        qint64 line = 0;
        bool isExplicit = false; ///< It says that the training succeeded, and not merely that the program is over.
    };

    qint64 serial = 0; ///< The number of this launch within its log.
    QString command;   ///< As the trainer echoed it, unquoted, with secrets masked.
    QString outputDir; ///< The path as the job printed it.
    Ending ending = Open;
    QString evidence; ///< The line that shows the ending, with secrets masked.
    qint64 evidenceLine = 0;
    std::optional<qint64> step;
    std::optional<qint64> maxSteps;
    std::optional<double> secondsPerStep;

    QString file; ///< The log file that contains the ending.
    Cause cause;  ///< If the launch finished, this is an error that came too late to matter.
    /// A trainer that saves on SIGTERM makes a few more steps, and then ends as if it had finished.
    std::optional<Interruption> interruption;
    std::optional<Closing> closing;
    Cause failedUpload; ///< Since the last step. Its line is 0 if none was reported.
    Cause threadError;  ///< Likewise, the exception that ended a thread in the user's code.
    std::optional<qint64> startStep;

    bool diedTraining = false; ///< The traceback goes through the Trainer's training loop.
    bool diedSaving = false;   ///< The traceback goes through code that saves a model.
    qint64 skippedRows = 0;
    qint64 overflowsAtFloor = 0; ///< fp16 overflows while the loss scale was already 1.
    bool isClosed = false;       ///< The trainer's whole program has ended, not only its training.
    bool endsWithBar = false;
    Phase phase;
    qint64 phaseSeconds = 0;       ///< The elapsed time that the phase's progress bar shows.
    bool endsWithProgress = false; ///< The last output shows that the job is still working.

    /// True if the log says nothing about any launch.
    [[nodiscard]] bool isBlank() const { return command.isEmpty() && outputDir.isEmpty() && ending == Open && !step; }
};

} // namespace tw
