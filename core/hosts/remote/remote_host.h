#pragma once

#include "hosts/remote/fetched_answers.h"
#include "hosts/remote/file_copies.h"
#include "hosts/remote/remote_process_table.h"
#include "hosts/remote/stat_cache.h"

namespace tw {

/// A Linux machine or a container, read through a shell there. The copies of its tmux panes are read on this machine.
class RemoteHost : public Host, public CommandRunner {
public:
    /// See ShellConnection. Nothing is started before the first call that needs it.
    explicit RemoteHost(const HostSpec& spec, const QString& askpassProgram = {},
                        std::shared_ptr<FileCopies> copies = {})
        : m_connection(spec, askpassProgram), m_copies(std::move(copies)) {}

    [[nodiscard]] QString name() const override { return m_connection.spec().name(); }
    [[nodiscard]] std::optional<Outage> outage() const override { return m_connection.outage(); }
    [[nodiscard]] qint64 clockOffsetMs() const override { return m_connection.clockOffsetMs(); }
    void reconnect() const override { m_connection.reconnect(); }
    void close() const override { m_connection.close(); }
    [[nodiscard]] std::optional<Outage> reach() const override { return m_connection.reach(); }
    [[nodiscard]] ShellConnection::Traffic traffic() const { return m_connection.traffic(); }

    [[nodiscard]] QString homeFolder() const override { return m_connection.greeting().home; }
    [[nodiscard]] QString machineName() const override { return m_connection.greeting().machineName; }
    [[nodiscard]] User currentUser() const override { return m_connection.greeting().user; }
    [[nodiscard]] const ProcessTable* processes() const override { return &m_processes; }
    [[nodiscard]] const CommandRunner* commands() const override { return this; }

    Result<QList<FileInfo>> list(const QString& folder) const override { return listAll({folder}).first(); }
    [[nodiscard]] QList<Result<QList<FileInfo>>> listAll(const QStringList& folders) const override;
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;
    Result<qint64> readFollowed(const QString& path, qint64 offset, std::span<char> into) const override;
    void keepFollowed(const QString& path, qint64 offset, QByteArrayView bytes) const override;
    [[nodiscard]] QHash<QString, QByteArray> fetchTogether(const QList<FileInfo>& files) const override;
    Result<QList<QByteArray>> readSpans(const QString& path, const QList<Span>& spans) const override;
    Result<QList<qint64>> countLinesByBlock(const QString& path, const Span& span, qint64 block) const override;
    [[nodiscard]] bool mayHold(const QString& path, const Span& span, const QByteArray& regex) const override;
    [[nodiscard]] std::optional<FoundLines> findLines(const QString& path, const Span& span,
                                                      const QByteArrayList& texts) const override;
    [[nodiscard]] QString canonical(const QString& path) const override;
    [[nodiscard]] QStringList canonicalEntries(const QStringList& paths) const override;
    [[nodiscard]] std::optional<qint64> freeBytes(const QString& path) const override;

    [[nodiscard]] CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const override;

    /// Sends all the questions in one round trip. False if the host has failed to answer some.
    bool answer(const FileQuestions& questions, FetchedAnswers& answers) const;
    /// True if readFollowed() may need only a checksum for the start of the span.
    [[nodiscard]] bool hasCopyOf(const QString& path, const Span& span) const;

private:
    using FileSpan = std::pair<QString, Span>;

    /// In one round trip at most.
    [[nodiscard]] QList<Result<QByteArray>> readAll(const QList<FileSpan>& spans) const;
    [[nodiscard]] const FetchedAnswers& fetched() const { return FetchedAnswers::inUse(*this); }
    [[nodiscard]] bool isCopied(const QString& path) const;

    mutable ShellConnection m_connection;
    std::shared_ptr<FileCopies> m_copies; ///< Null if none are kept.
    mutable StatCache m_statCache{m_connection};
    mutable ExpiringCache<QString, QString> m_realPaths;
    mutable ExpiringCache<QString, std::optional<qint64>> m_freeBytes;
    RemoteProcessTable m_processes{*this, m_connection};
};

} // namespace tw
