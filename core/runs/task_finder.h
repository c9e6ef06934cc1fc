#pragma once

#include "runs/task.h"

#include <map>

namespace tw {

/// Lists a host's tasks, each tied to its run and log. Use it from one thread at a time.
class TaskFinder {
public:
    explicit TaskFinder(HostPtr host) : m_host(std::move(host)) {}

    /// Newest first. A task keeps a run that its pid proved, so later scans read no folders for it.
    [[nodiscard]] QList<Task> scan();

private:
    HostPtr m_host;
    std::map<ProcessId, QString> m_provenRuns;
};

} // namespace tw
