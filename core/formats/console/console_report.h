#pragma once

#include "formats/console/bar.h"
#include "formats/console/copyable_points.h"
#include "model/console_figures.h"
#include "model/launch.h"

namespace tw {

/// Puts the figures of a console log at their steps, and splits them into launches.
class ConsoleReport : public ConsoleFigures {
public:
    /// True if it is the training's own bar.
    bool readBar(const Bar& bar, bool isNested);

    void add(qint64 step, std::string_view tag, double value, double seconds) override;
    void addDict(const Fields& fields, std::optional<qint64> step) override;
    void beginLaunch(std::optional<qint64> firstIteration) override;
    /// Ends the current launch in any case.
    void endLaunch();

    /// True once a profile has read a training loss, or a dict, in the current launch.
    [[nodiscard]] bool hasLoss() const { return m_current.hasLoss; }
    /// True once the current launch has printed the Trainer's closing record.
    [[nodiscard]] bool hasEnded() const { return m_current.hasEnded; }
    /// Takes the last outermost bar with no name for the training's, unless that is known already.
    void takeUndecidedBar();
    /// The count of the last bar that may yet prove to be the training's.
    [[nodiscard]] std::optional<double> undecidedCount() const {
        return m_otherBar ? std::optional(m_otherBar->done) : std::nullopt;
    }
    /// Launches that have ended since this was last called, the oldest first.
    [[nodiscard]] QList<Launch> takeEnded() { return std::exchange(m_ended, {}); }

    /// Off in the log of a trainer that announces its launches. Steps that go back there may be another job's.
    bool findsLaunchesBySteps = true;

private:
    struct Dict {
        std::vector<std::pair<std::string, double>> values;
        bool isTraining = false;
        bool isClosing = false;
        bool operator==(const Dict&) const = default;
    };

    /// What is known of the current launch, beside the public members.
    struct Current {
        CopyablePoints points;
        std::vector<Dict> waiting; ///< For the next drawing of the bar, which tells their step.
        Dict lastDict;             ///< Since the bar moved.
        qint64 placedStep = 0;     ///< Of the last training dict.
        qint64 loggingInterval = 0;
        std::optional<qint64> lastStep;
        std::optional<qint64> stepBeforeLast;
        std::optional<double> epoch;
        std::optional<qint64> startStep;
        bool hasGuessedSteps = false;
        bool hasLoss = false;
        bool hasEnded = false;
    };

    [[nodiscard]] bool startsAnotherTraining(std::optional<double> epoch) const;
    /// `drawnAfter` is the bar's step in the drawing that follows the dicts.
    void placeWaiting(std::optional<qint64> drawnAfter);
    [[nodiscard]] qint64 stepOfLoneDict(bool isTraining, std::optional<qint64> drawnAfter) const;
    /// W&B's copy of a log may keep only the bar's first drawing, so that the dicts are merely numbered. Once training
    /// has ended, their number and the bar's total tell the interval between them.
    void spreadOverAllSteps();
    /// Sets m_dict, and returns the dict's epoch.
    std::optional<double> readDict(const Fields& fields);
    void addValues(qint64 step, const Dict& dict);
    void takeTrainingBar(const Bar& bar);

    Current m_current;
    Dict m_dict; ///< The latest. It is kept so that the next one can use its memory.
    QList<Launch> m_ended;
    /// The last outermost bar with no name, while it is not known to be the training's.
    std::optional<Bar> m_otherBar;
    BarProgress m_barProgress;
};

} // namespace tw
