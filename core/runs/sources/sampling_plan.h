#pragma once

#include "base/literals.h"

namespace tw {

/// The parts of a long file that a list needs: its start, its end, and samples in between for the shape of its curves.
class SamplingPlan {
public:
    /// Takes all of a file.
    SamplingPlan() = default;
    /// Takes the last `tail` bytes whole, and all of a file that is not several times as long.
    SamplingPlan(qint64 size, qint64 tail)
        : m_tailStart(size / 4 > tail ? size - tail : 0), m_stride(m_tailStart / kSamples) {}

    /// The first byte from `offset` on that is to be read.
    [[nodiscard]] qint64 next(qint64 offset) const {
        return room(offset) > 0 ? offset : qMin(offset - offset % m_stride + m_stride, m_tailStart);
    }
    /// How many bytes are to be read from `offset` on before the next gap.
    [[nodiscard]] qint64 room(qint64 offset) const {
        if (offset >= m_tailStart || m_stride <= kSample)
            return std::numeric_limits<qint64>::max();
        return qMax(kHead - offset, kSample - offset % m_stride);
    }

private:
    static constexpr qint64 kHead = 256 * kKiB;
    static constexpr qint64 kSample = 16 * kKiB;
    static constexpr qint64 kSamples = 48;

    qint64 m_tailStart = 0;
    qint64 m_stride = 0;
};

} // namespace tw
