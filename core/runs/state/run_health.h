#pragma once

#include "analysis/curve_rules.h"
#include "model/run_snapshot.h"
#include "runs/run_data.h"

namespace tw {

/// Gives one run's snapshots their findings and their phase, and calls a live one stalled.
class RunHealth {
public:
    /// All else in the snapshot must be set. `userStallSeconds` replaces the limit on silence that the pace would give.
    void judge(RunDetail& run, const RunData& data, std::optional<double> userStallSeconds, qint64 nowMs);
    /// True if the run has become stalled since it was judged, by time alone.
    [[nodiscard]] bool isDue(qint64 nowMs) const { return m_dueMs > 0 && nowMs >= m_dueMs; }

private:
    void notePhase(RunDetail& run, const RunData& data, qint64 nowMs);
    [[nodiscard]] std::optional<Finding> stall(const RunDetail& run, const RunData& data,
                                               std::optional<double> userStallSeconds, qint64 nowMs);

    CurveRules m_curves;
    std::optional<qint64> m_step;
    qint64 m_movedMs = 0;
    qint64 m_dueMs = 0;
    Phase m_phase;
    qint64 m_phaseSinceMs = 0;
};

} // namespace tw
