#pragma once

#include "analysis/curve_rules.h"
#include "analysis/forecasts/memory_forecast.h"
#include "model/run_snapshot.h"
#include "runs/run_data.h"
#include "runs/state/hang_watch.h"

namespace tw {

/// Gives one run's snapshots their findings and their phase, and calls a live one stalled.
class RunHealth {
public:
    /// All else in the snapshot must be set. `userStallSeconds` replaces the limit on silence that the pace would give.
    void judge(RunDetail& run, const RunData& data, std::optional<double> userStallSeconds, qint64 nowMs);
    /// Looks at the task's processes and memory when that is due. True if the run must be judged again although its
    /// files have not changed, as when it has become stalled by time alone.
    [[nodiscard]] bool poll(const HostPtr& host, qint64 nowMs);

private:
    void notePhase(RunDetail& run, const RunData& data, qint64 nowMs);
    [[nodiscard]] std::optional<Finding> stall(RunDetail& run, const RunData& data,
                                               std::optional<double> userStallSeconds, qint64 nowMs);
    void addForecasts(const RunDetail& run, Findings& findings);

    CurveRules m_curves;
    HangWatch m_hangs;
    MemoryForecast m_memory;
    std::optional<ProcessId> m_trainingProcess; ///< Whose memory is read. Set only while the run makes steps.
    ProcessId m_task;
    std::optional<qint64> m_step;
    qint64 m_movedMs = 0;
    qint64 m_dueMs = 0;
    Phase m_phase;
    qint64 m_phaseSinceMs = 0;
};

} // namespace tw
