#pragma once

#include "model/series.h"

// The first half of finding a trend: it reduces a line to some hundred means, and finds where the line is broken.
// A stretch is a part of the line with no restart, non-finite value or jump inside it.
namespace tw {

/// Neighbouring points of one stretch that differ only by noise. A stretch's first and last step are bins of their own.
struct TrendBin {
    Point mean; ///< With the step and time of the middle point.
    double count = 1;
    double variance = 0; ///< Of the noise of one point.
    bool startsStretch = false;
};

/// Points with no restart between them, by their indexes.
struct IndexSpan {
    qint64 begin = 0;
    qint64 end = 0;
};

/// The bins of a block depend on this many points on either side of it.
constexpr qint64 kTrendMargin = 96;

/// Appends the bins of one block of points from `begin` on, which lies in `launch`, and returns where the block ends.
/// A bin has about `binSize` points, and fewer where the curve is steep. Lone outliers are left out.
qint64 appendTrendBins(std::vector<TrendBin>& bins, const Series& line, IndexSpan launch, qint64 begin, qint64 binSize);

} // namespace tw
