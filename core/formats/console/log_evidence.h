#pragma once

#include "formats/console/bar.h"
#include "formats/console/cause_finder.h"
#include "formats/console/log_signs.h"
#include "formats/console/progress_collapser.h"
#include "model/console_launch.h"
#include "model/phase.h"

#include <QString>

namespace tw {

/// Follows a log for the signs of the trainers' profiles and the signatures in resources/failures.json. Several
/// launches may have been appended to one file.
class LogEvidence : public LogListener {
public:
    /// The function in a traceback that shows that the job died while training.
    static constexpr auto kTrainingLoop = "_inner_training_loop";

    explicit LogEvidence(const LogSigns& signs) : m_signs(&signs) {}

    void onText(const FoundRow& row) override;
    void onBar(const FoundRow& row, const Bar& bar, bool isNested) override;

    /// A bar or a line of another trainer reports this step.
    void onStep(qint64 step);
    void onClosingRecord() { m_hasLeftLoop = true; }

    /// The figures show that another launch has begun.
    void beginLaunch();

    [[nodiscard]] const ConsoleLaunch& current() const { return m_attempt; }
    /// Launches that have ended since this was last called, the oldest first.
    [[nodiscard]] QList<ConsoleLaunch> takeEnded() { return std::exchange(m_ended, {}); }

private:
    void onSign(const QString& meaning, std::string_view text, std::string_view rest, qint64 line);
    void onTraceback(std::string_view text, qint64 line);
    void onError(const Signature& signature, std::string_view text, qint64 line);
    [[nodiscard]] bool closesTraceback(std::string_view text);
    void noteFrame(std::string_view text, qint64 line);
    /// The traceback at this line belongs to a training that began after the last one had finished.
    void failNextLaunch(std::string_view text, qint64 line);
    void noteStep();
    void conclude(ConsoleLaunch::Ending ending, std::string_view text, qint64 line);
    /// The job has gone on, so an error or a stop signal did not end it.
    void clearEnding();
    /// Another launch has begun in a log that does not announce them.
    void startOver();
    void enter(const Phase& phase, qint64 seconds = 0);

    /// What is known of the errors since training last went on.
    struct RecentErrors {
        CauseFinder causes;
        bool awaitsException = false;
        bool followsFrame = false;
        bool followsFileLine = false;
        bool hasLauncherEnded = false;
        bool isNextChained = false;
        int openTracebacks = 0; ///< Those that no "this row is skipped" has answered.
    };

    const LogSigns* m_signs;
    ConsoleLaunch m_attempt;
    QList<ConsoleLaunch> m_ended;
    BarProgress m_barProgress;
    RecentErrors m_errors;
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
