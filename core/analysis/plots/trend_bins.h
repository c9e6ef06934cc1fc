#pragma once

#include "model/series.h"

// The first stage of computing a trend: reduce a line to a few hundred means (bins), and find where the line breaks. A
// stretch is a part of the line that contains no restart, non-finite value or jump.
namespace tw {

/// Consecutive points of one stretch that differ only by noise. The first and the last step of a stretch each get their
/// own bin.
struct TrendBin {
    Point mean; ///< With the step and time of the middle point.
    double count = 1;
    double variance = 0; ///< The variance of the noise of one point.
    bool startsStretch = false;
};

/// A range of indexes into a line. `end` is exclusive.
struct IndexSpan {
    qint64 begin = 0;
    qint64 end = 0;
};

/// The bins of a block depend on this many points on either side of it.
constexpr qint64 kTrendMargin = 96;

/// Appends the bins for one block of points that starts at index `begin` inside `launch`, and returns the block's end.
/// A bin has about `binSize` points, or fewer where the curve is steep. Isolated outliers are left out.
qint64 appendTrendBins(std::vector<TrendBin>& bins, const Series& line, IndexSpan launch, qint64 begin, qint64 binSize);

} // namespace tw
