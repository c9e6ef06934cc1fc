#pragma once

#include "analysis/curve_rules.h"
#include "model/run_snapshot.h"
#include "runs/merged_run_data.h"

namespace tw {

struct HealthSigns {
    const MergedRunData& merged;
    const ConsoleLaunch& attempt;
    const QVariantMap& settings;

    std::optional<double> stallSeconds; ///< The user's limit on silence, instead of one derived from the pace.

    qint64 nowMs = 0;
};

/// Gives one run's snapshots their findings and their phase, and calls a live one stalled.
class RunHealth {
public:
    /// All else in the snapshot must be set.
    void judge(RunDetail& run, const HealthSigns& signs);
    /// True if the run has become stalled since it was judged, by time alone.
    [[nodiscard]] bool isDue(qint64 nowMs) const { return m_dueMs > 0 && nowMs >= m_dueMs; }

private:
    void notePhase(RunDetail& run, const HealthSigns& signs);
    [[nodiscard]] std::optional<Finding> stall(const RunDetail& run, const HealthSigns& signs);

    CurveRules m_curves;
    std::optional<qint64> m_step;
    qint64 m_movedMs = 0;
    qint64 m_dueMs = 0;
    Phase m_phase;
    qint64 m_phaseSinceMs = 0;
};

} // namespace tw
