#pragma once

#include "analysis/plots/trend_bins.h"

namespace tw {

/// The line through the middle of a curve's noise. It does not lag, and it equals the curve where the curve has no
/// noise. docs/reference/charts.md describes the method.
class Trend {
public:
    /// Returns the trend as points at some of the steps of `raw`. `restarts` are steps in ascending order. Only the
    /// points that are new or changed since the last call are processed, except that all are processed again whenever
    /// their number doubles. `width` scales how many points each fit takes.
    const Series& update(const Series& raw, const std::vector<qint64>& restarts, double width = 1);
    /// About how many points on each side the widest fit takes, in a line of that many points.
    [[nodiscard]] static qint64 reach(qint64 points, double width);

private:
    struct Block {
        qint64 endPoint = 0;
        qint64 endBin = 0;
    };

    /// Returns how many bins are unchanged.
    qint64 updateBins(qint64 samePoints);

    Series m_raw;
    std::vector<qint64> m_restarts;
    qint64 m_binSize = 0;
    double m_width = 1;
    qint64 m_halfWidth = 0;
    std::vector<Block> m_blocks;
    std::vector<TrendBin> m_bins;
    SeriesWriter m_trendPoints; ///< The trend's points, one for each bin.
};

} // namespace tw
