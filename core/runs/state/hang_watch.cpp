#include "runs/state/hang_watch.h"

#include "base/lists.h"

namespace tw {
namespace {

constexpr qint64 kHangLookPauseMs = 10'000;
constexpr qint64 kLeastIdleMs = 60'000;
/// So that a clock that jumps, as after a laptop's sleep, is no evidence.
constexpr int kLeastIdleLooks = 4;
/// Of one core. The watchdogs of a hung PyTorch rank use about 0.3%.
constexpr double kIdleCpuShare = 0.02;

} // namespace

void HangWatch::setSilence(const std::optional<Silence>& silence) {
    if (!silence || !m_silence || silence->progressMs != m_silence->progressMs ||
        silence->task.id != m_silence->task.id)
        *this = {};
    m_silence = silence;
}

IdleProcesses HangWatch::lookAtProcesses(const Host& host, const Task& task, qint64 nowMs) {
    const double seconds = double(nowMs - std::exchange(m_lookedMs, nowMs)) / 1000;
    const QList<ProcessId> ids = mapped(task.processes, &Process::id);
    const QMap<ProcessId, Seen> before = std::exchange(m_seen, {});
    IdleProcesses idle;
    for (qsizetype index = 0; const std::optional<ProcessCounters>& counters : host.processes()->countersOf(ids)) {
        const ProcessId& id = ids[index++];
        if (!counters)
            continue;
        const Seen last = before.value(id);
        const bool isIdle = counters->transferredBytes &&
                            counters->transferredBytes == last.counters.transferredBytes &&
                            counters->cpuSeconds - last.counters.cpuSeconds <= kIdleCpuShare * seconds;
        const Seen seen = isIdle ? Seen{*counters, last.idleSinceMs, last.idleLooks + 1} : Seen{*counters, nowMs, 0};
        m_seen.insert(id, seen);
        if (nowMs - seen.idleSinceMs >= kLeastIdleMs && seen.idleLooks >= kLeastIdleLooks)
            idle.insert(id.pid, *counters);
    }
    return idle;
}

bool HangWatch::poll(const HostPtr& host, qint64 nowMs) {
    if (!m_silence || !host->processes() || nowMs < m_silence->earliestMs - kLeastIdleMs ||
        nowMs >= m_silence->latestMs || nowMs - m_lookedMs < kHangLookPauseMs)
        return false;
    const Silence silence = *m_silence;
    const IdleProcesses idle = lookAtProcesses(*host, silence.task, nowMs);
    if (idle.keys() == m_searchedPids && (m_hang || nowMs - m_searchedMs < kLeastIdleMs))
        return false;
    m_searchedPids = idle.keys();
    m_searchedMs = nowMs;
    const std::optional<Hang> found = findHang(host, silence.task, idle, silence.progressMs);
    return std::exchange(m_hang, found) != found;
}

} // namespace tw
