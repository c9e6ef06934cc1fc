#pragma once

#include "runs/state/hang_evidence.h"

namespace tw {

/// Looks at the processes of a task that has fallen silent, to call it hung before silence alone would. It costs
/// nothing while the task makes progress.
class HangWatch {
public:
    struct Silence {
        Task task;
        qint64 progressMs = 0; ///< When it began.
        qint64 earliestMs = 0; ///< Until then it is an ordinary pause, whatever the processes do.
        qint64 latestMs = 0;   ///< From then on the task is stalled anyway, so the watch ends.
    };

    /// Nothing means that the task is not to be watched. Progress makes the watch start afresh.
    void setSilence(const std::optional<Silence>& silence);
    /// Looks at the processes if that is due. True if hang() has changed.
    [[nodiscard]] bool poll(const HostPtr& host, qint64 nowMs);
    [[nodiscard]] const std::optional<Hang>& hang() const { return m_hang; }

private:
    struct Seen {
        ProcessCounters counters;
        qint64 idleSinceMs = 0;
        int idleLooks = 0;
    };

    [[nodiscard]] IdleProcesses lookAtProcesses(const Host& host, const Task& task, qint64 nowMs);

    std::optional<Silence> m_silence;
    QMap<ProcessId, Seen> m_seen;
    qint64 m_lookedMs = 0;
    qint64 m_searchedMs = 0;
    QList<qint64> m_searchedPids; ///< The processes that were idle then.
    std::optional<Hang> m_hang;
};

} // namespace tw
