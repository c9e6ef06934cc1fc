#include "discovery/exit_watcher.h"

#include "base/clock.h"
#include "hosts/tmux.h"

namespace tw {
namespace {

ExitWatch watchExitOf(const Host& host, const Task& task) {
    return [askSystem = host.processes()->watchExit(task.id), askTmux = watchPaneExit(host, task.processes.first())] {
        const std::optional<ProcessExit> exit = askSystem();
        return exit ? exit : askTmux();
    };
}

} // namespace

void ExitWatcher::update(const Host& host, const QList<Task>& tasks) {
    /// Each watch takes a file descriptor.
    constexpr qsizetype kMostWatched = 200;
    /// A process loses its command line, and so its place in the list, before it has freed its memory and has a status.
    constexpr std::chrono::seconds kLongestExit(60);
    const auto now = Clock::now();
    auto before = std::exchange(m_watches, {});
    for (const Task& task : tasks) {
        if (auto known = before.extract(task.id))
            m_watches.insert(std::move(known));
        else if (task.isOwn && std::ssize(m_watches) < kMostWatched)
            m_watches[task.id] = {task.processes.first(), watchExitOf(host, task)};
        else
            continue;
        // A kernel lives on after its training, and how it ends later says nothing about that.
        m_watches[task.id].until = task.isKernel ? now : now + kLongestExit;
    }
    for (const auto& [id, watch] : before) {
        if (const std::optional<ProcessExit> exit = watch.askExit())
            m_exits += TaskExit{watch.top, *exit, host.nowMs()};
        else if (now < watch.until && std::ssize(m_watches) < kMostWatched)
            m_watches[id] = watch;
    }
    m_exits = m_exits.last(qMin(m_exits.size(), kMostWatched));
}

} // namespace tw
