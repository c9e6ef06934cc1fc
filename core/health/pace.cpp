#include "health/pace.h"

#include <algorithm>

namespace tw {

std::optional<Pace> paceOf(const Series& line) {
    constexpr qint64 kRecentPoints = 50;
    constexpr double kOutlier = 10;
    struct Gap {
        double seconds;
        double steps;
        [[nodiscard]] double rate() const { return seconds / steps; }
    };
    std::vector<Gap> gaps;
    std::optional<Point> previous;
    line.forEach(qMax<qint64>(0, line.size() - kRecentPoints), line.size(), [&](const Point& point) {
        if (previous && previous->timeMs != kNoTime && point.timeMs >= previous->timeMs)
            gaps.push_back({double(point.timeMs - previous->timeMs) / 1000,
                            qMax(1.0, double(point.step) - double(previous->step))});
        previous = point;
    });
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
