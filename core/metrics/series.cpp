#include "metrics/series.h"

#include <algorithm>

namespace tw {

size_t Series::sliceOf(qint64 index) const {
    return size_t(std::ranges::upper_bound(m_slices, index, {}, &Slice::endIndex) - m_slices.begin());
}

Point Series::at(qint64 index) const {
    const Slice& slice = m_slices[sliceOf(index)];
    return slice.chunk->at(slice.end - int(slice.endIndex - index));
}

qint64 Series::lowerBound(qint64 step) const {
    const auto slice =
        std::ranges::lower_bound(m_slices, step, {}, [](const Slice& s) { return s.chunk->step(s.end - 1); });
    if (slice == m_slices.end())
        return size();
    int low = slice->begin;
    for (int high = slice->end - 1; low < high;) {
        const int middle = low + (high - low) / 2;
        if (slice->chunk->step(middle) < step)
            low = middle + 1;
        else
            high = middle;
    }
    return slice->endIndex - (slice->end - low);
}

qint64 Series::nearest(double step) const {
    if (step >= double(last().step))
        return size() - 1;
    if (step <= double(first().step))
        return 0;
    const qint64 after = std::clamp<qint64>(lowerBound(qint64(std::ceil(step))), 1, size() - 1);
    return step - double(at(after - 1).step) <= double(at(after).step) - step ? after - 1 : after;
}

Extent Series::extent(qint64 begin, qint64 end) const {
    Extent extent;
    forEachPiece(begin, end, [&](const auto& chunk, int from, int to) { extent.add(chunk->extent(from, to)); });
    return extent;
}

bool Series::startsWith(const Series& other) const {
    if (other.m_slices.size() > m_slices.size())
        return false;
    for (size_t number = 0; number < other.m_slices.size(); ++number) {
        const Slice& ours = m_slices[number];
        const Slice& theirs = other.m_slices[number];
        const bool mayGrow = number + 1 == other.m_slices.size();
        if (ours.chunk != theirs.chunk || ours.begin != theirs.begin ||
            (mayGrow ? ours.end < theirs.end : ours.end != theirs.end))
            return false;
    }
    return true;
}

void Series::append(const std::shared_ptr<const Chunk>& chunk, int begin, int end) {
    if (begin >= end)
        return;
    const qint64 endIndex = size() + end - begin;
    if (!m_slices.empty() && m_slices.back().chunk == chunk && m_slices.back().end == begin) {
        m_slices.back().end = end;
        m_slices.back().endIndex = endIndex;
    } else {
        m_slices.push_back({chunk, begin, end, endIndex});
    }
}

void Series::append(const Series& other, qint64 begin, qint64 end) {
    other.forEachPiece(begin, end, [this](const auto& chunk, int from, int to) { append(chunk, from, to); });
}

Series Series::takeFrom(qint64 index) {
    Series tail;
    tail.append(*this, index, size());
    m_slices.resize(index == 0 ? 0 : std::min(m_slices.size(), sliceOf(index - 1) + 1));
    if (size() > index) {
        m_slices.back().end -= int(size() - index);
        m_slices.back().endIndex = index;
    }
    return tail;
}

Series& SeriesWriter::series() {
    if (m_chunk && m_listed < m_chunk->size()) {
        m_series.append(m_chunk, m_listed, m_chunk->size());
        m_listed = m_chunk->size();
    }
    return m_series;
}

void SeriesWriter::startChunk(Point first) {
    // Chunks start small and double, because a run may have thousands of tags with a few points each.
    const int capacity = std::clamp(m_chunk ? 2 * m_chunk->size() : 0, 8, Chunk::kMaxCapacity);
    const bool wide = m_chunk && m_chunk->isWide();
    (void)series();
    m_chunk = std::make_shared<Chunk>(first, capacity, wide);
    m_listed = 0;
}

} // namespace tw
