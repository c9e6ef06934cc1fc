#include "model/chunk.h"

#include <algorithm>
#include <array>

namespace tw {

Chunk::Chunk(const Point& first, int capacity, bool wide)
    : m_baseStep(first.step), m_baseTime(first.timeMs), m_capacity(capacity),
      m_cells(std::make_unique_for_overwrite<Cell[]>(size_t(capacity))) {

    if (wide || !fitsFloat(first.value))
        m_highs = std::make_unique_for_overwrite<quint32[]>(size_t(capacity));
    if (capacity >= kBlock)
        m_blocks = std::make_unique<Extent[]>(size_t(capacity / kBlock));
    append(first.step, first.value, first.timeMs);
}

void Chunk::summariseLastBlock() {
    std::array<Extent, 4> lanes; // Independent, so that the processor can run the comparisons in parallel.
    for (int index = m_size - kBlock; index < m_size; index += int(lanes.size())) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < lanes.size(); ++lane)
            lanes[lane].add(value(index + int(lane)));
    }
    for (const Extent& lane : lanes)
        m_blocks[m_size / kBlock - 1].add(lane);
    for (int block = 0; m_size == kMaxCapacity && block < kMaxCapacity / kBlock; ++block)
        m_whole.add(m_blocks[block]);
}

Extent Chunk::extent(int begin, int end) const {
    if (end - begin == kMaxCapacity)
        return m_whole;
    const auto scan = [this](int from, int to) {
        Extent extent;
        if (!m_highs && from < to) {
            // Floats, with one test at the end for those that are not finite. A zoomed chart spends most of its time
            // here.
            constexpr quint32 kExponent = 0x7F80'0000;
            float low = std::numeric_limits<float>::infinity();
            float high = -low;
            quint32 exponent = 0;
            for (int index = from; index < to; ++index) {
                const quint32 bits = m_cells[index].bits;
                low = std::min(low, std::bit_cast<float>(bits));
                high = std::max(high, std::bit_cast<float>(bits));
                exponent = std::max(exponent, bits & kExponent);
            }
            if (exponent != kExponent)
                return Extent{low, high};
        }
        for (int index = from; index < to; ++index)
            extent.add(value(index));
        return extent;
    };
    const int firstBlock = (begin + kBlock - 1) / kBlock;
    const int endBlock = end / kBlock;
    if (firstBlock >= endBlock)
        return scan(begin, end);
    Extent extent = scan(begin, firstBlock * kBlock);
    for (int block = firstBlock; block < endBlock; ++block)
        extent.add(m_blocks[block]);
    extent.add(scan(endBlock * kBlock, end));
    return extent;
}

} // namespace tw
