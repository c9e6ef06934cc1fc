#pragma once

#include "health/cause.h"
#include "health/phase.h"
#include "logs/bar_progress.h"
#include "logs/log_folder.h"

#include <QString>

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

/// Follows a log for the signs in resources/log_signs.json and resources/failures.json. Several launches may have been
/// appended to one file.
class LogEvidence : public LogListener {
public:
    void onText(const FoundRow& row) override;
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override;

    /// A bar or a line of another trainer reports this step.
    void onStep(qint64 step);
    void onClosingRecord() { m_hasLeftLoop = true; }

    /// Each sign and each signature holds one of these.
    [[nodiscard]] static QByteArrayList texts();

    /// The figures show that another launch has begun.
    void beginLaunch();

    [[nodiscard]] const Attempt& current() const { return m_attempt; }
    /// Launches that have ended since this was last called, the oldest first.
    [[nodiscard]] QList<Attempt> takeEnded() { return std::exchange(m_ended, {}); }

private:
    void onSign(const QString& meaning, std::string_view text, std::string_view rest, qint64 line);
    void onTraceback(std::string_view text, qint64 line);
    void onError(const Signature& signature, std::string_view text, qint64 line);
    [[nodiscard]] bool closesTraceback(std::string_view text);
    void noteFrame(std::string_view text, qint64 line);
    /// The traceback at this line belongs to a training that began after the last one had finished.
    void failNextLaunch(std::string_view text, qint64 line);
    void noteStep();
    void conclude(Attempt::Ending ending, std::string_view text, qint64 line);
    void forgive();
    /// Another launch has begun in a log that does not announce them.
    void startOver();
    void enter(const Phase& phase, qint64 seconds = 0);

    /// What is known of the errors since training last went on.
    struct Wreck {
        CauseFinder causes;
        bool awaitsException = false;
        bool followsFrame = false;
        bool followsFileLine = false;
        bool hasLauncherEnded = false;
        bool isNextChained = false;
        int openTracebacks = 0; ///< Those that no "this row is skipped" has answered.
    };

    Attempt m_attempt;
    QList<Attempt> m_ended;
    BarProgress m_barProgress;
    Wreck m_wreck;
    bool m_isHarmless = false; ///< Up to the end of the next traceback.
    int m_stepsSinceEnding = 0;
    qint64 m_lastStep = 0;
    std::optional<double> m_trainingsTotal; ///< Of the last nameless bar before training ended.
    std::optional<Bar> m_barAfterEnd;       ///< A nameless one that began later: an evaluation's or a new training's.
    double m_namelessDone = 0;
    int m_namelessMoves = 0; ///< Since the ending.
    bool m_hasTrained = false;
    bool m_hasStepped = false;
    bool m_hasLeftLoop = false;
};

} // namespace tw
