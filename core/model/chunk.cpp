#include "model/chunk.h"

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
    Extent extent;
    for (int index = begin; index < end;) {
        if (index % kBlock == 0 && index + kBlock <= end) {
            extent.add(m_blocks[index / kBlock]);
            index += kBlock;
        } else {
            extent.add(value(index++));
        }
    }
    return extent;
}

} // namespace tw
