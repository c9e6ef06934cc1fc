#include "discovery/pane_writers.h"

#include "base/paths.h"

#include <QHash>
#include <QSet>

namespace tw {

PaneSharers sharersOfPane(const Host& host, const ProcessId& job, qint64 panePid, const QString& terminal,
                          const QList<Process>& everyone) {
    QMultiHash<qint64, const Process*> children;
    QHash<qint64, qint64> parents;
    for (const Process& process : everyone) {
        children.insert(process.parent, &process);
        parents.insert(process.id.pid, process.parent);
    }
    QSet<qint64> ancestors;
    for (qint64 pid = parents.value(job.pid); pid > 0 && !ancestors.contains(pid); pid = parents.value(pid))
        ancestors += pid;
    const ProcessTable& table = *host.processes();
    PaneSharers sharers;
    for (QList<qint64> waiting{panePid}; !waiting.isEmpty();) {
        const qint64 parent = waiting.takeFirst();
        for (const Process* child : parent == job.pid ? QList<const Process*>() : children.values(parent)) {
            const qint64 pid = child->id.pid;
            waiting += pid;
            const auto use = pid == job.pid || ancestors.contains(pid) ? std::nullopt : table.terminalOf(child->id);
            if (!use || use->group == job.pid || !use->outputs.contains(terminal))
                continue;
            sharers.writers[pid] = table.activityOf(*child).writtenBytes.value_or(-1);
            sharers.hasRivalScript |=
                use->isInForeground && !child->isFork && baseName(child->argv.value(0)).startsWith("python"_L1);
        }
        children.remove(parent); // A reused pid can make a process look like its own ancestor.
    }
    return sharers;
}

bool haveWrittenSince(const Host& host, const OtherWriters& before) {
    return std::ranges::any_of(before, [&](const auto& writer) {
        return host.processes()->activityOf({.id = {writer.first}}).writtenBytes != writer.second;
    });
}

} // namespace tw
