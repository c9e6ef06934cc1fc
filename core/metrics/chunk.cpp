#include "metrics/chunk.h"

namespace tw {

Chunk::Chunk(const Point& first, int capacity, bool wide)
    : m_baseStep(first.step), m_baseTime(first.timeMs), m_capacity(capacity),
      m_cells(std::make_unique_for_overwrite<Cell[]>(size_t(capacity))) {
    if (wide || !fitsFloat(first.value))
        m_highs = std::make_unique_for_overwrite<quint32[]>(size_t(capacity));
    if (capacity >= kBlock)
        m_blocks = std::make_unique<Extent[]>(size_t(capacity / kBlock));
    append(first);
}

Extent Chunk::extent(int begin, int end) const {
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
