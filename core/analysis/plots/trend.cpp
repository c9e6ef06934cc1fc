#include "analysis/plots/trend.h"

#include "analysis/plots/noise.h"

#include <numeric>

namespace tw {
namespace {

/// A long line has between this many bins and twice as many, and more where it is steep.
constexpr qint64 kLeastTrendBins = 256;
/// With fewer points, noise cannot be told from the curve's shape.
constexpr qint64 kLeastTrendPoints = 10;
constexpr qint64 kWidestTrendFit = 32;

qint64 trendBinSize(qint64 points) {
    return qMax<qint64>(1, qint64(std::bit_floor(quint64(points / kLeastTrendBins))));
}

qint64 trendHalfWidth(qint64 bins, double width) {
    return qMax<qint64>(1, qRound64(width * double(qMin(4 + bins / 20, kWidestTrendFit))));
}

/// The second stage of computing a trend: fit a straight line to the bins around each bin.
class TrendFitter {
public:
    explicit TrendFitter(std::span<const TrendBin> bins) : m_bins(bins.data()), m_size(std::ssize(bins)) {
        measureNoise(bins);
        findStretches();
    }

    /// Appends the trend at each bin from `first` on. A fit uses up to `halfWidth` bins on each side, all from the same
    /// stretch. If a narrower fit differs from it by more than noise can explain, the narrower fit is used.
    void append(SeriesWriter& trend, qint64 first, qint64 halfWidth) const {
        for (size_t next = 1; next < m_starts.size(); ++next) {
            const IndexSpan stretch{m_starts[next - 1], m_starts[next]};
            for (qint64 index = qMax(first, stretch.begin); index < stretch.end; ++index) {
                Point point = m_bins[index].mean;
                if (const double value = trendAt(index, stretch, halfWidth); std::isfinite(value))
                    point.value = value;
                trend.append(point);
            }
        }
    }

private:
    struct Estimate {
        double value = 0;
        double variance = 0; ///< As a multiple of one point's.
    };

    /// Also measures the noise between bins, because slow noise does not show between single points.
    void measureNoise(std::span<const TrendBin> bins) {
        constexpr qint64 kReach = 24;
        std::vector<double> values(bins.size());
        std::ranges::transform(bins, values.begin(), [](const TrendBin& bin) { return bin.mean.value; });
        std::vector<double> shares = noiseContributions(values);
        for (size_t index = 1; index + 1 < bins.size(); ++index) {
            const bool isAtBreak = bins[index].startsStretch || bins[index + 1].startsStretch;
            const double count = std::min({bins[index - 1].count, bins[index].count, bins[index + 1].count});
            shares[index] = isAtBreak ? 0 : shares[index] * count;
        }
        for (qint64 index = 0; index < m_size; ++index) {
            const qint64 from = qMax<qint64>(0, index - kReach);
            const qint64 to = qMin(m_size, index + kReach + 1);
            const double between = std::accumulate(shares.begin() + from, shares.begin() + to, 0.0) / double(to - from);
            m_variances.push_back(qMax(m_bins[index].variance, between));
        }
    }

    [[nodiscard]] Estimate meanOf(qint64 begin, qint64 end) const {
        double sum = 0;
        double count = 0;
        for (qint64 index = begin; index < end; ++index) {
            sum += m_bins[index].mean.value * m_bins[index].count;
            count += m_bins[index].count;
        }
        return {sum / count, 1 / count};
    }

    /// By how many standard deviations the level changes just before this bin. 0 if a slope explains the change.
    [[nodiscard]] double shiftAt(qint64 index) const {
        if (index < 2 * kLevelBins || index + 2 * kLevelBins > m_size || m_variances[size_t(index)] <= 0)
            return 0;
        const Estimate before = meanOf(index - kLevelBins, index);
        const Estimate after = meanOf(index, index + kLevelBins);
        const double change = after.value - before.value;
        const double shift =
            std::abs(change) / std::sqrt(m_variances[size_t(index)] * (before.variance + after.variance));
        if (!(shift > kLeastShift) || std::any_of(m_bins + index - 2 * kLevelBins + 1, m_bins + index + 2 * kLevelBins,
                                                  [](const TrendBin& bin) { return bin.startsStretch; }))
            return 0;
        const double earlier = before.value - meanOf(index - 2 * kLevelBins, index - kLevelBins).value;
        const double later = meanOf(index + kLevelBins, index + 2 * kLevelBins).value - after.value;
        const double sudden = meanOf(index, index + 2).value - meanOf(index - 2, index).value;
        return std::abs(earlier) + std::abs(later) < 0.7 * std::abs(change) && sudden / change > 0.7 ? shift : 0;
    }

    /// Finds the start of each stretch, including at jumps that are too small to see in single points.
    void findStretches() {
        std::vector<double> shifts;
        for (qint64 index = 0; index < m_size; ++index)
            shifts.push_back(shiftAt(index));
        for (qint64 index = 0; index < m_size; ++index) {
            const auto shift = shifts.begin() + index;
            if (index == 0 || m_bins[index].startsStretch ||
                (*shift > 0 && std::max_element(shift - kLevelBins, shift + kLevelBins) == shift))
                m_starts.push_back(index);
        }
        m_starts.push_back(m_size);
    }

