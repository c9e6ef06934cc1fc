#pragma once

#include "model/chunk.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace tw {

/// A sequence of points, stored as slices of shared chunks. Copying, cutting and joining never copy a point.
class Series {
public:
    [[nodiscard]] qint64 size() const { return m_slices.empty() ? 0 : m_slices.back().endIndex; }
    [[nodiscard]] bool isEmpty() const { return m_slices.empty(); }
    [[nodiscard]] Point at(qint64 index) const;
    [[nodiscard]] Point first() const { return m_slices.front().at(m_slices.front().begin); }
    [[nodiscard]] Point last() const { return m_slices.back().at(m_slices.back().end - 1); }
    [[nodiscard]] std::optional<qint64> firstStep() const {
        return isEmpty() ? std::nullopt : std::optional(first().step);
    }
    [[nodiscard]] std::optional<qint64> lastStep() const {
        return isEmpty() ? std::nullopt : std::optional(last().step);
    }
    /// The first value at exactly that step. The series must be sorted by step.
    [[nodiscard]] std::optional<double> valueAt(qint64 step) const;

    /// The index of the first point for which `isBefore` is false. `isBefore` must be false for all later points too.
    template <typename Test>
    [[nodiscard]] qint64 partitionPoint(Test isBefore) const {
        const auto slice = std::partition_point(m_slices.begin(), m_slices.end(), [&](const Slice& candidate) {
            return isBefore(candidate.at(candidate.end - 1));
        });
        if (slice == m_slices.end())
            return size();
        int low = slice->begin;
        for (int high = slice->end - 1; low < high;) {
            const int middle = low + (high - low) / 2;
            if (isBefore(slice->at(middle)))
                low = middle + 1;
            else
                high = middle;
        }
        return slice->endIndex - (slice->end - low);
    }
    /// The index of the first point at or after `step`. The series must be sorted by step.
    [[nodiscard]] qint64 lowerBound(qint64 step) const {
        return partitionPoint([step](const Point& point) { return point.step < step; });
    }

    /// The index of the first point after `step`.
    [[nodiscard]] qint64 upperBound(qint64 step) const {
        return partitionPoint([step](const Point& point) { return point.step <= step; });
    }

    /// The points from `begin` up to `end`, with `stepShift` added to their steps.
    [[nodiscard]] Series part(qint64 begin, qint64 end, qint64 stepShift = 0) const;
    /// Only the points that have a time.
    [[nodiscard]] Series timed() const;

    /// The index at which the block that contains this point begins. A chunk stores one Extent for each block.
    [[nodiscard]] qint64 blockStart(qint64 index) const;
    [[nodiscard]] Extent extent(qint64 begin, qint64 end) const;
    [[nodiscard]] Extent extent() const { return extent(0, size()); }

    /// The finite values from `begin` up to `end`, in rising order. The range may reach past either end of the series.
    [[nodiscard]] std::vector<double> sortedFinite(qint64 begin, qint64 end) const;
    /// How many leading points the two series share in storage, not merely by value.
    [[nodiscard]] qint64 sharedStart(const Series& other) const;
    /// The number of slices, which is what a copy of the series costs.
    [[nodiscard]] size_t sliceCount() const { return m_slices.size(); }
    /// If the series ends in many short slices, the index of their first point.
    [[nodiscard]] std::optional<qint64> firstFragment() const;

    template <typename Visit>
    void forEach(qint64 begin, qint64 end, Visit&& visit) const {
        forEachPiece(begin, end, [&](const Slice& slice, int from, int to) {
            for (int index = from; index < to; ++index)
                visit(slice.at(index));
        });
    }
    template <typename Visit>
    void forEach(Visit&& visit) const {
        forEach(0, size(), std::forward<Visit>(visit));
    }

    void append(const std::shared_ptr<const Chunk>& chunk, int begin, int end, qint64 stepShift = 0);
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
        qint64 stepShift = 0;

        [[nodiscard]] Point at(int index) const {
            Point point = chunk->at(index);
            point.step += stepShift;
            return point;
        }
    };

    [[nodiscard]] size_t sliceOf(qint64 index) const;

    template <typename Visit>
    void forEachPiece(qint64 begin, qint64 end, Visit&& visit) const {
        for (size_t number = sliceOf(begin); begin < end && number < m_slices.size(); ++number) {
            const Slice& slice = m_slices[number];
            const qint64 stop = qMin(end, slice.endIndex);
            visit(slice, slice.end - int(slice.endIndex - begin), slice.end - int(slice.endIndex - stop));
            begin = stop;
        }
    }

    std::vector<Slice> m_slices;
};

/// Stores points and keeps the Series of them.
class SeriesWriter {
public:
    [[gnu::always_inline]] void append(qint64 step, std::floating_point auto value, qint64 timeMs) {
        if (!m_chunk || !m_chunk->append(step, value, timeMs)) [[unlikely]]
            startChunk({step, value, timeMs});
    }
    void append(const Point& point) { append(point.step, point.value, point.timeMs); }
    /// Appends points of another series. They are copied only if that would otherwise leave many short slices.
    void share(const Series& other, qint64 begin, qint64 end);
    /// Copies many short slices at the end into one. A tag that is logged twice a step adds a slice with each point.
    void pack();
    /// All appended points, except those that the caller has removed since.
    [[nodiscard]] Series& series();

private:
    void startChunk(Point first);

    std::shared_ptr<Chunk> m_chunk;
    int m_listed = 0; ///< How many points of m_chunk are already in m_series.
    Series m_series;
    std::unique_ptr<SeriesWriter> m_packed;
};

} // namespace tw
