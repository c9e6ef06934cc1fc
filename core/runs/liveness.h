#pragma once

#include "health/pace.h"
#include "sources/run_sources.h"

namespace tw {

/// Tells whether a run with no task in sight is still going, on another node or under an unknown program.
/// A fresh modification time proves nothing, since a copy has one: only the points' own times and new steps count.
class Liveness {
public:
    /// Call after each complete poll.
    void observe(std::optional<qint64> step, bool hasTask, qint64 nowMs);

    /// `localTaskMs` is the start of a task that was seen writing this run here, or 0.
    [[nodiscard]] bool isAdvancing(const Host& host, const RunMetrics& metrics, const std::optional<Pace>& pace,
                                   qint64 localTaskMs, qint64 nowMs);

private:
    std::optional<qint64> m_step;
    bool m_hasObserved = false;
    bool m_hadTask = false;
    bool m_wasWriterAlive = false;
    qint64 m_advancedMs = 0;
    qint64 m_longestWaitMs = 0;
};

} // namespace tw