    /// Fits a straight line to the bins around `index`, with more weight for nearer bins, and evaluates it at that
    /// bin's step.
    [[nodiscard]] Estimate fitAt(qint64 index, IndexSpan stretch, qint64 halfWidth) const {
        // Near an end of the stretch, take more bins from the other side.
        const qint64 begin = qMax(stretch.begin, qMin(index - halfWidth, stretch.end - 2 * halfWidth - 1));
        const qint64 end = qMin(stretch.end, begin + 2 * halfWidth + 1);
        const double perBin = 1 / double(qMax(index - begin + 1, end - index));
        const Point& own = m_bins[index].mean;
        double weights = 0;
        double sumX = 0;
        double sumXX = 0;
        double sumY = 0;
        double sumXY = 0;
        double least = 0;
        double most = 0;
        for (qint64 other = begin; other < end; ++other) {
            const TrendBin& bin = m_bins[other];
            const double distance = double(other - index) * perBin;
            const double weight = bin.count * (1 - distance * distance) * (1 - distance * distance);
            const double x = double(bin.mean.step) - double(own.step);
            const double y = bin.mean.value - own.value;
            weights += weight;
            sumX += weight * x;
            sumXX += weight * x * x;
            sumY += weight * y;
            sumXY += weight * x * y;
            least = std::min(least, y);
            most = std::max(most, y);
        }
        const double spread = weights * sumXX - sumX * sumX;
        const double offset = spread > 0 ? (sumXX * sumY - sumX * sumXY) / spread : sumY / weights;
        constexpr double kSquaredWeights = 0.75; // The sum of the squared weights, relative to the sum of the weights.
        return {own.value + std::clamp(offset, least, most),
                kSquaredWeights * (spread > 0 ? sumXX / spread : 1 / weights)};
    }

    [[nodiscard]] double trendAt(qint64 index, IndexSpan stretch, qint64 halfWidth) const {
        // In standard deviations. A difference below kNoise is noise, and one above kShape is the curve's real shape.
        constexpr double kNoise = 2.2;
        constexpr double kShape = 4.5;
        const TrendBin& bin = m_bins[index];
        const double variance = m_variances[size_t(index)];
        if (variance <= 0 || stretch.end - stretch.begin < 3)
            return bin.mean.value;
        double value = fitAt(index, stretch, halfWidth).value;
        for (qint64 width = halfWidth; width > 0;) {
            width = width > 3 ? width / 2 : 0;
            const Estimate narrower =
                width > 0 ? fitAt(index, stretch, width) : Estimate{bin.mean.value, 2 / bin.count};
            const double deviations = std::abs(narrower.value - value) / std::sqrt(variance * narrower.variance);
            value += (narrower.value - value) * std::clamp((deviations - kNoise) / (kShape - kNoise), 0.0, 1.0);
        }
        return value;
    }

    static constexpr qint64 kLevelBins = 8;
    static constexpr double kLeastShift = 5;

    const TrendBin* m_bins;
    qint64 m_size;
    std::vector<double> m_variances; ///< Of one point, at each bin.
    std::vector<qint64> m_starts;    ///< Of the stretches, and last the end.
};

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

qint64 Trend::reach(qint64 points, double width) {
    const qint64 binSize = trendBinSize(points);
    return qMin(binSize * trendHalfWidth(points / binSize, width), points / 2);
}

const Series& Trend::update(const Series& raw, const std::vector<qint64>& restarts, double width) {
    const qint64 binSize = trendBinSize(raw.size());
    const bool isCutAlike = binSize == m_binSize && restarts == m_restarts;
    const qint64 samePoints = isCutAlike ? raw.sharedStart(m_raw) : 0;
    const bool isSame = std::exchange(m_width, width) == width && samePoints == qMax(raw.size(), m_raw.size());
    m_raw = raw;
    m_restarts = restarts;
    m_binSize = binSize;
    if (raw.size() < kLeastTrendPoints)
        return m_raw;
    if (isSame)
        return m_trendPoints.series();
    const qint64 sameBins = updateBins(samePoints);
    const qint64 halfWidth = trendHalfWidth(qMin(raw.size() / binSize, std::ssize(m_bins)), width);
    // The trend at a bin depends on no bin that is further away than this.
    const qint64 influence = 2 * qMax(halfWidth, kWidestTrendFit) + 48;
    const qint64 sameCorners =
        std::exchange(m_halfWidth, halfWidth) == halfWidth ? qMax<qint64>(0, sameBins - influence) : 0;
    m_trendPoints.series().takeFrom(sameCorners);
    m_trendPoints.pack();
    const qint64 skipped = qMax<qint64>(0, sameCorners - influence);
    TrendFitter(std::span(m_bins).subspan(size_t(skipped))).append(m_trendPoints, sameCorners - skipped, halfWidth);
    return m_trendPoints.series();
}

} // namespace tw
