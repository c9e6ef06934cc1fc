#pragma once

#include "base/process.h"
#include "model/machine_sample.h"
#include "model/process_counters.h"

#include <QSet>

#include <chrono>
#include <functional>

namespace tw {

/// Tells how one process ended. Gives nothing while the process lives, and where the system does not say.
using ExitWatch = std::function<std::optional<ProcessExit>()>;

/// How a process stands to its terminal.
struct TerminalUse {
    QStringList outputs; ///< Where its standard output and error lead, such as `/dev/pts/4`.
    qint64 group = 0;    ///< The pid of its process group's leader. A shell makes one group for each command.
    bool isInForeground = false;
};

/// The processes of one host. Every call may block, and may come from any thread.
class ProcessTable {
public:
    ProcessTable() = default;
    virtual ~ProcessTable() = default;
    Q_DISABLE_COPY_MOVE(ProcessTable)

    /// Never blocks.
    [[nodiscard]] virtual bool isWindows() const { return false; }
    /// Far cheaper than reading the processes.
    [[nodiscard]] virtual QList<qint64> pids() const = 0;
    /// Nothing for a zombie or a kernel thread.
    [[nodiscard]] virtual std::optional<Process> process(qint64 pid) const = 0;
    [[nodiscard]] virtual ProcessDetails inspect(const Process& process) const = 0;
    /// True if the path of a library that the process has loaded holds one of the texts.
    [[nodiscard]] virtual bool hasLoaded(const Process& process, const QStringList& libraries) const = 0;
    [[nodiscard]] virtual ProcessActivity activityOf(const Process& process) const = 0;
    /// Call it while the process lives, and only for the user's own. The watch must not outlive this table.
    [[nodiscard]] virtual ExitWatch watchExit(const ProcessId& id) const = 0;
    /// The regular file that the process's output reaches, directly or through `tee`.
    [[nodiscard]] virtual Output outputOf(const Process& process, const QList<Process>& everyone) const = 0;
    /// Never from a cache, and without opening the terminal. Nothing once the process has gone.
    [[nodiscard]] virtual std::optional<TerminalUse> terminalOf(const ProcessId& id) const = 0;
    /// Translates a path of the process, which may be in a container, into the host's. The path need not exist yet.
    [[nodiscard]] virtual QString pathOf(const Process& process, const QString& path) const = 0;
    /// False for a path from pathOf() that is valid only while its process lives.
    [[nodiscard]] virtual bool isLasting(const QString& path) const = 0;
    /// The paths that any process has open for writing. That is slow to find, so the answer may be `mostAge` old.
    [[nodiscard]] virtual QSet<QString> filesOpenForWriting(std::chrono::seconds mostAge) const = 0;
    /// Signals the process only if the pid still has that start time.
    [[nodiscard]] virtual Delivery signal(const ProcessId& id, Signal signal) const = 0;
    /// Windows has no polite signal, only Ctrl-C, which reaches every process on a console. This sends it to a job,
    /// whose top process comes first, if that disturbs no other program. False if nothing was sent.
    [[nodiscard]] virtual bool interrupt(const QList<Process>& /*job*/) const { return false; }
    /// True if the process has a handler for the polite signal. Nothing if that cannot be read.
    [[nodiscard]] virtual std::optional<bool> handlesPoliteSignal(const ProcessId& id) const = 0;
    /// The same for Ctrl-C. Python gives its handler up as it exits, before it frees its modules.
    [[nodiscard]] virtual std::optional<bool> handlesInterrupt(const ProcessId& id) const = 0;
    /// Nothing once the process has gone.
    [[nodiscard]] std::optional<ProcessUsage> usage(const ProcessId& id) const { return usageOfAll({id}).first(); }
    // One result for each process, and nothing for one that has gone. One round trip on a remote host.
    [[nodiscard]] virtual QList<std::optional<ProcessUsage>> usageOfAll(const QList<ProcessId>& ids) const = 0;
    [[nodiscard]] virtual QList<std::optional<ProcessCounters>> countersOf(const QList<ProcessId>& ids) const = 0;
    /// Slow. Nothing if they cannot all be read.
    [[nodiscard]] virtual std::optional<WakeSources> wakeSourcesOf(const ProcessId& id) const = 0;

    [[nodiscard]] virtual std::optional<HostMemory> memory() const = 0;
    /// Within the tightest limit that applies to the process, such as its container's or its Slurm job's.
    [[nodiscard]] virtual std::optional<HostMemory> memoryFor(const ProcessId& id) const = 0;
    [[nodiscard]] QList<Process> all() const {
        QList<Process> found;
        for (const qint64 pid : pids()) {
            if (auto living = process(pid))
                found += std::move(*living);
        }
        return found;
    }
};

} // namespace tw
