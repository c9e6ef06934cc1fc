#pragma once

#include "runs/log/log_range.h"

#include <map>

namespace tw {

/// Numbers the rows of a log of which only a few blocks have been collapsed into rows. The row counts of the other
/// blocks are estimated, so row numbers shift as blocks arrive. To remember a position, keep a serial instead of a row
/// number.
class LogPages {
public:
    /// With a filter, nothing is estimated: a block has no rows until setCount() gives it some.
    explicit LogPages(bool isFiltered = false) : m_isFiltered(isFiltered) {}

    /// The log has grown or changed at its end.
    void setSize(qint64 size);
    void setCount(qint64 block, int rows);
    /// `version` is the value that version() had when the block was requested.
    void setPage(qint64 block, const LogRange& page, int version);
    [[nodiscard]] int version() const { return m_version; }

    [[nodiscard]] qint64 rowCount() const { return starts().back(); }
    /// Null while the row's block is not loaded.
    [[nodiscard]] const LogRow* rowAt(qint64 row) const;
    /// The first row whose serial is at least this.
    [[nodiscard]] qint64 rowOf(qint64 serial) const;
    [[nodiscard]] qint64 serialAt(qint64 row) const;

    /// The blocks that must be loaded to show these rows, last block first. May also drop loaded blocks that are far
    /// from them.
    [[nodiscard]] QList<qint64> missing(qint64 firstRow, qint64 endRow);

private:
    struct Block {
        int rows = -1;
        int version = -1;
        bool isSettled = false;
    };

    [[nodiscard]] const std::vector<qint64>& starts() const;
    [[nodiscard]] qint64 blockOf(qint64 row) const;
    [[nodiscard]] qint64 bytesOf(qint64 block) const { return qMin(LogText::kBlock, m_size - block * LogText::kBlock); }

    bool m_isFiltered;
    qint64 m_size = 0;
    int m_version = 0;
    std::vector<Block> m_blocks;
    std::map<qint64, LogRows> m_pages;
    mutable std::vector<qint64> m_starts; ///< Each block's first row, and then the total. Empty when out of date.
};

} // namespace tw
