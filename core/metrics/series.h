#pragma once

#include "metrics/chunk.h"

#include <vector>

namespace tw {

/// A sequence of points, as pieces of shared chunks. Copying, cutting and joining never copy a point.
class Series {
public:
    [[nodiscard]] qint64 size() const { return m_slices.empty() ? 0 : m_slices.back().endIndex; }
    [[nodiscard]] bool isEmpty() const { return m_slices.empty(); }
    [[nodiscard]] Point at(qint64 index) const;
    [[nodiscard]] Point first() const { return m_slices.front().chunk->at(m_slices.front().begin); }
    [[nodiscard]] Point last() const { return m_slices.back().chunk->at(m_slices.back().end - 1); }

    /// The index of the first point at or after `step`. Steps must be rising, as they are on a line.
    [[nodiscard]] qint64 lowerBound(qint64 step) const;
    /// The index of the point whose step is closest. The series must not be empty.
    [[nodiscard]] qint64 nearest(double step) const;

    [[nodiscard]] Extent extent(qint64 begin, qint64 end) const;
    [[nodiscard]] Extent extent() const { return extent(0, size()); }

    /// True if `other` is the very same stored points as this one's first ones.
    [[nodiscard]] bool startsWith(const Series& other) const;

    template <typename Visit>
    void forEach(qint64 begin, qint64 end, Visit&& visit) const {
        forEachPiece(begin, end, [&](const std::shared_ptr<const Chunk>& chunk, int from, int to) {
            for (int index = from; index < to; ++index)
                visit(chunk->at(index));
        });
    }
    template <typename Visit>
    void forEach(Visit&& visit) const {
        forEach(0, size(), std::forward<Visit>(visit));
    }

    void append(const std::shared_ptr<const Chunk>& chunk, int begin, int end);
    void append(const Series& other, qint64 begin, qint64 end);
    void append(const Series& other) { append(other, 0, other.size()); }
    /// Removes and returns the points from `index` on.
    Series takeFrom(qint64 index);

private:
    struct Slice {
        std::shared_ptr<const Chunk> chunk;
        int begin = 0;
        int end = 0;
        qint64 endIndex = 0; ///< Points in this slice and all before it.
    };

    [[nodiscard]] size_t sliceOf(qint64 index) const;

    template <typename Visit>
    void forEachPiece(qint64 begin, qint64 end, Visit&& visit) const {
        for (size_t number = sliceOf(begin); begin < end && number < m_slices.size(); ++number) {
            const Slice& slice = m_slices[number];
            const qint64 stop = qMin(end, slice.endIndex);
            visit(slice.chunk, slice.end - int(slice.endIndex - begin), slice.end - int(slice.endIndex - stop));
            begin = stop;
        }
    }

    std::vector<Slice> m_slices;
};

/// Stores points and keeps the Series of them.
class SeriesWriter {
public:
    SeriesWriter() = default;
    ~SeriesWriter() = default;
    SeriesWriter(SeriesWriter&&) = default;
    SeriesWriter& operator=(SeriesWriter&&) = default;
    Q_DISABLE_COPY(SeriesWriter)

    [[gnu::always_inline]] void append(Point point) {
        if (!m_chunk || !m_chunk->append(point)) [[unlikely]]
            startChunk(point);
    }
    /// All that was appended and not cut off since.
    [[nodiscard]] Series& series();

private:
    void startChunk(Point first);

    std::shared_ptr<Chunk> m_chunk;
    int m_listed = 0; ///< Points of m_chunk that m_series has been given.
    Series m_series;
};

} // namespace tw
