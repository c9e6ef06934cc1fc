#pragma once

#include "hosts/host.h"

namespace tw {

/// What the figures in /proc are counted in.
struct KernelUnits {
    qint64 ticksPerSecond = 100;
    qint64 pageBytes = 4096;
};

/// What can be learnt of processes from Linux's /proc, wherever that is read.
class LinuxHost : public Host, public ProcessTable, public CommandRunner {
public:
    [[nodiscard]] const ProcessTable* processes() const final { return this; }
    [[nodiscard]] const CommandRunner* commands() const final { return this; }

    [[nodiscard]] ProcessDetails inspect(const Process& process) const override;
    [[nodiscard]] Output outputOf(const Process& process, const QList<Process>& everyone) const override;
    [[nodiscard]] QString pathOf(const Process& process, const QString& path) const override;
    [[nodiscard]] bool isLasting(const QString& path) const override { return !path.startsWith("/proc/"_L1); }
    [[nodiscard]] std::optional<ProcessUsage> usage(const ProcessId& id) const override;
    [[nodiscard]] std::optional<HostMemory> memory() const override;

    /// Empty for one that cannot be read.
    [[nodiscard]] virtual QList<QByteArray> readProcFiles(const QStringList& paths) const = 0;
    /// Empty for a path that is no link.
    [[nodiscard]] virtual QStringList readLinks(const QStringList& paths) const = 0;

protected:
    [[nodiscard]] virtual User userWithId(qint64 id) const = 0;
    [[nodiscard]] virtual KernelUnits units() const = 0;
    /// The name of the machine in a process's own namespace, if it can be asked.
    [[nodiscard]] virtual std::optional<QString> machineNameOf(qint64 pid) const = 0;
};

} // namespace tw
