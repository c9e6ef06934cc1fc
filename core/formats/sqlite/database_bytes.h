#pragma once

#include "base/file_system.h"
#include "formats/sqlite/write_ahead_log.h"

#include <set>

namespace tw {

/// The bytes of an SQLite database on any host, with the pages of its write-ahead log laid over them. Only the parts
/// that are asked for are fetched, and they are kept until the next reload().
///
/// No lock is taken, so parts that are fetched at different moments may not fit together. See TableScan.
class DatabaseBytes {
public:
    explicit DatabaseBytes(QString path) : m_path(std::move(path)) {}
    ~DatabaseBytes() { dropBlocks(); }
    Q_DISABLE_COPY_MOVE(DatabaseBytes)

    /// True if the files may differ from what they were at the last reload().
    [[nodiscard]] bool isOutdated(const FileSystem& files) const;
    /// Forgets what was fetched, and reads what is new in the log.
    void reload(const FileSystem& files);
    /// Frees the log's pages. Nothing may be read until the next reload().
    void dropLog() { m_log = {}; }
    /// Bytes beyond the end are zeros. The header is altered so that SQLite looks for no log itself, and sees a change
    /// after each reload().
    [[nodiscard]] std::optional<Problem> read(const FileSystem& files, qint64 offset, std::span<char> into);

    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] quint32 reloads() const { return m_reloads; }
    /// Of the database without its log, at the last reload().
    [[nodiscard]] const FileInfo& info() const { return m_infos[0]; }
    [[nodiscard]] qint64 size() const { return qMax(info().size, m_log.databaseSize()); }
    [[nodiscard]] qint64 modifiedMs() const { return qMax(m_infos[0].modifiedMs, m_infos[1].modifiedMs); }
    /// Why the log could not be read.
    [[nodiscard]] const std::optional<Problem>& logProblem() const { return m_logProblem; }

private:
    [[nodiscard]] std::array<FileInfo, 2> currentInfos(const FileSystem& files) const;
    [[nodiscard]] std::optional<Problem> readLog(const FileSystem& files);
    /// Fetches in one round trip the blocks that were used before the reload. An update needs much the same ones.
    void prefetch(const FileSystem& files);
    Result<QByteArray> block(const FileSystem& files, qint64 number);
    void keep(qint64 offset, const QByteArray& bytes);
    void dropBlocks();

    QString m_path;
    std::array<FileInfo, 2> m_infos;   ///< Of the database and of its log.
    bool m_areInfosConclusive = false; ///< Any later write changes them.
    quint32 m_reloads = 0;
    WriteAheadLog m_log;
    std::optional<Problem> m_logProblem;
    std::set<qint64> m_keptBlocks;
    std::set<qint64> m_usedBlocks;
    Span m_lastFetch;
};

} // namespace tw
