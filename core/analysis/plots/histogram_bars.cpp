#include "analysis/plots/histogram_bars.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tw {
namespace {

/// How many values lie below each of the rising `edges`.
QList<double> countsBelow(const Histogram& histogram, const QList<double>& edges) {
    QList<double> below;
    double passed = 0;
    qsizetype bucket = 0;
    for (const double edge : edges) {
        while (bucket < histogram.counts.size() && histogram.edges[bucket + 1] < edge)
            passed += histogram.counts[bucket++];
        const double left = histogram.edges[bucket];
        const bool isInside = bucket < histogram.counts.size() && edge > left;
        // Halving prevents overflow for huge values.
        const double width = isInside ? histogram.edges[bucket + 1] / 2 - left / 2 : 0;
        below += passed + (width > 0 ? histogram.counts[bucket] * ((edge / 2 - left / 2) / width) : 0);
    }
    return below;
}

} // namespace

double totalOf(const Histogram& histogram) {
    return std::accumulate(histogram.counts.begin(), histogram.counts.end(), 0.0);
}

double quantileOf(const Histogram& histogram, double share) {
    const double wanted = share * totalOf(histogram);
    double passed = 0;
    for (qsizetype bucket = 0; bucket < histogram.counts.size(); ++bucket) {
        const double count = histogram.counts[bucket];
        if (count > 0 && passed + count >= wanted)
            return std::lerp(histogram.edges[bucket], histogram.edges[bucket + 1],
                             qMin(1.0, (wanted - passed) / count));
        passed += count;
    }
    return qQNaN();
}

Histogram withEvenBuckets(const Histogram& histogram, int most) {
    const double total = totalOf(histogram);
    if (total <= 0)
        return {};
    const double low = quantileOf(histogram, 0);
    const double high = quantileOf(histogram, 1);
    if (!(low < high))
        return {{low, low}, {total}};
    const double width = histogram.edges[1] - histogram.edges[0];
    const auto isUneven = [&](double left, double right) { return !(std::abs(right - left - width) <= width / 100); };
    if (histogram.counts.size() <= most &&
        std::ranges::adjacent_find(histogram.edges, isUneven) == histogram.edges.end())
        return histogram;
    Histogram even;
    for (int edge = 0; edge <= most; ++edge)
        even.edges += std::lerp(low, high, double(edge) / most);
    QList<double> below = countsBelow(histogram, even.edges);
    below.last() = total;
    for (int bucket = 0; bucket < most; ++bucket)
        even.counts += qMax(0.0, below[bucket + 1] - below[bucket]);
    return even;
}

} // namespace tw
