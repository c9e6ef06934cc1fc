#pragma once

#include "hosts/host.h"
#include "model/task.h"
#include "model/usage.h"

namespace tw {

/// Measures what the tasks of one host use, for one thread at a time. On a remote host a sample takes two round trips,
/// however many tasks there are.
class UsageSampler {
public:
    explicit UsageSampler(HostPtr host) : m_host(std::move(host)) {}

    /// A sample without a step for each task that still has a process. `devices` know their users.
    [[nodiscard]] QMap<ProcessId, UsageSample> sample(const QList<Task>& tasks, const QList<Device>& devices);

private:
    HostPtr m_host;
    QMap<ProcessId, ProcessUsage> m_before;
    std::chrono::milliseconds m_beforeAt{0}; ///< By Clock::now().
};

} // namespace tw
