#pragma once

#include "hosts/host.h"
#include "hosts/procfs/proc_text.h"

#include <mutex>

namespace tw {

/// What can be learnt of processes from Linux's /proc. Subclasses say how that is read: here, or through a shell.
class LinuxProcessTable : public ProcessTable {
public:
    /// `host` owns the table.
    explicit LinuxProcessTable(const Host& host) : m_host(host) {}

    [[nodiscard]] ProcessDetails inspect(const Process& process) const override;
    [[nodiscard]] Output outputOf(const Process& process, const QList<Process>& everyone) const override;
    [[nodiscard]] std::optional<TerminalUse> terminalOf(const ProcessId& id) const override;
    [[nodiscard]] QString pathOf(const Process& process, const QString& path) const override;
    [[nodiscard]] bool isLasting(const QString& path) const override { return !path.startsWith("/proc/"_L1); }
    [[nodiscard]] QSet<QString> filesOpenForWriting(std::chrono::seconds mostAge) const override;
    [[nodiscard]] std::optional<bool> handlesPoliteSignal(const ProcessId& id) const override;
    [[nodiscard]] std::optional<bool> handlesInterrupt(const ProcessId& id) const override;
    [[nodiscard]] QList<std::optional<ProcessUsage>> usageOfAll(const QList<ProcessId>& ids) const override;
    [[nodiscard]] QList<std::optional<ProcessCounters>> countersOf(const QList<ProcessId>& ids) const override;
    [[nodiscard]] std::optional<WakeSources> wakeSourcesOf(const ProcessId& id) const override;
    [[nodiscard]] std::optional<HostMemory> memory() const override;
    [[nodiscard]] std::optional<HostMemory> memoryFor(const ProcessId& id) const override;

protected:
    [[nodiscard]] const Host& host() const { return m_host; }

    /// Nothing unless the process has ended, and its parent has not collected it yet.
    [[nodiscard]] std::optional<ProcessExit> exitOfZombie(const ProcessId& id) const;

    /// Gives an empty text for a file that cannot be read.
    [[nodiscard]] virtual QList<QByteArray> readProcFiles(const QStringList& paths) const = 0;
    /// Gives an empty target for a path that is not a link.
    [[nodiscard]] virtual QStringList readLinks(const QStringList& paths) const = 0;
    /// The files that any process has open for writing.
    [[nodiscard]] virtual QStringList allWrittenFiles() const = 0;
    [[nodiscard]] virtual User userWithId(qint64 id) const = 0;
    [[nodiscard]] virtual KernelUnits units() const = 0;
    /// The name of the machine in a process's own namespace, if it can be asked.
    [[nodiscard]] virtual std::optional<QString> machineNameOf(qint64 pid) const = 0;

private:
    [[nodiscard]] std::optional<bool> handlesSignal(const ProcessId& id, int number) const;
    [[nodiscard]] QString readLinkInside(qint64 pid, const QString& name) const;
    [[nodiscard]] QString resolveInside(const QString& root, const QString& path) const;

    const Host& m_host;
    mutable std::mutex m_openFilesMutex;
    mutable QSet<QString> m_openFiles;
    mutable std::optional<std::chrono::milliseconds> m_openFilesTime; ///< By Clock::now().
};

} // namespace tw
