#pragma once

#include "hosts/host.h"

#include <mutex>

namespace tw {

/// This Mac's processes. macOS tells neither how many bytes a process has written nor what its threads wait for.
class LocalProcessTable : public ProcessTable {
public:
    /// `host` owns the table.
    explicit LocalProcessTable(const Host& host) : m_host(host) {}

    [[nodiscard]] QList<qint64> pids() const override;
    [[nodiscard]] std::optional<Process> process(qint64 pid) const override;
    [[nodiscard]] ProcessDetails inspect(const Process& process) const override;
    [[nodiscard]] bool hasLoaded(const Process& process, const QStringList& libraries) const override;
    [[nodiscard]] ProcessActivity activityOf(const Process& process) const override;
    [[nodiscard]] ExitWatch watchExit(const ProcessId& id) const override;
    [[nodiscard]] Output outputOf(const Process& process, const QList<Process>& everyone) const override;
    [[nodiscard]] std::optional<TerminalUse> terminalOf(const ProcessId& id) const override;
    [[nodiscard]] QString pathOf(const Process& process, const QString& path) const override;
    [[nodiscard]] bool isLasting(const QString& /*path*/) const override { return true; }
    [[nodiscard]] QSet<QString> filesOpenForWriting(std::chrono::seconds mostAge) const override;
    [[nodiscard]] Delivery signal(const ProcessId& id, Signal signal) const override;
    [[nodiscard]] std::optional<bool> handlesPoliteSignal(const ProcessId& id) const override;
    [[nodiscard]] std::optional<bool> handlesInterrupt(const ProcessId& id) const override;
    [[nodiscard]] QList<std::optional<ProcessUsage>> usageOfAll(const QList<ProcessId>& ids) const override;
    [[nodiscard]] QList<std::optional<ProcessCounters>> countersOf(const QList<ProcessId>& ids) const override;
    [[nodiscard]] std::optional<WakeSources> wakeSourcesOf(const ProcessId& /*id*/) const override { return {}; }
    [[nodiscard]] std::optional<HostMemory> memory() const override;
    [[nodiscard]] std::optional<HostMemory> memoryFor(const ProcessId& id) const override;

private:
    const Host& m_host;
    mutable std::mutex m_openFilesMutex;
    mutable QSet<QString> m_openFiles;
    mutable std::optional<std::chrono::milliseconds> m_openFilesTime; ///< By Clock::now().
};

} // namespace tw
