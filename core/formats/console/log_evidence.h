#pragma once

#include "formats/console/bar.h"
#include "formats/console/failures/cause_finder.h"
#include "formats/console/failures/last_words.h"
#include "formats/console/failures/launch_opening.h"
#include "formats/console/failures/traceback_reader.h"
#include "formats/console/failures/training_plan.h"
#include "formats/console/log_signs.h"
#include "formats/console/progress_collapser.h"
#include "model/console_launch.h"
#include "model/phase.h"

#include <QString>

#include <set>

namespace tw {

/// Follows a log for the signs of the trainers' profiles and the signatures in resources/failures.json. Several
/// launches may have been appended to one file.
class LogEvidence : public LogListener {
public:
    /// The function in a traceback that shows that the job died while training.
    static constexpr auto kTrainingLoop = "_inner_training_loop";

    explicit LogEvidence(const LogSigns& signs) : m_signs(&signs) {}

    void onText(const FoundRow& row) override { onText(row, true); }
    /// `mayHoldWords` is false if the text is known to hold none of LogSigns::words().
    void onText(const FoundRow& row, bool mayHoldWords);
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override;

    /// A bar or a line of another trainer reports this step.
    void onStep(qint64 step, const FoundRow& row);
    /// The launch has printed the Trainer's closing record, in this row or before.
    void onClosingRecord(const FoundRow& row);

    /// The figures show that another launch has begun.
    void beginLaunch();

    [[nodiscard]] const ConsoleLaunch& current() const { return m_attempt; }
    [[nodiscard]] bool hasEndedLaunches() const { return !m_ended.isEmpty(); }
    /// Launches that have ended since this was last called, the oldest first.
    [[nodiscard]] QList<ConsoleLaunch> takeEnded() { return std::exchange(m_ended, {}); }

private:
    /// Of phrases, and of places that have raised an exception.
    static constexpr size_t kMostRemembered = 64;

    void onSign(const QString& meaning, std::string_view text, std::string_view rest, qint64 line);
    void onLastWords(const LastWords& words, std::string_view text, qint64 line);
    [[nodiscard]] bool hasSaidItSucceeded() const { return m_attempt.closing && m_attempt.closing->isExplicit; }
    /// A full bar closes the launch, until another bar moves or a line reports a step.
    void noteFullness(const FoundRow& row, const Bar& bar);
    void onStop(std::string_view text, qint64 line);

    // These are in log_errors.cpp.
    /// False if the line is part of no traceback.
    bool readTraceback(std::string_view text, qint64 line);
    void onTraceback(const Traceback& traceback, std::string_view text, qint64 line);
    void onFrames(std::string_view calls, std::string_view text, qint64 line);
    void onException(const Traceback& traceback, std::string_view text, qint64 line);
    /// For a line outside any traceback. False if it reports no error.
    bool readError(std::string_view text, qint64 line, const LogSign* sign);
    void onError(const LoggedError& error);
    void noteFailedUpload(std::string_view text, qint64 line);
    void noteThreadError(const Traceback& traceback, std::string_view text, qint64 line);
    /// The last traceback has proved harmless.
    void dismissTraceback();
    /// Begins a new launch if the last one is over and there have been signs of another. Call it when that one dies.
    void takeSignsOfRelaunch();
    /// True if the launch has ended for certain, so that what starts up now is another.
    [[nodiscard]] bool isOver() const;

    /// The traceback at this line belongs to a training that began after the last one had finished.
    void failNextLaunch(std::string_view text, qint64 line);
    void noteStep(const FoundRow& row);
    void conclude(ConsoleLaunch::Ending ending, std::string_view text, qint64 line);
    /// The job has gone on, so an error or a stop signal did not end it.
    void clearEnding();
    /// Another launch has begun in a log that does not announce them.
    void startOver();
    void enter(const Phase& phase, qint64 seconds = 0);

    /// What is known of the errors since training last went on.
    struct RecentErrors {
        CauseFinder causes;
        bool hasLauncherEnded = false;
        /// `conda run` prints all that the job wrote to standard output after all that it wrote to standard error.
        bool isOutputReplayed = false;
        std::set<std::string> caughtPlaces; ///< The type and the innermost frame of each caught exception.
        int repeatedOpeningLines = 0;       ///< Since the last caught error.
        int openTracebacks = 0;             ///< Those that no "this row is skipped" has answered.
    };

    const LogSigns* m_signs;
    ConsoleLaunch m_attempt;
    QList<ConsoleLaunch> m_ended;
    BarProgress m_barProgress;
    RecentErrors m_errors;
    TracebackReader m_tracebacks;
    std::set<std::string> m_survivedPlaces; ///< Those of caught exceptions that steps have followed.
    LaunchOpening m_opening;
    int m_signsOfRelaunch = 0;
    TrainingPlan m_plan;
    Cause m_endingRanks;                    ///< A launcher's line. It shows a stop if no error and no step follows.
    std::set<std::string> m_closingPhrases; ///< Since the last step.
    std::set<std::string> m_routinePhrases; ///< They sounded like an end, but steps followed them.
    int m_stepsSinceClosing = 0;
    int m_stepsSinceEnding = 0;
    qint64 m_lastStep = 0;
    std::optional<double> m_trainingsTotal; ///< Of the last nameless bar before training ended.
    std::optional<Bar> m_barAfterEnd;       ///< A nameless one that began later: an evaluation's or a new training's.
    double m_namelessDone = 0;
    double m_anyBarDone = -1;
    int m_barMoves = 0; ///< Since the ending.
    bool m_hasTrained = false;
    bool m_hasStepped = false;
    bool m_hasLeftLoop = false;
};

} // namespace tw
