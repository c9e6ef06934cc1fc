#pragma once

#include "hosts/host.h"
#include "model/task.h"

namespace tw {

/// A task that cannot go on by itself.
struct Hang {
    std::optional<int> rank; ///< The rank that is stuck whatever the others do, if there is one.

    bool operator==(const Hang&) const = default;
};

/// The processes of a task that have done no work for a while, by pid.
using IdleProcesses = QMap<qint64, ProcessCounters>;

/// Tells a hang from a pause, and gives nothing where it cannot. It is slow unless the processes' own waits already
/// rule a hang out. docs/reference/hangs.md states the conditions for users.
[[nodiscard]] std::optional<Hang> findHang(const HostPtr& host, const Task& task, const IdleProcesses& idle,
                                           qint64 progressMs);

} // namespace tw
