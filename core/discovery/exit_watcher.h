#pragma once

#include "hosts/host.h"
#include "model/run_catalog.h"

#include <chrono>
#include <map>

namespace tw {

/// Learns the exit status of the user's tasks, on a host that tells it. Use it from one thread.
class ExitWatcher {
public:
    /// Begins to watch the new tasks, and asks how those ended that are no longer listed.
    void update(const Host& host, const QList<Task>& tasks);
    /// The latest ones, oldest first.
    [[nodiscard]] const QList<TaskExit>& exits() const { return m_exits; }

private:
    struct Watch {
        Process top;
        ExitWatch askExit;
        std::chrono::milliseconds until = {}; ///< When to stop asking, if the task is no longer listed.
    };

    std::map<ProcessId, Watch> m_watches;
    QList<TaskExit> m_exits;
};

} // namespace tw
