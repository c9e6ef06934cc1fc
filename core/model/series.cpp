#include "model/series.h"

namespace tw {

size_t Series::sliceOf(qint64 index) const {
    return size_t(std::ranges::upper_bound(m_slices, index, {}, &Slice::endIndex) - m_slices.begin());
}

Point Series::at(qint64 index) const {
    const Slice& slice = m_slices[sliceOf(index)];
    return slice.at(slice.end - int(slice.endIndex - index));
}

std::optional<double> Series::valueAt(qint64 step) const {
    const qint64 index = lowerBound(step);
    return index < size() && at(index).step == step ? std::optional(at(index).value) : std::nullopt;
}

Series Series::part(qint64 begin, qint64 end, qint64 stepShift) const {
    Series part;
    forEachPiece(begin, end, [&](const Slice& slice, int from, int to) {
        part.append(slice.chunk, from, to, slice.stepShift + stepShift);
    });
    return part;
}

Series Series::timed() const {
    // The times in one chunk are within 25 days of each other, so either all its points have a time or none has.
    Series timed;
    for (const Slice& slice : m_slices) {
        if (slice.at(slice.end - 1).timeMs != kNoTime)
            timed.append(slice.chunk, slice.begin, slice.end, slice.stepShift);
    }
    return timed;
}

qint64 Series::blockStart(qint64 index) const {
    const Slice& slice = m_slices[sliceOf(index)];
    const int inChunk = slice.end - int(slice.endIndex - index);
    return index - qMin(inChunk % Chunk::kBlock, inChunk - slice.begin);
}

Extent Series::extent(qint64 begin, qint64 end) const {
    Extent extent;
    forEachPiece(begin, end, [&](const Slice& slice, int from, int to) { extent.add(slice.chunk->extent(from, to)); });
    return extent;
}

std::vector<double> Series::sortedFinite(qint64 begin, qint64 end) const {
    std::vector<double> values;
    forEach(qMax<qint64>(0, begin), qMin(end, size()), [&](const Point& point) {
        if (std::isfinite(point.value))
            values.push_back(point.value);
    });
    std::ranges::sort(values);
    return values;
}

qint64 Series::sharedStart(const Series& other) const {
    qint64 count = 0;
    for (size_t number = 0; number < qMin(m_slices.size(), other.m_slices.size()); ++number) {
        const Slice& ours = m_slices[number];
        const Slice& theirs = other.m_slices[number];
        if (ours.chunk != theirs.chunk || ours.begin != theirs.begin || ours.stepShift != theirs.stepShift)
            break;
        count = qMin(ours.endIndex, theirs.endIndex);
        if (ours.end != theirs.end)
            break;
    }
    return count;
}

std::optional<qint64> Series::firstFragment() const {
    constexpr int kLongestFragment = 64;
    constexpr qsizetype kMany = 32;
    const auto whole = std::find_if(m_slices.rbegin(), m_slices.rend(),
                                    [](const Slice& slice) { return slice.end - slice.begin > kLongestFragment; });
    if (whole - m_slices.rbegin() < kMany)
        return std::nullopt;
    return whole == m_slices.rend() ? 0 : whole->endIndex;
}

void Series::append(const std::shared_ptr<const Chunk>& chunk, int begin, int end, qint64 stepShift) {
    if (begin >= end)
        return;
    const qint64 endIndex = size() + end - begin;
    if (!m_slices.empty() && m_slices.back().chunk == chunk && m_slices.back().end == begin &&
        m_slices.back().stepShift == stepShift) {
        m_slices.back().end = end;
        m_slices.back().endIndex = endIndex;
    } else {
        m_slices.push_back({chunk, begin, end, endIndex, stepShift});
    }
}

void Series::append(const Series& other, qint64 begin, qint64 end) {
    other.forEachPiece(
        begin, end, [this](const Slice& slice, int from, int to) { append(slice.chunk, from, to, slice.stepShift); });
}

Series Series::takeFrom(qint64 index) {
    Series tail = part(index, size());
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

void SeriesWriter::share(const Series& other, qint64 begin, qint64 end) {
    const size_t slices = series().sliceCount();
    m_series.append(other, begin, end);
    if (m_series.sliceCount() > slices)
        pack();
}

void SeriesWriter::pack() {
    const std::optional<qint64> start = series().firstFragment();
    if (!start)
        return;
    if (!m_packed)
        m_packed = std::make_unique<SeriesWriter>();
    m_series.takeFrom(*start).forEach([this](const Point& point) { m_packed->append(point); });
    m_series.append(std::exchange(m_packed->series(), {}));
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
