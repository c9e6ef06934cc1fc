#include "runs/liveness.h"

#include "events/event_name.h"

namespace tw {
namespace {

/// Covers an evaluation, a save, and a writer that flushes only every two minutes.
constexpr qint64 kLeastPatienceMs = 5LL * 60 * 1000;
constexpr qint64 kWaitsOfPatience = 3;
/// A task opens its event file once its model has loaded.
constexpr qint64 kLongestStartMs = 3LL * 3600 * 1000;

} // namespace

void Liveness::observe(std::optional<qint64> step, bool hasTask, qint64 nowMs) {
    if (hasTask || m_hadTask) {
        m_advancedMs = 0;
    } else if (m_hasObserved && step > m_step) {
        m_longestWaitMs = m_advancedMs == 0 ? 0 : qMax(m_longestWaitMs, qMin(nowMs - m_advancedMs, kLongestStartMs));
        m_advancedMs = nowMs;
    }
    m_step = step;
    m_hadTask = hasTask;
    m_hasObserved = true;
}

bool Liveness::isAdvancing(const Host& host, const RunMetrics& metrics, const std::optional<Pace>& pace,
                           qint64 localTaskMs, qint64 nowMs) {
    const qint64 usualWaitMs =
        qMax(m_longestWaitMs, pace ? qint64(qMin(pace->longestWaitSeconds * 1000, double(kLongestStartMs))) : 0);
    const qint64 patienceMs = qMax(kLeastPatienceMs, kWaitsOfPatience * usualWaitMs);
    bool isFresh = qAbs(nowMs - metrics.newestPointMs) < patienceMs;

    const auto writer = parseEventName(metrics.newestEventFile);
    if (writer && writer->pid && writer->isFrom(host.machineName())) {
        const auto process = isFresh ? host.process(*writer->pid) : std::nullopt;
        const bool isAlive = process && process->startedMs <= (writer->seconds + 2) * 1000;
        if (std::exchange(m_wasWriterAlive, isAlive) && !isAlive)
            m_advancedMs = 0;
        isFresh = isAlive;
    } else if (localTaskMs > 0 && metrics.newestLaunchMs - localTaskMs < kLongestStartMs) {
        isFresh = false; // Its writer was a task in a container here, and that is gone.
    }
    return isFresh || nowMs - m_advancedMs < patienceMs;
}

} // namespace tw
