#include "plots/chart_line.h"

#include <utility>

namespace tw {

IndexSpan ChartLine::pointsNear(double x) const {
    const Series& line = curve.line;
    const qint64 index = xMapping.nearest(line, x);
    const Point nearest = line.at(index);
    const auto place = [this](const Point& point) { return std::pair(point.step, xMapping.x(point)); };
    return {qMin(index, line.partitionPoint([&](const Point& point) { return place(point) < place(nearest); })),
            qMax(index + 1, line.partitionPoint([&](const Point& point) { return place(point) <= place(nearest); }))};
}

void cover(std::optional<Range>& range, const Curve& curve, const XMapping& xMapping) {
    const auto add = [&](const Series& series) {
        if (series.isEmpty())
            return;
        for (const double x : {xMapping.x(series.first()), xMapping.x(series.last())})
            range = range ? Range{qMin(range->low, x), qMax(range->high, x)} : Range{x, x};
    };
    add(curve.line);
    std::ranges::for_each(shownTails(curve), add);
}

std::span<const Series> shownTails(const Curve& curve) {
    constexpr size_t kMostTails = 256;
    return std::span(curve.abandoned).last(qMin(curve.abandoned.size(), kMostTails));
}

bool hasHighlightedLine(const QList<ChartLine>& lines) {
    constexpr qsizetype kMostHighlighted = 4;
    const auto undimmed = std::ranges::count(lines, false, &ChartLine::isDimmed);
    return undimmed < lines.size() && undimmed <= kMostHighlighted;
}

void smoothLines(QList<ChartLine>& lines, Smoothers& smoothers, const std::atomic<bool>& isCancelled) {
    Smoothers before = std::exchange(smoothers, {});
    for (qsizetype index = 0; index < lines.size() && !isCancelled; ++index) {
        const std::optional<ChartLine::Smoothing> asked = lines.at(index).smoothing;
        if (!asked)
            continue;
        const auto smootherOf = [&](const QString& key) { return &(smoothers[key] = std::exchange(before[key], {})); };
        ChartLine& line = lines[index];
        Smoother* smoother = smootherOf(asked->key);
        if (!line.smoothed)
            line.smoothed = smoother->update(line.curve, asked->weight, asked->trendWidth);
        if (!line.band)
            continue;
        Smoother* lowest = smootherOf(asked->key + QLatin1StringView("\nlowest"));
        Smoother* highest = smootherOf(asked->key + QLatin1StringView("\nhighest"));
        if (!line.smoothedBand)
            line.smoothedBand = {lowest->update({line.band->lowest, {}, {}}, asked->weight, asked->trendWidth),
                                 highest->update({line.band->highest, {}, {}}, asked->weight, asked->trendWidth)};
    }
}

} // namespace tw
