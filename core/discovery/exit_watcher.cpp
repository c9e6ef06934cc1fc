#include "discovery/exit_watcher.h"

namespace tw {

void ExitWatcher::update(const Host& host, const QList<Task>& tasks) {
    /// Each watch takes a file descriptor.
    constexpr qsizetype kMostWatched = 200;
    auto before = std::exchange(m_watches, {});
    for (const Task& task : tasks) {
        if (auto watch = before.extract(task.id))
            m_watches.insert(std::move(watch));
        else if (task.isOwn && std::ssize(m_watches) < kMostWatched)
            m_watches[task.id] = {task.processes.first(), host.processes()->watchExit(task.id)};
    }
    for (const auto& [id, watch] : before) {
        if (const std::optional<ProcessExit> exit = watch.second())
            m_exits += TaskExit{watch.first, *exit, host.nowMs()};
    }
    m_exits = m_exits.last(qMin(m_exits.size(), kMostWatched));
}

} // namespace tw
