#pragma once

#include "formats/sqlite/database.h"

#include <limits>

namespace tw {

struct DatabaseTable {
    QByteArray name;
    QByteArray columns; ///< As SELECT takes them.

    /// The rows after that rowid. Their last column is the rowid.
    [[nodiscard]] QByteArray selectAfter(qint64 rowid) const;
};

/// Follows a table to which rows are appended, in the order of their rowids. Going on costs only the new rows.
///
/// The writer is not locked out, so a query can meet pages from before and after a transaction. That shows as a gap in
/// the rowids, or as damage. Either is believed only if it is still there after the pages have been fetched again.
/// A busy writer therefore cannot keep the scan from advancing.
class TableScan {
public:
    using RowTaker = std::function<void(const DatabaseRow&)>;

    /// Gives each new row up to the rowid `end`. Damaged stretches are skipped.
    void advance(Database& database, const FileSystem& files, const DatabaseTable& table, const RowTaker& take,
                 qint64 end = std::numeric_limits<qint64>::max());
    void skipTo(qint64 rowid) { m_last = qMax(m_last, rowid); }

    /// The rowid of the last row that was given or skipped. While a row is being given, it is that row's.
    [[nodiscard]] qint64 last() const { return m_last; }
    /// Why the last advance() ended early, or else why some rows were skipped.
    [[nodiscard]] std::optional<Problem> problem() const { return m_failure ? m_failure : m_damage; }

private:
    /// Moves on to just before the next readable row. False if there is none.
    bool skipDamage(Database& database, const FileSystem& files, const DatabaseTable& table);

    qint64 m_last = 0;
    int m_skips = 0;
    std::optional<Problem> m_failure;
    std::optional<Problem> m_damage;
};

} // namespace tw
