#pragma once

#include "hosts/host.h"

#include <map>

// The programs that print to a job's pane beside the job.
namespace tw {

/// By pid, the bytes that each has written so far, to the terminal or elsewhere.
using OtherWriters = std::map<qint64, qint64>;

struct PaneSharers {
    OtherWriters writers;
    bool hasRivalScript = false; ///< The job's own script runs another Python program, whose lines may be the same.
};

/// Looks among the descendants of the pane's process `panePid`. The job's pipeline and its ancestors do not count.
[[nodiscard]] PaneSharers sharersOfPane(const Host& host, const ProcessId& job, qint64 panePid, const QString& terminal,
                                        const QList<Process>& everyone);

/// True if any of them has written more, or has ended.
[[nodiscard]] bool haveWrittenSince(const Host& host, const OtherWriters& before);

} // namespace tw
