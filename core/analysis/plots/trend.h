#pragma once

#include "analysis/plots/trend_bins.h"

namespace tw {

/// The line through the middle of a curve's noise. It does not lag, and is the curve itself where that has no noise.
/// docs/charts.md states the rule.
class Trend {
public:
    /// Returns the corners of the trend, at some of the steps of `raw`. `restarts` are rising steps.
    /// Costs only the points that are new or changed since the last call, and all points each time their number
    /// doubles.
    const Series& update(const Series& raw, const std::vector<qint64>& restarts);

private:
    struct Block {
        qint64 endPoint = 0;
        qint64 endBin = 0;
    };

    /// Returns how many bins are as they were.
    qint64 updateBins(qint64 samePoints);

    Series m_raw;
    std::vector<qint64> m_restarts;
    qint64 m_binSize = 0;
    qint64 m_halfWidth = 0;
    std::vector<Block> m_blocks;
    std::vector<TrendBin> m_bins;
    SeriesWriter m_corners; ///< One for each bin.
};

} // namespace tw
