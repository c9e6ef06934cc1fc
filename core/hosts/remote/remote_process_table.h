#pragma once

#include "hosts/procfs/linux_process_table.h"
#include "hosts/remote/expiring_cache.h"
#include "hosts/remote/shell_connection.h"

namespace tw {

/// The processes of a remote host, from its /proc.
class RemoteProcessTable final : public LinuxProcessTable {
public:
    RemoteProcessTable(const Host& host, ShellConnection& connection)
        : LinuxProcessTable(host), m_connection(connection) {}

    [[nodiscard]] QList<qint64> pids() const override;
    [[nodiscard]] std::optional<Process> process(qint64 pid) const override;
    [[nodiscard]] ProcessDetails inspect(const Process& process) const override;
    [[nodiscard]] Output outputOf(const Process& process, const QList<Process>& everyone) const override;
    [[nodiscard]] QString pathOf(const Process& process, const QString& path) const override;
    [[nodiscard]] bool hasLoaded(const Process& process, const QStringList& libraries) const override;
    [[nodiscard]] ProcessActivity activityOf(const Process& process) const override;
    /// A shell cannot hold on to a process, so the status is gone once the parent has collected it.
    [[nodiscard]] ExitWatch watchExit(const ProcessId& id) const override {
        return [this, id] { return exitOfZombie(id); };
    }
    [[nodiscard]] Delivery signal(const ProcessId& id, Signal signal) const override;

private:
    struct Row {
        QByteArray text; ///< As `processes` in far_side.sh printed it.
        std::optional<Process> process;
    };

    [[nodiscard]] QList<QByteArray> readProcFiles(const QStringList& paths) const override;
    [[nodiscard]] QStringList readLinks(const QStringList& paths) const override;
    [[nodiscard]] QStringList allWrittenFiles() const override;
    [[nodiscard]] User userWithId(qint64 id) const override;
    [[nodiscard]] KernelUnits units() const override { return m_connection.greeting().units; }
    [[nodiscard]] std::optional<QString> machineNameOf(qint64 pid) const override;
    /// Reads the list of processes, and the commands of those that are new or have changed.
    void renew() const;

    ShellConnection& m_connection;
    mutable ExpiringCache<qint64, User> m_users{std::chrono::hours(1)};
    mutable ExpiringCache<std::pair<ProcessId, QString>, ProcessDetails> m_details;
    mutable ExpiringCache<std::pair<ProcessId, QString>, QString> m_translatedPaths;

    mutable std::mutex m_mutex; ///< For all that follows.
    mutable wire::DeltaDecoder m_decoder{"table"};
    mutable QMap<qint64, Row> m_rows;
    mutable Deadline m_expiry;
};

} // namespace tw
