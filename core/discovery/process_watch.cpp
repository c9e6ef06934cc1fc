#include "discovery/process_watch.h"

namespace tw {

QList<Process> ProcessWatch::look(const Host& host, const QSet<qint64>& watched) {
    constexpr qint64 kMayStillExecMs = 5000;
    const qint64 nowMs = host.nowMs();
    ++m_looks;
    auto before = std::exchange(m_known, {});
    QSet<qint64> changed;
    QSet<qint64> notReread;
    const auto reread = [&](qint64 pid, std::optional<Process>& known) {
        if (const std::optional<Process> old = std::exchange(known, host.processes()->process(pid));
            old && old != known)
            changed += pid;
    };
    for (const qint64 pid : host.processes() ? host.processes()->pids() : QList<qint64>()) {
        auto node = before.extract(pid);
        const bool isNew = node.empty();
        std::optional<Process>& known = isNew ? m_known[pid] : m_known.insert(std::move(node)).position->second;
        // Windows soon gives a pid to another process.
        if (isNew || host.processes()->isWindows() || watched.contains(pid) || isTurnOf(pid) ||
            (known && nowMs - known->startedMs < kMayStillExecMs))
            reread(pid, known);
        else
            notReread += pid;
    }
    for (const auto& [pid, gone] : before)
        changed += pid;
    while (!changed.isEmpty()) {
        const QSet<qint64> parents = std::exchange(changed, {});
        for (auto& [pid, known] : m_known) {
            if (known && parents.contains(known->parent) && notReread.remove(pid))
                reread(pid, known);
        }
    }
    QList<Process> everyone;
    for (const auto& [pid, known] : m_known) {
        if (known)
            everyone += *known;
    }
    return everyone;
}

} // namespace tw
