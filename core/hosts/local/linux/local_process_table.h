#pragma once

#include "hosts/procfs/linux_process_table.h"

namespace tw {

/// This machine's processes, from Linux's /proc.
class LocalProcessTable : public LinuxProcessTable {
public:
    using LinuxProcessTable::LinuxProcessTable;

    [[nodiscard]] QList<qint64> pids() const override;
    [[nodiscard]] std::optional<Process> process(qint64 pid) const override;
    [[nodiscard]] bool hasLoaded(const Process& process, const QStringList& libraries) const override;
    [[nodiscard]] ProcessActivity activityOf(const Process& process) const override;
    [[nodiscard]] ExitWatch watchExit(const ProcessId& id) const override;
    [[nodiscard]] Delivery signal(const ProcessId& id, Signal signal) const override;

private:
    [[nodiscard]] QList<QByteArray> readProcFiles(const QStringList& paths) const override;
    [[nodiscard]] QStringList readLinks(const QStringList& paths) const override;
    [[nodiscard]] QStringList allWrittenFiles() const override;
    [[nodiscard]] User userWithId(qint64 id) const override;
    [[nodiscard]] KernelUnits units() const override;
    [[nodiscard]] std::optional<QString> machineNameOf(qint64 pid) const override;
};

} // namespace tw
