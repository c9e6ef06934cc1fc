#pragma once

#include <QByteArray>
#include <QHash>

#include <array>

namespace tw {

/// The pages in an SQLite database's `-wal` file, which are newer than those in the database itself. SQLite's own
/// reader would go through the whole file on every change, or else write an index beside it.
/// The format is in section 4 of sqlite.org/fileformat2.html.
class WriteAheadLog {
public:
    static constexpr qint64 kHeaderSize = 32;

    /// Forgets all pages if this is not the header that they came with, as after the writer has begun the log anew.
    void takeHeader(const QByteArray& header);
    /// Takes bytes that start at position(), and keeps the whole transactions among them. Returns false if the log ends
    /// within these bytes, or has no valid header.
    bool takeFrames(QByteArrayView bytes);

    /// The end of the last whole transaction.
    [[nodiscard]] qint64 position() const { return m_position; }
    /// 0 without a valid header.
    [[nodiscard]] qint64 pageSize() const { return m_pageSize; }
    /// The size of the database after the last transaction, or 0.
    [[nodiscard]] qint64 databaseSize() const { return m_pageCount * m_pageSize; }
    /// Pages count from 1. Empty for one that is not in the log.
    [[nodiscard]] QByteArray page(qint64 number) const { return m_pages.value(number); }
    bool operator==(const WriteAheadLog&) const = default;

private:
    using Checksum = std::array<quint32, 2>;

    [[nodiscard]] Checksum continued(Checksum sum, QByteArrayView bytes) const;

    QByteArray m_header;
    qint64 m_pageSize = 0;
    qint64 m_pageCount = 0;
    qint64 m_position = kHeaderSize;
    Checksum m_checksum = {}; ///< Of all up to m_position.
    QHash<qint64, QByteArray> m_pages;
};

} // namespace tw
