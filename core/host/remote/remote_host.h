#pragma once

#include "host/linux_host.h"
#include "host/remote/recent.h"
#include "host/remote/survey.h"

namespace tw {

/// A Linux machine or a container, read through a shell there.
class RemoteHost : public LinuxHost {
public:
    /// See Link. Nothing is started before the first call that needs it.
    explicit RemoteHost(const Place& place, const QString& asker = {}) : m_link(place, asker), m_survey(m_link) {}

    [[nodiscard]] QString place() const override { return m_link.place().name(); }
    [[nodiscard]] std::optional<Outage> outage() const override { return m_link.outage(); }
    [[nodiscard]] qint64 clockOffsetMs() const override { return m_link.clockOffsetMs(); }
    void reconnect() const override { m_link.reconnect(); }
    void close() const override { m_link.close(); }
    [[nodiscard]] std::optional<Outage> reach() const override { return m_link.reach(); }
    [[nodiscard]] Link::Traffic traffic() const { return m_link.traffic(); }

    [[nodiscard]] QString homeFolder() const override { return m_link.greeting().home; }
    [[nodiscard]] QString machineName() const override { return m_link.greeting().machineName; }
    [[nodiscard]] User currentUser() const override { return m_link.greeting().user; }

    Result<QList<FileInfo>> list(const QString& folder) const override { return listAll({folder}).first(); }
    [[nodiscard]] QList<Result<QList<FileInfo>>> listAll(const QStringList& folders) const override {
        return m_survey.listAll(folders);
    }
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override {
        return m_survey.statAll(paths);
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
    [[nodiscard]] wire::Reply ask(const QByteArray& request) const { return m_link.ask({request}).first(); }
    /// Reads the list of processes, and the commands of those that are new or have changed.
    void renewProcesses() const;

    mutable Link m_link;
    mutable Survey m_survey;
    mutable Recent<QString, QString> m_realPaths;
    mutable Recent<QString, std::optional<qint64>> m_freeBytes;
    mutable Recent<qint64, User> m_users;
    mutable Recent<std::pair<ProcessId, QString>, ProcessDetails> m_details;
    mutable Recent<std::pair<ProcessId, QString>, QString> m_jobsPaths;

    mutable std::mutex m_processMutex;
    mutable wire::Mirror m_processMirror{"table"};
    mutable std::map<qint64, Row> m_processes;
    mutable QDeadlineTimer m_processTrustEnd{0};
};

} // namespace tw
