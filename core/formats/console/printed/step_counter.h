#pragma once

#include "formats/console/printed/line_scanner.h"

#include <deque>

namespace tw::printed {

/// Turns the counters of one kind of line into steps that only rise. A counter that starts again in each epoch is
/// counted on.
class StepCounter {
public:
    /// What one line says of its place in the training. It need not say anything.
    struct Reading {
        std::optional<Count> count = {};
        FigureName::Kind kind = FigureName::Batch;
        std::optional<Count> epoch = {};
        bool hasEpochOfHeading = false;
        std::optional<qint64> stepOfContext = {}; ///< For a line with no counter: a heading's step, or a bar's.
        double value = 0;                         ///< Of the leading figure.
        bool isLoss = false;
        bool followsFailure = false; ///< The log has shown an error or a stop, and no progress since.
    };

    enum Move : quint8 {
        Advanced,
        Stayed,    ///< The same place as the last line's.
        Lagged,    ///< Another rank's line for a step that has just been passed.
        Restarted, ///< Another training has begun. The counter is left as it was.
    };

    Move take(const Reading& reading);
    /// A shortcut for a reading that differs from the last only in a higher count.
    void countOnTo(qint64 count);
    /// Keeps only what has been learnt about how the script counts.
    void beginLaunch();

    /// True if its epoch and count lie beyond the last line's.
    [[nodiscard]] bool isAhead(const Reading& reading) const;
    [[nodiscard]] qint64 step() const { return m_now.step; }
    /// The steps between the last two lines.
    [[nodiscard]] qint64 gap() const { return m_now.gap; }
    [[nodiscard]] std::optional<qint64> total() const;
    /// The last line's. It is empty before the first line.
    [[nodiscard]] Reading last() const { return m_now.last.value_or(Reading()); }

private:
    using Place = std::pair<qint64, qint64>; ///< The epoch and the count.

    [[nodiscard]] bool countsWithinEpochs(const Reading& reading) const;
    [[nodiscard]] bool beginsNextPass(const Reading& reading) const;
    /// True if the loss is nearer to the launch's first than to its last.
    [[nodiscard]] bool hasFreshLoss(const Reading& reading) const;
    [[nodiscard]] double lengthOfPass() const;
    Move takeCounted(const Reading& reading, const Count& count);
    Move takeUncounted(const Reading& reading);
    void advanceTo(double step, const Reading& reading);

    struct Progress {
        std::optional<Reading> last;
        std::deque<Place> recent;
        qint64 step = 0;
        qint64 gap = 0;
        double offset = 0; ///< The steps of the earlier epochs.
        qint64 firstCount = 0;
        double firstValue = 0;
        bool hasRepeats = false;
        bool isNumbered = false; ///< Its lines are merely counted.
    };

    Progress m_now;
    std::optional<bool> m_restartsEachEpoch; ///< Known once the epoch has changed.
    qint64 m_firstEpoch = 1;                 ///< 0 or 1
};

} // namespace tw::printed
