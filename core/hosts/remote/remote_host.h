#pragma once

#include "hosts/linux/linux_host.h"
#include "hosts/remote/expiring_cache.h"
#include "hosts/remote/stat_cache.h"

namespace tw {

/// A Linux machine or a container, read through a shell there.
class RemoteHost : public LinuxHost {
public:
    /// See ShellConnection. Nothing is started before the first call that needs it.
    explicit RemoteHost(const HostSpec& place, const QString& askpassProgram = {})
        : m_connection(place, askpassProgram), m_statCache(m_connection) {}

    [[nodiscard]] QString name() const override { return m_connection.place().name(); }
    [[nodiscard]] std::optional<Outage> outage() const override { return m_connection.outage(); }
    [[nodiscard]] qint64 clockOffsetMs() const override { return m_connection.clockOffsetMs(); }
    void reconnect() const override { m_connection.reconnect(); }
    void close() const override { m_connection.close(); }
    [[nodiscard]] std::optional<Outage> reach() const override { return m_connection.reach(); }
    [[nodiscard]] ShellConnection::Traffic traffic() const { return m_connection.traffic(); }

    [[nodiscard]] QString homeFolder() const override { return m_connection.greeting().home; }
    [[nodiscard]] QString machineName() const override { return m_connection.greeting().machineName; }
    [[nodiscard]] User currentUser() const override { return m_connection.greeting().user; }

    Result<QList<FileInfo>> list(const QString& folder) const override { return listAll({folder}).first(); }
    [[nodiscard]] QList<Result<QList<FileInfo>>> listAll(const QStringList& folders) const override {
        return m_statCache.listAll(folders);
    }
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override {
        return m_statCache.statAll(paths);
    }
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    Result<QList<QByteArray>> readSpans(const QString& path, const QList<Span>& spans) const override;
    Result<QList<qint64>> countLinesByBlock(const QString& path, const Span& span, qint64 block) const override;
    [[nodiscard]] bool mayHold(const QString& path, const Span& span, const QByteArray& regex) const override;
    [[nodiscard]] std::optional<FoundLines> findLines(const QString& path, const Span& span,
                                                      const QByteArrayList& texts) const override;
    [[nodiscard]] QString canonical(const QString& path) const override;
    [[nodiscard]] QStringList canonicalEntries(const QStringList& paths) const override;
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& path) const override;

    [[nodiscard]] QList<qint64> pids() const override;
    [[nodiscard]] std::optional<Process> process(qint64 pid) const override;
    [[nodiscard]] ProcessDetails inspect(const Process& process) const override;
    [[nodiscard]] QString pathOf(const Process& process, const QString& path) const override;
    [[nodiscard]] Delivery signal(const ProcessId& id, Signal signal) const override;

    [[nodiscard]] CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const override;
    [[nodiscard]] QFunctionPointer driverFunction(const QString&, const char*) const override { return nullptr; }

    [[nodiscard]] QList<QByteArray> readProcFiles(const QStringList& paths) const override;
    [[nodiscard]] QStringList readLinks(const QStringList& paths) const override;

private:
    static constexpr std::chrono::seconds kWhile{10};

    struct Row {
        QByteArray text; ///< As the far side's `processes` gave it.
        std::optional<Process> process;
    };

    [[nodiscard]] User userWithId(qint64 id) const override;
    [[nodiscard]] KernelUnits units() const override;
    [[nodiscard]] std::optional<QString> machineNameOf(qint64 pid) const override;
    [[nodiscard]] wire::Reply ask(const QByteArray& request) const { return m_connection.ask({request}).first(); }
    /// Reads the list of processes, and the commands of those that are new or have changed.
    void renewProcesses() const;

    mutable ShellConnection m_connection;
    mutable StatCache m_statCache;
    mutable ExpiringCache<QString, QString> m_realPaths;
    mutable ExpiringCache<QString, std::optional<qint64>> m_freeBytes;
    mutable ExpiringCache<qint64, User> m_users;
    mutable ExpiringCache<std::pair<ProcessId, QString>, ProcessDetails> m_details;
    mutable ExpiringCache<std::pair<ProcessId, QString>, QString> m_jobsPaths;

    mutable std::mutex m_processMutex;
    mutable wire::DeltaDecoder m_processMirror{"table"};
    mutable std::map<qint64, Row> m_processes;
    mutable QDeadlineTimer m_processTrustEnd{0};
};

} // namespace tw
