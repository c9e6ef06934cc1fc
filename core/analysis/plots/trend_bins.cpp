#include "analysis/plots/trend_bins.h"

#include "analysis/plots/noise.h"

#include <numeric>

namespace tw {
namespace {

/// Bins one block. Its indexes count from the first point of the margin before the block.
class BlockBinner {
public:
    BlockBinner(std::vector<TrendBin>& bins, const Series& line, IndexSpan loaded, qint64 binSize)
        : m_bins(bins), m_line(line), m_offset(loaded.begin), m_size(loaded.end - loaded.begin), m_binSize(binSize),
          m_storage(size_t(m_size)), m_values(m_storage.data()) {
        line.forEach(loaded.begin, loaded.end,
                     [next = m_values](const Point& point) mutable { *next++ = point.value; });
        const Extent soFar = line.extent(0, loaded.end);
        m_range = soFar.hasFinite() ? soFar.max - soFar.min : 0;
    }

    void bin(qint64 begin, qint64 end) {
        const std::vector<qint64> breaks = findBreaks();
        for (size_t next = 1; next < breaks.size(); ++next) {
            m_stretch = {breaks[next - 1], breaks[next]};
            if (m_stretch.begin < end && m_stretch.end > begin)
                binStretch(qMax(begin, m_stretch.begin), qMin(end, m_stretch.end));
        }
    }

private:
    [[nodiscard]] Point pointAt(qint64 index) const { return m_line.at(m_offset + index); }
    [[nodiscard]] qint64 startOfStep(qint64 index) const {
        const qint64 step = pointAt(index).step;
        return index > 0 && pointAt(index - 1).step == step ? m_line.lowerBound(step) - m_offset : index;
    }
    /// The first index at or after `index` at which a new step begins, or `limit`.
    [[nodiscard]] qint64 nextStepStart(qint64 index, qint64 limit) const {
        if (index >= limit)
            return limit;
        const qint64 step = pointAt(index - 1).step;
        if (pointAt(index).step != step)
            return index;
        return qMin(limit, m_line.partitionPoint([step](const Point& point) { return point.step <= step; }) - m_offset);
    }
    /// The absolute difference from the previous value. 0 if either value is not finite.
    [[nodiscard]] double changeAt(qint64 index) const {
        const double change = std::abs(m_values[index] - m_values[index - 1]);
        return change <= std::numeric_limits<double>::max() ? change : 0;
    }

    /// The mean of the nearby changes that are much smaller than the change at `index`. Nothing if changes of that size
    /// are common there, as in a reward that is always 0 or 1.
    [[nodiscard]] std::optional<double> usualChangeNear(qint64 index) const {
        constexpr qint64 kReach = 64;
        const double half = changeAt(index) / 2;
        qint64 alike = 0;
        qint64 smaller = 0;
        qint64 still = 0;
        double sum = 0;
        for (qint64 other = qMax<qint64>(1, index - kReach); other < qMin(m_size, index + kReach); ++other) {
            const double change = changeAt(other);
            ++(change >= half ? alike : smaller);
            still += change == 0 ? 1 : 0;
            sum += change >= half ? 0 : change;
        }
        const qint64 mostAlike = 2 + (smaller - still) / 12;
        return smaller > 0 && alike <= mostAlike ? std::optional(sum / double(smaller)) : std::nullopt;
    }

    /// Whether the newest point may be a real continuation and not an outlier: it follows a long gap, or it could lie
    /// on the curve of the noiseless points before it.
    [[nodiscard]] bool lastPointMayBeReal() const {
        constexpr qint64 kLookedAt = 9;
        const qint64 last = m_size - 1;
        if (m_size <= kLookedAt)
            return true;
        const auto gapBefore = [this](qint64 index) {
            return double(pointAt(index).step) - double(pointAt(index - 1).step);
        };
        if (gapBefore(last) > 3 * qMax(1.0, gapBefore(last - 1)))
            return true;
        const std::vector<double> noise = noiseContributions({m_values + last - kLookedAt, m_values + last});
        const Extent earlier = m_line.extent(0, m_line.size() - 1);
        return std::ranges::max(noise) == 0 &&
               changeAt(last) <= qMax(20 * changeAt(last - 1), 1.5 * (earlier.max - earlier.min));
    }

