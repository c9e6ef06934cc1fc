#pragma once

#include "analysis/plots/trend_bins.h"

#include <span>

// The second half of finding a trend: straight lines, fitted to the bins around each bin.
namespace tw {

constexpr qint64 kWidestTrendFit = 32;
/// The trend at a bin depends on no bin that is further away than this.
constexpr qint64 kTrendFitReach = 2 * kWidestTrendFit + 48;

/// Appends the trend at each bin from `first` on. A fit takes up to `halfWidth` bins on either side, all of one
/// stretch. Where a narrower fit differs from it by more than noise explains, the narrower one counts.
void appendTrendFits(SeriesWriter& trend, std::span<const TrendBin> bins, qint64 first, qint64 halfWidth);

} // namespace tw
