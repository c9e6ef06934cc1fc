#include "runs/log/log_pages.h"

#include <algorithm>

namespace tw {

void LogPages::setSize(qint64 size) {
    m_size = size;
    ++m_version;
    m_blocks.resize(size_t(LogText::blocksIn(size)));
    m_starts.clear();
}

void LogPages::setCount(qint64 block, int rows) {
    if (!m_pages.contains(block))
        m_blocks[size_t(block)] = {rows};
    m_starts.clear();
}

void LogPages::setPage(qint64 block, const LogRange& page, int version) {
    if (page.failure && m_pages.contains(block)) { // Keep showing the rows that were read earlier.
        m_blocks[size_t(block)].version = version;
        return;
    }
    m_blocks[size_t(block)] = {int(page.rows.size()), version, page.isSettled};
    if (page.rows.isEmpty())
        m_pages.erase(block);
    else
        m_pages[block] = page.rows;
    m_starts.clear();
}

const std::vector<qint64>& LogPages::starts() const {
    constexpr double kUsualRowBytes = 100;
    if (!m_starts.empty())
        return m_starts;
    double rows = 1;
    double bytes = kUsualRowBytes;
    for (qint64 block = 0; const Block& known : m_blocks) {
        rows += qMax(0, known.rows);
        bytes += known.rows < 0 ? 0 : double(bytesOf(block));
        ++block;
    }
    m_starts.push_back(0);
    for (qint64 block = 0; const Block& known : m_blocks) {
        const auto estimate = m_isFiltered ? 0 : qint64(std::ceil(rows / bytes * double(bytesOf(block++))));
        m_starts.push_back(m_starts.back() + (known.rows < 0 ? estimate : known.rows));
    }
    return m_starts;
}

qint64 LogPages::blockOf(qint64 row) const { return std::ranges::upper_bound(starts(), row) - starts().begin() - 1; }

const LogRow* LogPages::rowAt(qint64 row) const {
    const auto page = m_pages.find(blockOf(row));
    return page == m_pages.end() ? nullptr : &page->second.at(row - starts()[size_t(page->first)]);
}

qint64 LogPages::rowOf(qint64 serial) const {
    if (serial >= m_size)
        return rowCount();
    const qint64 block = qMax<qint64>(0, serial) / LogText::kBlock;
    const qint64 first = starts()[size_t(block)];
    if (const auto page = m_pages.find(block); page != m_pages.end())
        return first + firstRowFrom(page->second, serial);
    return first + (starts()[size_t(block + 1)] - first) * (serial % LogText::kBlock) / bytesOf(block);
}

qint64 LogPages::serialAt(qint64 row) const {
    if (row < 0 || row >= rowCount())
        return row < 0 ? 0 : m_size;
    if (const LogRow* known = rowAt(row))
        return known->serial;
    const qint64 block = blockOf(row);
    const qint64 first = starts()[size_t(block)];
    const qint64 rows = starts()[size_t(block + 1)] - first;
    return block * LogText::kBlock + ((row - first) * bytesOf(block) + rows - 1) / rows;
}

QList<qint64> LogPages::missing(qint64 firstRow, qint64 endRow) {
    constexpr size_t kMostSparePages = 32;
    constexpr qsizetype kMostSpareRows = 100'000;
    const qint64 first = firstRow <= 0 ? 0 : blockOf(firstRow - 1);
    const qint64 last = qMin(blockOf(endRow), qint64(m_blocks.size()) - 1);
    QList<qint64> blocks;
    for (qint64 block = last; block >= first; --block) {
        const Block& known = m_blocks[size_t(block)];
        const bool isCurrent = known.isSettled || known.version == m_version;
        if (known.rows > 0 ? !isCurrent || !m_pages.contains(block) : !isCurrent && !m_isFiltered)
            blocks += block;
    }
    const auto isSpare = [&](const auto& page) { return page.first < first || page.first > last; };
    qsizetype spareRows = 0;
    for (const auto& page : m_pages)
        spareRows += isSpare(page) ? page.second.size() : 0;
    if (spareRows > kMostSpareRows || size_t(std::ranges::count_if(m_pages, isSpare)) > kMostSparePages)
        std::erase_if(m_pages, isSpare);
    return blocks;
}

} // namespace tw