    /// Replaces the value, and returns true, if the line returns to its previous level within two points.
    bool replaceOutlier(qint64 index, double usualChange) {
        const double before = m_values[index - 1];
        if (m_offset + index + 1 == m_line.size()) {
            const bool isOutlier = !lastPointMayBeReal();
            m_values[index] = isOutlier ? before : m_values[index];
            return isOutlier;
        }
        const double direction = m_values[index] > before ? 1 : -1;
        const double allowed = changeAt(index) / 3 + qMin(2 * usualChange, changeAt(index) / 6);
        for (qint64 next = index + 1; next < qMin(m_size, index + 3) && std::isfinite(m_values[next]); ++next) {
            const double left = (m_values[next] - before) * direction;
            if (left < (next == index + 1 ? allowed : qMin(allowed, 8 * usualChange))) {
                std::fill(m_values + index, m_values + next, left > 0 ? before / 2 + m_values[next] / 2 : before);
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] Extent extentOf(qint64 begin, qint64 end) const {
        Extent extent;
        for (qint64 index = qMax<qint64>(0, begin); index < qMin(m_size, end); ++index)
            extent.add(m_values[index]);
        return extent;
    }

    /// Whether the values from `index` on are clearly at a different level from the values before.
    [[nodiscard]] bool isJump(qint64 index, double usualChange) const {
        constexpr qint64 kLasting = 6;
        const Extent before = extentOf(index - kLasting, index);
        const Extent after = extentOf(index, index + kLasting);
        return changeAt(index) > 40 * usualChange ||
               qMax(before.min - after.max, after.min - before.max) > 3 * usualChange;
    }

    /// Whether a varying line becomes constant here at a new value, as a loss does when the trainer logs NaN as 0.
    [[nodiscard]] bool freezesAt(qint64 index) const {
        constexpr qint64 kBefore = 16;
        const double value = m_values[index];
        if (index + 2 >= m_size || m_values[index + 1] != value || m_values[index + 2] != value ||
            m_values[index - 1] == value)
            return false;
        const Extent before = extentOf(index - kBefore, index);
        return value < before.min || value > before.max;
    }

    /// The start of each stretch, followed by the end of the last. Also replaces outliers.
    [[nodiscard]] std::vector<qint64> findBreaks() {
        constexpr qint64 kGroup = 32;
        std::vector<qint64> breaks{0};
        for (qint64 first = 1; first < m_size; first += kGroup) {
            // Only a change that stands out in its group is worth a closer look.
            const qint64 end = qMin(m_size, first + kGroup);
            const qint64 begin = qMax<qint64>(1, end - kGroup);
            double sum = 0;
            for (qint64 index = begin; index < end; ++index)
                sum += changeAt(index);
            const double notable = 4 * sum / double(end - begin);
            for (qint64 index = first; index < end; ++index) {
                const double change = std::abs(m_values[index] - m_values[index - 1]);
                if (change <= notable && (index + 1 == m_size || m_values[index + 1] != m_values[index]))
                    continue;
                if (startsStretch(index, change > notable))
                    breaks.push_back(index);
            }
        }
        breaks.push_back(m_size);
        return breaks;
    }

    [[nodiscard]] bool startsStretch(qint64 index, bool isNotable) {
        if (!std::isfinite(m_values[index]) || !std::isfinite(m_values[index - 1]))
            return std::isfinite(m_values[index]) || std::isfinite(m_values[index - 1]);
        if (freezesAt(index))
            return true;
        const std::optional<double> usual = isNotable ? usualChangeNear(index) : std::nullopt;
        return usual && changeAt(index) > 4 * *usual && !replaceOutlier(index, *usual) && isJump(index, *usual);
    }

    void binStretch(qint64 begin, qint64 end) {
        if (!std::isfinite(m_values[begin])) {
            m_bins.push_back({.mean = pointAt(begin), .startsStretch = true});
            if (end - begin > 1)
                m_bins.push_back({.mean = pointAt(end - 1), .startsStretch = true});
            return;
        }
        m_noise = noiseContributions({m_values + m_stretch.begin, m_values + m_stretch.end});
        const qint64 lastStep = end == m_stretch.end ? qMax(begin, startOfStep(end - 1)) : end;
        while (begin < lastStep) {
            const qint64 next = nextStepStart(begin + (begin == m_stretch.begin ? 1 : m_binSize), lastStep);
            addBins(std::exchange(begin, next), next);
        }
        if (lastStep < end)
            addBins(lastStep, end);
    }

    [[nodiscard]] double varianceNear(qint64 begin, qint64 end) const {
        constexpr qint64 kLeastPoints = 64;
        const qint64 widening = qMax<qint64>(0, kLeastPoints - (end - begin)) / 2;
        const qint64 from = qMax(m_stretch.begin, begin - widening) - m_stretch.begin;
        const qint64 to = qMin(m_stretch.end, end + widening) - m_stretch.begin;
        return std::reduce(m_noise.begin() + from, m_noise.begin() + to) / double(to - from);
    }

    /// Adds the points as one bin if they, and one neighbour on each side, differ only by noise. Otherwise splits them
    /// in half and repeats.
    void addBins(qint64 begin, qint64 end) {
        constexpr double kNoiseWidth = 10; // In standard deviations.
        // A share of the line's range, or of the values themselves if that is less, for the sake of log scales.
        constexpr double kTolerance = 0.01;
        const double first = m_values[begin];
        double least = qMin(m_values[qMax(m_stretch.begin, begin - 1)], m_values[qMin(m_stretch.end - 1, end)]);
        double most = qMax(m_values[qMax(m_stretch.begin, begin - 1)], m_values[qMin(m_stretch.end - 1, end)]);
        double sum = 0; // Summing differences keeps a constant line exactly constant.
        for (qint64 index = begin; index < end; ++index) {
            least = std::min(least, m_values[index]);
            most = std::max(most, m_values[index]);
            sum += m_values[index] - first;
        }
        const double variance = varianceNear(begin, end);
        const double tolerance = kTolerance * qMin(m_range, qMax(std::abs(least), std::abs(most)));
        const qint64 middle = begin + (end - begin) / 2;
        if (end - begin > 1 && most - least > qMax(tolerance, kNoiseWidth * std::sqrt(variance))) {
            const qint64 stepStart = startOfStep(middle);
            if (const qint64 cut = stepStart > begin ? stepStart : nextStepStart(middle, end); cut < end) {
                addBins(begin, cut);
                addBins(cut, end);
                return;
            }
        }
        Point mean = pointAt(middle);
        mean.value = std::isfinite(sum) ? first + sum / double(end - begin) : first;
        m_bins.push_back({mean, double(end - begin), variance, begin == m_stretch.begin});
    }

    std::vector<TrendBin>& m_bins;
    const Series& m_line;
    qint64 m_offset; ///< The index in m_line of m_values[0].
    qint64 m_size;
    qint64 m_binSize;
    std::vector<double> m_storage;
    double* m_values;
    double m_range = 0;          ///< The line's range so far, since later points must not change earlier bins.
    IndexSpan m_stretch;         ///< The stretch that is being binned.
    std::vector<double> m_noise; ///< The noiseContributions() of m_stretch.
};

} // namespace

qint64 appendTrendBins(std::vector<TrendBin>& bins, const Series& line, IndexSpan launch, qint64 begin,
                       qint64 binSize) {
    constexpr qint64 kLeastBlock = 2048;
    const qint64 lastStep = line.at(qMin(launch.end, begin + qMax(kLeastBlock, binSize)) - 1).step;
    const qint64 end =
        qBound(begin + 1, line.partitionPoint([&](const Point& point) { return point.step <= lastStep; }), launch.end);
    const IndexSpan loaded{qMax(launch.begin, begin - kTrendMargin), qMin(launch.end, end + kTrendMargin)};
    BlockBinner(bins, line, loaded, binSize).bin(begin - loaded.begin, end - loaded.begin);
    return end;
}

} // namespace tw
