#include "analysis/plots/xy_points.h"

#include <functional>

namespace tw {
namespace {

/// The value must be the lowest or the highest finite one in that range.
qint64 indexOfExtremeValue(const Series& line, qint64 begin, qint64 end, double value) {
    while (end - begin > 1) {
        const qint64 middle = begin + (end - begin) / 2;
        const Extent half = line.extent(begin, middle);
        (half.min == value || half.max == value ? end : begin) = middle;
    }
    return begin;
}

} // namespace

bool XyPoints::isMonotonic() const {
    return std::ranges::is_sorted(points, {}, &QPointF::x) ||
           std::ranges::is_sorted(points, std::greater(), &QPointF::x);
}

XyPoints xyPointsOf(const Series& x, const Series& y, qint64 begin, qint64 end, qint64 most) {
    constexpr qint64 kSamplesInStretch = 32; // So that the extremes do not outweigh the sample.
    const qint64 count = qMax<qint64>(0, end - begin);
    const qint64 samples = qMin(count, most);
    std::vector<qint64> indexes;
    indexes.reserve(size_t(samples));
    for (qint64 number = 0; number < samples; ++number)
        indexes.push_back(begin + number * (count - 1) / qMax<qint64>(1, samples - 1));
    const qint64 stretches = samples < count ? samples / kSamplesInStretch + 1 : 0;
    for (qint64 number = 0; number < stretches; ++number) {
        const qint64 from = begin + number * count / stretches;
        const qint64 to = begin + (number + 1) * count / stretches;
        for (const Series* line : {&x, &y}) {
            if (const Extent extent = line->extent(from, to); extent.hasFinite())
                indexes.insert(indexes.end(), {indexOfExtremeValue(*line, from, to, extent.min),
                                               indexOfExtremeValue(*line, from, to, extent.max)});
        }
    }
    std::ranges::sort(indexes);
    indexes.erase(std::unique(indexes.begin(), indexes.end()), indexes.end());
    XyPoints reduced{.hasNonFinite = x.extent(begin, end).hasNonFinite || y.extent(begin, end).hasNonFinite};
    for (const qint64 index : indexes) {
        if (const QPointF point(x.at(index).value, y.at(index).value);
            std::isfinite(point.x()) && std::isfinite(point.y())) {
            reduced.points += point;
            reduced.indexes += index;
        }
    }
    return reduced;
}

} // namespace tw
