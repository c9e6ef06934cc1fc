#pragma once

#include "base/process.h"
#include "model/process_counters.h"

// Parsers for what Linux's /proc shows of a process's waits and limits.
namespace tw::proc {

/// From the contents of /proc/PID/stat, wchan and io. Nothing unless they are of a living process with that start time.
[[nodiscard]] std::optional<ProcessCounters> parseCounters(const QByteArray& stat, const QByteArray& wchan,
                                                           const QByteArray& io, quint64 startTicks,
                                                           qint64 ticksPerSecond);

/// A shell script that takes a pid. It lists descriptors, and opens none of them.
[[nodiscard]] QString wakeSourcesScript();
/// From that script's output. Nothing if any part of it could not be read.
[[nodiscard]] std::optional<WakeSources> parseWakeSources(const QByteArray& output);

/// The control groups that may limit a process's memory.
struct MemoryGroups {
    bool isVersion1 = false;
    QStringList folders; ///< The outermost first.
};

/// From /proc/PID/cgroup.
[[nodiscard]] MemoryGroups parseMemoryGroups(const QByteArray& cgroup);

} // namespace tw::proc
