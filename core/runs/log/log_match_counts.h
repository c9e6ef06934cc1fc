#pragma once

#include "runs/log/log_range.h"

namespace tw {

/// Counts the rows that match a query, for each block of a log. The work is handed out in slices, from the end of the
/// log backwards.
class LogMatchCounts {
public:
    struct Slice {
        qint64 firstBlock = 0;
        qint64 endBlock = 0;
        int version = 0;
    };
    struct Count {
        int rows = 0;
        QList<qint64> samples; ///< The serials of some matching rows, evenly spread.
        bool isSettled = false;
        std::optional<Problem> failure;
    };

    /// Counts one slice, a block at a time. Any thread may call it.
    [[nodiscard]] static QList<Count> count(const LogText& text, const Slice& slice, const LogQuery& query);

    explicit LogMatchCounts(LogQuery query) : m_query(std::move(query)) {}

    [[nodiscard]] const LogQuery& query() const { return m_query; }
    /// The log has grown or changed at its end.
    void setSize(qint64 size);
    /// The next slice that is out of date and is not already being counted.
    [[nodiscard]] std::optional<Slice> takeSlice();
    void put(const Slice& slice, const QList<Count>& counts);

    /// The share of the log that has been counted. Once it reaches 1, it stays there while the log grows.
    [[nodiscard]] double share() const;
    /// True if a part could not be read, so that the total may be too low.
    [[nodiscard]] bool hasGaps() const;
    [[nodiscard]] qint64 rowsBefore(qint64 block) const;
    [[nodiscard]] qint64 total() const { return rowsBefore(qint64(m_blocks.size())); }
    [[nodiscard]] QList<qint64> samples() const;
    /// The first three blocks with matching rows, starting at `block` and wrapping round in that direction.
    [[nodiscard]] QList<qint64> blocksFrom(qint64 block, bool isForward) const;

private:
    struct Block {
        Count count;
        int version = -1;
        bool isBusy = false;
    };

    LogQuery m_query;
    int m_version = 0;
    bool m_isComplete = false;
    std::vector<Block> m_blocks;
};

} // namespace tw
