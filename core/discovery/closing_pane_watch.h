#pragma once

#include "hosts/host.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace tw {

/// A pane that tmux made for a job closes with it, and takes its traceback along. This notices when such a job's Python
/// begins to exit, and captures the pane in the moment that is left. It has a thread of its own, and does nothing for a
/// remote host, where asking so often would cost too much.
class ClosingPaneWatch {
public:
    explicit ClosingPaneWatch(HostPtr host) : m_host(std::move(host)) {}

    /// Replaces the jobs that are watched.
    void watch(const QList<ProcessId>& jobs, const QList<Process>& everyone);

private:
    void run(const std::stop_token& stop);

    HostPtr m_host;
    std::mutex m_mutex; ///< For the two lists.
    QList<ProcessId> m_jobs;
    QList<Process> m_everyone;
    std::condition_variable_any m_changed;
    std::jthread m_thread; ///< Last, so that it is joined before the rest is destroyed.
};

} // namespace tw
