#pragma once

#include "discovery/run_finder.h"
#include "model/run_catalog.h"

#include <QSet>

namespace tw {

/// What a run's files cannot tell.
struct RunContext {
    enum Depth : quint8 {
        Summary, ///< Enough for a list: long files are sampled, and a run that is over gives its memory back.
        Full,
    };

    RunRecord record;
    std::optional<Task> task;
    Depth depth = Full;
    std::optional<double> stallSeconds;
    QStringList descendants = {}; ///< Runs that resume from this one, and need its points.

    /// The pids of the tasks that are tied to folders. A change of these alone is no reason to read a run again.
    QSet<qint64> tiedPids = {};

    bool operator==(const RunContext& other) const {
        return std::tie(record, task, depth, stallSeconds, descendants) ==
               std::tie(other.record, other.task, other.depth, other.stallSeconds, other.descendants);
    }
};

/// For RunContext::tiedPids.
[[nodiscard]] inline QSet<qint64> tiedPidsOf(const QList<Task>& tasks) {
    QSet<qint64> pids;
    for (const Task& task : tasks) {
        for (const Process& process : task.runDir.isEmpty() || task.sharesRunDir ? QList<Process>() : task.processes)
            pids += process.id.pid;
    }
    return pids;
}

} // namespace tw
