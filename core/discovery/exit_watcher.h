#pragma once

#include "hosts/host.h"
#include "model/run_catalog.h"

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
    std::map<ProcessId, std::pair<Process, ExitWatch>> m_watches;
    QList<TaskExit> m_exits;
};

} // namespace tw
