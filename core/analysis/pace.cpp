#include "analysis/pace.h"

namespace tw {

std::optional<Pace> paceOf(const Series& line) {
    constexpr size_t kRecentSteps = 50;
    constexpr double kOutlier = 10;
    struct Gap {
        double seconds;
        double steps;
        [[nodiscard]] double rate() const { return seconds / steps; }
    };
    // A step may have several points. Each gap runs from the first point of one step to the first of the next.
    const Series timed = line.timed();
    std::vector<Gap> gaps;
    for (qint64 index = timed.isEmpty() ? 0 : timed.lowerBound(timed.last().step), looked = 1;
         index > 0 && size_t(looked) < kRecentSteps; ++looked) {
        const Point later = timed.at(index);
        index = qMin(index - 1, timed.lowerBound(timed.at(index - 1).step));
        if (const Point earlier = timed.at(index); later.timeMs >= earlier.timeMs)
            gaps.push_back(
                {double(later.timeMs - earlier.timeMs) / 1000, qMax(1.0, double(later.step) - double(earlier.step))});
    }
    if (gaps.empty())
        return std::nullopt;
    std::ranges::sort(gaps, {}, &Gap::rate);
    if (gaps.size() > 2 && gaps.back().rate() > kOutlier * gaps[gaps.size() / 2].rate())
        gaps.pop_back();
    Gap sum{0, 0};
    Pace pace;
    for (const Gap& gap : gaps) {
        sum = {sum.seconds + gap.seconds, sum.steps + gap.steps};
        pace.longestWaitSeconds = qMax(pace.longestWaitSeconds, gap.seconds);
    }
    pace.secondsPerStep = sum.rate();
    return pace.secondsPerStep > 0 ? std::optional(pace) : std::nullopt;
}

} // namespace tw
