#include "formats/sqlite/table_scan.h"

namespace tw {

QByteArray DatabaseTable::selectAfter(qint64 rowid) const {
    return "SELECT " + columns + ", rowid FROM " + name + " NOT INDEXED WHERE rowid > " + QByteArray::number(rowid) +
           " ORDER BY rowid";
}

bool TableScan::skipDamage(Database& database, const FileSystem& files, const DatabaseTable& table) {
    constexpr int kMostSkips = 1000;
    constexpr qint64 kLongestSkip = 1LL << 32;
    if (++m_skips > kMostSkips || m_last > std::numeric_limits<qint64>::max() - 2 * kLongestSkip)
        return false;
    bool hasRow = false;
    bool isHopeless = false;
    const auto isReadableAfter = [&](qint64 rowid) {
        hasRow = false;
        const auto failure = database.query(files, table.selectAfter(rowid), [&](const DatabaseRow& row) {
            hasRow = row.integer(row.columnCount() - 1) > rowid;
            return false;
        });
        isHopeless = failure && !failure->sparesOtherRows;
        return !failure;
    };
    qint64 bad = m_last;
    qint64 good = m_last + 1;
    while (!isReadableAfter(good)) {
        if (isHopeless || good - m_last >= kLongestSkip)
            return false;
        bad = std::exchange(good, good + (good - m_last));
    }
    while (good - bad > 1 && !isHopeless) {
        const qint64 middle = bad + (good - bad) / 2;
        (isReadableAfter(middle) ? good : bad) = middle;
    }
    if (isHopeless || !isReadableAfter(good) || !hasRow)
        return false;
    m_last = good;
    return true;
}

void TableScan::advance(Database& database, const FileSystem& files, const DatabaseTable& table, const RowTaker& take,
                        qint64 end) {
    constexpr int kRowsPerQuery = 10'000; // Each query has its own limit of time.
    constexpr int kMostRetries = 2;
    constexpr qint64 kQuietMs = 10'000;
    DatabaseBytes& bytes = database.bytes();
    const auto mayBeWritten = [&] {
        return qAbs(files.nowMs() - bytes.modifiedMs()) < kQuietMs || bytes.isOutdated(files);
    };
    m_failure.reset();
    bool hasDoubtedGap = false;
    for (int retries = 0; m_last < end;) {
        enum Stop : quint8 { TableEnd, Enough, Gap, Disorder };
        Stop stop = TableEnd;
        int rows = 0;
        bool believesGaps = hasDoubtedGap;
        auto failure = database.query(files, table.selectAfter(m_last), [&](const DatabaseRow& row) {
            const qint64 rowid = row.integer(row.columnCount() - 1);
            if (rowid <= m_last) {
                stop = Disorder;
            } else if (rowid - 1 != m_last && !std::exchange(believesGaps, true) && mayBeWritten()) {
                stop = Gap;
            } else {
                m_last = rowid <= end ? rowid : rowid - 1;
                if (rowid <= end)
                    take(row);
                stop = ++rows == kRowsPerQuery || m_last >= end ? Enough : TableEnd;
            }
            return stop == TableEnd;
        });
        if (stop == Disorder)
            failure = {{Problem::BadDatabase, bytes.path(), u"rowid out of order"_s}, true};
        retries = rows > 0 ? 0 : retries;
        hasDoubtedGap = stop == Gap || (hasDoubtedGap && rows == 0);
        if (stop == Gap || (failure && failure->sparesOtherRows && retries++ < kMostRetries)) {
            bytes.reload(files);
        } else if (failure && failure->sparesOtherRows && skipDamage(database, files, table)) {
            m_damage = failure->problem;
        } else if (failure || stop == TableEnd) {
            m_failure = failure ? std::optional(failure->problem) : std::nullopt;
            return;
        }
    }
}

} // namespace tw
