#include "analysis/plots/decimated_line.h"

namespace tw {
namespace {

constexpr double kBreak = std::numeric_limits<double>::quiet_NaN();

class DecimatedLineBuilder {
public:
    explicit DecimatedLineBuilder(qsizetype expected) { m_line.path.reserve(expected); }

    void add(double x, double value) {
        const QPointF point(m_lastX = qMax(m_lastX, x), value); // The writer's clock may have been set back.
        if (std::isfinite(point.y())) {
            m_line.path += point;
            ++m_stretch;
            return;
        }
        m_line.nonFinite += point;
        endStretch();
        if (!m_line.path.isEmpty() && !std::isnan(m_line.path.last().y()))
            m_line.path += QPointF(point.x(), kBreak);
    }
    [[nodiscard]] double lastValue() const { return m_line.path.isEmpty() ? kBreak : m_line.path.last().y(); }
    DecimatedLine finish() {
        endStretch();
        return std::move(m_line);
    }

private:
    void endStretch() {
        if (std::exchange(m_stretch, 0) == 1)
            m_line.lone += m_line.path.last();
    }

    DecimatedLine m_line;
    int m_stretch = 0;
    double m_lastX = -std::numeric_limits<double>::infinity();
};

Point firstNonFinite(const Series& line, qint64 begin, qint64 end) {
    while (end - begin > 1) {
        const qint64 middle = begin + (end - begin) / 2;
        (line.extent(begin, middle).hasNonFinite ? end : begin) = middle;
    }
    return line.at(begin);
}

/// The indexes of the first point in the range and of the first after it.
std::pair<qint64, qint64> indexesIn(const Series& line, const XMapping& xMapping, const Range& range) {
    // Check the ends first: if a clock was set back a little, a binary search might miss them.
    if (line.isEmpty())
        return {0, 0};
    const qint64 begin = xMapping.x(line.first()) >= range.low ? 0 : xMapping.indexFrom(line, range.low);
    const qint64 end = xMapping.x(line.last()) <= range.high
                           ? line.size()
                           : xMapping.indexFrom(line, std::nextafter(range.high, qInf()));
    return {begin, qMax(begin, end)};
}

/// Draws a column of many points as one vertical stroke at the column's centre, so that a dense line looks like an even
/// band.
void traceColumn(DecimatedLineBuilder& tracer, const Series& line, qint64 begin, qint64 end, double x) {
    const Extent extent = line.extent(begin, end);
    const double entry = std::isfinite(tracer.lastValue()) ? tracer.lastValue() : line.at(begin).value;
    const bool falls = extent.max - entry < entry - extent.min;
    if (extent.hasFinite())
        tracer.add(x, falls ? extent.max : extent.min);
    if (extent.max > extent.min)
        tracer.add(x, falls ? extent.min : extent.max);
    if (extent.hasNonFinite)
        tracer.add(x, firstNonFinite(line, begin, end).value);
}

/// A pixel column that has points. They begin where those of the one before end.
struct PixelColumn {
    int number = 0;
    qint64 end = 0;
};

std::vector<PixelColumn> columnsOf(const Series& line, const XMapping& xMapping, std::pair<qint64, qint64> indexes,
                                   const Range& range, int count) {
    const auto [first, last] = indexes;
    std::vector<PixelColumn> columns;
    if (first == last)
        return columns;
    columns.reserve(size_t(qMin<qint64>(count, last - first)));
    const double columnWidth = range.width() / count;
    const auto endOf = [&](int number) { return range.low + (number + 1) * columnWidth; };
    // Most lines have evenly spaced points, so the end of a column can be predicted instead of searched for.
    const double firstX = xMapping.x(line.at(first));
    const double density = double(last - first - 1) / (xMapping.x(line.at(last - 1)) - firstX);
    qint64 lastError = 0;
    int number = 0;
    for (qint64 begin = first; begin < last; ++number) {
        for (const double x = xMapping.x(line.at(begin)); number + 1 < count && x >= endOf(number);)
            ++number;
        qint64 end = last;
        if (number + 1 < count) {
            const double ahead = (endOf(number) - firstX) * density;
            const qint64 guess = ahead < double(last - first) && ahead > 0 ? first + qint64(ahead) + 1 : last;
            end = xMapping.indexFrom(line, endOf(number), guess + lastError);
            if (end != guess + lastError) [[unlikely]]
                lastError = end - guess;
        }
        begin = qBound(begin + 1, end, last);
        columns.push_back({number, begin});
    }
    return columns;
}

/// Moves the border between two crowded columns to the nearest border of a block, because whole blocks have their
/// extremes stored. A point moves to the next column at most.
void endAtBlocks(std::vector<PixelColumn>& columns, const Series& line, qint64 first) {
    for (size_t next = 1; next < columns.size(); ++next) {
        PixelColumn& column = columns[next - 1];
        const qint64 begin = std::exchange(first, column.end);
        if (column.end - begin >= Chunk::kBlock && columns[next].end - column.end >= Chunk::kBlock &&
            columns[next].number == column.number + 1)
            column.end = line.blockStart(column.end + Chunk::kBlock / 2);
    }
}

} // namespace

DecimatedLine decimate(const Series& line, const XMapping& xMapping, const Range& range, int columns) {
    const auto [first, last] = indexesIn(line, xMapping, range);
    const double columnWidth = range.width() / qMax(1, columns);
    DecimatedLineBuilder tracer(qMin<qint64>(last - first, 2LL * qMax(1, columns)) + 2);
    const auto tracePoint = [&](const Point& point) { tracer.add(xMapping.x(point), point.value); };
    if (first > 0)
        tracePoint(line.at(first - 1));
    std::vector<PixelColumn> filled = columnsOf(line, xMapping, {first, last}, range, qMax(1, columns));
    endAtBlocks(filled, line, first);
    for (qint64 begin = first; const auto& [number, end] : filled) {
        if (end - begin <= 2)
            line.forEach(begin, end, tracePoint);
        else
            traceColumn(tracer, line, begin, end, range.low + (number + 0.5) * columnWidth);
        begin = end;
    }
    if (last < line.size())
        tracePoint(line.at(last));
    DecimatedLine decimated = tracer.finish();
    decimated.pointsInView = last - first;
    return decimated;
}

DecimatedLine decimate(const Curve& curve, const XMapping& xMapping, const Range& range, int columns) {
    if (curve.gaps.empty())
        return decimate(curve.line, xMapping, range, columns);
    DecimatedLine whole;
    for (size_t gap = 0; gap <= curve.gaps.size(); ++gap) {
        const Series unbroken = curve.line.part(gap > 0 ? curve.gaps[gap - 1] : 0,
                                                gap < curve.gaps.size() ? curve.gaps[gap] : curve.line.size());
        const DecimatedLine piece = decimate(unbroken, xMapping, range, columns);
        if (piece.pointsInView == 0 && piece.path.size() < 2) // It lies to one side of the range.
            continue;
        if (!whole.path.isEmpty())
            whole.path += QPointF(whole.path.last().x(), kBreak);
        whole.path += piece.path;
        whole.lone += piece.lone;
        whole.nonFinite += piece.nonFinite;
        whole.pointsInView += piece.pointsInView;
    }
    return whole;
}

Extent extentWithoutOutliers(const Series& line, const XMapping& xMapping, const Range& range) {
    constexpr qint64 kMostSampled = 512;
    const auto [begin, end] = indexesIn(line, xMapping, range);
    Extent extent = line.extent(begin, end);
    std::vector<double> values;
    for (qint64 index = begin; index < end; index += (end - begin) / kMostSampled + 1) {
        if (const double value = line.at(index).value; std::isfinite(value))
            values.push_back(value);
    }
    if (values.size() < 8)
        return extent;
    // Take the range of the middle 90% of the values. An outlier lies outside it by more than its width.
    std::ranges::sort(values);
    const size_t cut = (values.size() + 19) / 20;
    const double low = values[cut];
    const double high = values[values.size() - 1 - cut];
    const auto usualLow = std::ranges::lower_bound(values, low - (high - low));
    const auto usualHigh = std::ranges::upper_bound(values, high + (high - low)) - 1;
    extent.min = extent.min < low - (high - low) ? *usualLow : extent.min;
    extent.max = extent.max > high + (high - low) ? *usualHigh : extent.max;
    return extent;
}

} // namespace tw
