#include "analysis/plots/trend.h"

#include "analysis/plots/trend_fit.h"

namespace tw {
namespace {

/// A line has from this many to twice as many bins, and more where it is steep.
constexpr qint64 kLeastTrendBins = 256;
/// Among fewer points, noise cannot be told from shape.
constexpr qint64 kLeastTrendPoints = 10;

} // namespace

qint64 Trend::updateBins(qint64 samePoints) {
    while (!m_blocks.empty() && m_blocks.back().endPoint + kTrendMargin >= samePoints)
        m_blocks.pop_back();
    const Block kept = m_blocks.empty() ? Block() : m_blocks.back();
    m_bins.resize(size_t(kept.endBin));
    for (qint64 begin = kept.endPoint; begin < m_raw.size();) {
        const auto next = std::ranges::upper_bound(m_restarts, m_raw.at(begin).step);
        const IndexSpan launch{next == m_restarts.begin() ? 0 : m_raw.lowerBound(*(next - 1)),
                               next == m_restarts.end() ? m_raw.size() : m_raw.lowerBound(*next)};
        begin = appendTrendBins(m_bins, m_raw, launch, begin, m_binSize);
        m_blocks.push_back({begin, std::ssize(m_bins)});
    }
    return kept.endBin;
}

const Series& Trend::update(const Series& raw, const std::vector<qint64>& restarts) {
    const auto binSize = qMax<qint64>(1, qint64(std::bit_floor(quint64(raw.size() / kLeastTrendBins))));
    const bool isCutAlike = binSize == m_binSize && restarts == m_restarts;
    const qint64 samePoints = isCutAlike ? raw.sharedStart(m_raw) : 0;
    const bool isSame = samePoints == qMax(raw.size(), m_raw.size());
    m_raw = raw;
    m_restarts = restarts;
    m_binSize = binSize;
    if (raw.size() < kLeastTrendPoints)
        return m_raw;
    if (isSame)
        return m_corners.series();
    const qint64 sameBins = updateBins(samePoints);
    const qint64 halfWidth = qMin(4 + qMin(raw.size() / binSize, std::ssize(m_bins)) / 20, kWidestTrendFit);
    const qint64 sameCorners =
        std::exchange(m_halfWidth, halfWidth) == halfWidth ? qMax<qint64>(0, sameBins - kTrendFitReach) : 0;
    m_corners.series().takeFrom(sameCorners);
    m_corners.pack();
    appendTrendFits(m_corners, m_bins, sameCorners, halfWidth);
    return m_corners.series();
}

} // namespace tw
