#pragma once

#include "hosts/host.h"
#include "hosts/local/windows/written_files.h"
#include "platform/windows/process_list.h"

#include <mutex>

namespace tw {

/// This machine's processes, on Windows. A process whose parent has ended has the parent 0.
///
/// `py.exe`, the `python.exe` of a virtual environment and pip's `NAME.exe` are shims: each starts the real Python with
/// its own command, and waits. Some then leave their working folder and close their output. So inspect() and outputOf()
/// answer for the Python behind a shim.
class LocalProcessTable : public ProcessTable {
public:
    /// `host` owns the table.
    explicit LocalProcessTable(const Host& host) : m_host(host) {}

    [[nodiscard]] bool isWindows() const override { return true; }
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
    /// Only those of Python, of PowerShell and of `tee`.
    [[nodiscard]] QSet<QString> filesOpenForWriting(std::chrono::seconds mostAge) const override;
    [[nodiscard]] Delivery signal(const ProcessId& id, Signal signal) const override;
    [[nodiscard]] bool interrupt(const QList<Process>& job) const override;
    [[nodiscard]] std::optional<bool> handlesPoliteSignal(const ProcessId& /*id*/) const override { return {}; }
    [[nodiscard]] std::optional<bool> handlesInterrupt(const ProcessId& /*id*/) const override { return {}; }
    [[nodiscard]] QList<std::optional<ProcessUsage>> usageOfAll(const QList<ProcessId>& ids) const override;
    /// Windows does not tell what a thread waits for.
    [[nodiscard]] QList<std::optional<ProcessCounters>> countersOf(const QList<ProcessId>& ids) const override;
    [[nodiscard]] std::optional<WakeSources> wakeSourcesOf(const ProcessId& /*id*/) const override { return {}; }
    [[nodiscard]] std::optional<HostMemory> memory() const override;
    [[nodiscard]] std::optional<HostMemory> memoryFor(const ProcessId& id) const override;

private:
    using Listing = std::shared_ptr<const platform::ProcessList>;

    [[nodiscard]] Listing listing(std::chrono::milliseconds mostAge) const;
    /// The process itself, unless it is a shim.
    [[nodiscard]] Process behindShims(Process process) const;
    [[nodiscard]] Output fileBehindPipe(const Process& job, const QList<Process>& everyone) const;

    const Host& m_host;
    mutable WrittenFiles m_writtenFiles;
    mutable std::mutex m_cacheMutex; ///< For all that follows.
    mutable Listing m_listing;
    mutable std::chrono::steady_clock::time_point m_listingTime;
    mutable std::map<ProcessId, Process> m_described; ///< A process keeps its command line and its user.
    mutable QSet<QString> m_openFiles;
    mutable std::optional<std::chrono::milliseconds> m_openFilesTime; ///< By Clock::now().
};

} // namespace tw
