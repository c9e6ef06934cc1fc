#include "discovery/closing_pane_watch.h"

#include "discovery/pane_copying.h"

#include <map>
#include <system_error>

namespace tw {

void ClosingPaneWatch::watch(const QList<ProcessId>& jobs, const QList<Process>& everyone) {
    if (m_host->isRemote())
        return;
    const std::scoped_lock lock(m_mutex);
    m_jobs = jobs;
    m_everyone = jobs.isEmpty() ? QList<Process>() : everyone;
    m_changed.notify_one();
    if (jobs.isEmpty() || m_thread.joinable())
        return;
    try {
        m_thread = std::jthread([this](const std::stop_token& stop) { run(stop); });
    } catch (const std::system_error& error) {
        qCDebug(discoveryLog) << "no thread to watch closing panes:" << error.what();
    }
}

void ClosingPaneWatch::run(const std::stop_token& stop) {
    // Freeing PyTorch takes a few tenths of a second at the least.
    constexpr std::chrono::milliseconds kPause(100);
    // Python prints its traceback before it gives up the handler. A program that never had one costs only these.
    constexpr int kLastCaptures = 3;
    std::map<ProcessId, int> captures;
    std::unique_lock lock(m_mutex);
    while (m_changed.wait(lock, stop, [this] { return !m_jobs.isEmpty(); }) && !stop.stop_requested()) {
        const QList<ProcessId> jobs = m_jobs;
        const QList<Process> everyone = m_everyone;
        lock.unlock();
        std::erase_if(captures, [&](const auto& each) { return !jobs.contains(each.first); });
        for (const ProcessId& job : jobs) {
            if (m_host->processes()->handlesInterrupt(job).value_or(true)) {
                captures.erase(job);
            } else if (captures[job] < kLastCaptures) {
                ++captures[job];
                updatePaneCopyNow(*m_host, job, everyone);
            }
        }
        lock.lock();
        m_changed.wait_for(lock, stop, kPause, [] { return false; });
    }
}

} // namespace tw
