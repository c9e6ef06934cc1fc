#include "runs/log/log_match_counts.h"

#include <algorithm>

namespace tw {
namespace {

constexpr qint64 kBlocksPerScan = LogRange::kScanLength / LogText::kBlock;
constexpr qint64 kBlocksPerSlice = 16 * kBlocksPerScan;
/// The number of samples for the whole log: several for each pixel of a scroll bar.
constexpr qint64 kSamples = 4096;

} // namespace

QList<LogMatchCounts::Count> LogMatchCounts::count(const LogText& text, const Slice& slice, const LogQuery& query) {
    const qint64 mostSamples = qMax<qint64>(1, kSamples / text.blockCount());
    QList<Count> counts;
    for (qint64 first = slice.firstBlock; first < slice.endBlock; first += kBlocksPerScan) {
        const qint64 end = qMin(first + kBlocksPerScan, slice.endBlock);
        for (const LogRange& block : collapseBlocks(text, first, end, query, TextOfRows::Omitted)) {
            const qsizetype rows = block.rows.size();
            Count& found = counts.emplaceBack(Count{int(rows), {}, block.isSettled, block.failure});
            for (qsizetype index = 0; index < rows; index += (rows + mostSamples - 1) / mostSamples)
                found.samples += block.rows[index].serial;
        }
    }
    return counts;
}

void LogMatchCounts::setSize(qint64 size) {
    const auto blocks = size_t(LogText::blocksIn(size));
    m_isComplete = m_isComplete && blocks <= m_blocks.size() + kBlocksPerSlice;
    m_blocks.resize(blocks);
    ++m_version;
}

std::optional<LogMatchCounts::Slice> LogMatchCounts::takeSlice() {
    const auto isDue = [this](const Block& block) {
        return !block.isBusy && !block.count.isSettled && block.version != m_version;
    };
    const auto last = std::find_if(m_blocks.rbegin(), m_blocks.rend(), isDue);
    if (last == m_blocks.rend())
        return std::nullopt;
    auto block = last;
    for (; block != m_blocks.rend() && block - last < kBlocksPerSlice && isDue(*block); ++block)
        block->isBusy = true;
    return Slice{m_blocks.rend() - block, m_blocks.rend() - last, m_version};
}

void LogMatchCounts::put(const Slice& slice, const QList<Count>& counts) {
    for (auto block = size_t(slice.firstBlock); const Count& found : counts)
        m_blocks[block++] = {found, slice.version, false};
    m_isComplete = share() >= 1;
}

double LogMatchCounts::share() const {
    if (m_isComplete || m_blocks.empty())
        return 1;
    return double(std::ranges::count_if(m_blocks, [](const Block& block) { return block.version >= 0; })) /
           double(m_blocks.size());
}

bool LogMatchCounts::hasGaps() const {
    return std::ranges::any_of(m_blocks, [](const Block& block) { return block.count.failure.has_value(); });
}

qint64 LogMatchCounts::rowsBefore(qint64 block) const {
    qint64 rows = 0;
    for (size_t index = 0; index < qMin(size_t(block), m_blocks.size()); ++index)
        rows += m_blocks[index].count.rows;
    return rows;
}

QList<qint64> LogMatchCounts::samples() const {
    QList<qint64> serials;
    for (const Block& block : m_blocks)
        serials += block.count.samples;
    return serials;
}

QList<qint64> LogMatchCounts::blocksFrom(qint64 block, bool isForward) const {
    const auto size = qint64(m_blocks.size());
    QList<qint64> blocks;
    for (qint64 distance = 0; distance <= size && size > 0 && blocks.size() < 3; ++distance) {
        const qint64 index = (qBound<qint64>(0, block, size - 1) + (isForward ? distance : size - distance)) % size;
        if (m_blocks[size_t(index)].count.rows > 0)
            blocks += index;
    }
    return blocks;
}

} // namespace tw
