#include "analysis/time_split.h"

#include "analysis/efficiency.h"

#include <map>

namespace tw {
namespace {

double secondsBetween(const Point& from, const Point& to) {
    return from.timeMs == kNoTime || to.timeMs == kNoTime ? 0 : qMax(0.0, double(to.timeMs - from.timeMs) / 1000);
}

/// The last moment at which the launch is known to have lived.
std::optional<double> lastSignOf(const Timeline& launch) {
    const std::optional<double> saved = launch.saves.empty() ? std::nullopt : launch.saves.back().releaseTime;
    return std::max({launch.startTime, launch.loopStartTime, saved,
                     launch.intervals.empty() ? std::nullopt : launch.intervals.back().endTime});
}

/// Its iterations after `kept` were done again by a later launch.
void addLaunch(TimeUse& use, const Timeline& launch, qint64 kept) {
    const double before = use.total();
    const double useful = trainingSeconds(launch, kept);
    use.seconds[TimeUse::Training] += useful;
    use.seconds[TimeUse::Lost] += trainingSeconds(launch, std::numeric_limits<qint64>::max()) - useful;
    for (const Timeline::Validation& validation : launch.validations)
        use.seconds[TimeUse::Validation] += validation.milliseconds / 1000;
    for (const Timeline::Save& save : launch.saves)
        use.seconds[TimeUse::Saving] += blockingSeconds(save).value_or(0);
    if (!launch.startTime)
        return;
    use.seconds[TimeUse::StartUp] += qMax(0.0, launch.loopStartTime.value_or(0) - *launch.startTime);
    const double rest = qMax(0.0, lastSignOf(launch).value_or(0) - *launch.startTime - (use.total() - before));
    const bool hasOnlySaves = launch.intervals.empty() && !launch.saves.empty(); // As progress.txt tells of a launch.
    use.seconds[hasOnlySaves ? TimeUse::Training : TimeUse::Other] += rest;
}

TimeUse ofLaunches(const std::vector<Timeline>& launches) {
    TimeUse use;
    qint64 kept = std::numeric_limits<qint64>::max();
    std::optional<double> nextStart;
    for (auto launch = launches.rbegin(); launch != launches.rend(); ++launch) {
        addLaunch(use, *launch, kept);
        if (const auto end = lastSignOf(*launch);
            end && nextStart && (launch->intervals.empty() || launch->intervals.back().endTime))
            use.seconds[TimeUse::Down] += qMax(0.0, *nextStart - *end);
        nextStart = launch->startTime;
        if (!launch->intervals.empty())
            kept = qMin(kept, launch->firstIteration.value_or(launch->intervals.front().iteration));
    }
    return use;
}

/// Between the last point before a restart and the first one after it, the run was losing work, and then down.
void addRestarts(TimeUse& use, const Curve& curve, const Series& line) {
    std::map<qint64, double> lostBefore; // By the index of the point at which the line resumed.
    for (const qint64 step : curve.resumes)
        lostBefore[line.lowerBound(step)] = 0;
    for (const Series& tail : curve.abandoned)
        lostBefore[line.lowerBound(tail.first().step)] += secondsBetween(tail.first(), tail.last());
    for (const auto& [index, lost] : lostBefore) {
        if (index == 0 || index == line.size()) // Before the line's first point, or after its last.
            continue;
        const double gap = secondsBetween(line.at(index - 1), line.at(index));
        use.seconds[TimeUse::Lost] += qMin(lost, gap);
        use.seconds[TimeUse::Down] += gap - qMin(lost, gap);
    }
}

} // namespace

std::optional<TimeUse> timeUseOf(const std::vector<Timeline>& launches, const Curve& leading,
                                 const Series& evalRuntimes) {
    TimeUse use = ofLaunches(launches);
    const Series line = leading.line.timed();
    if (use.seconds[TimeUse::Training] <= 0 && line.size() > 1) {
        use = {};
        addRestarts(use, leading, line);
        const double busy = qMax(0.0, secondsBetween(line.first(), line.last()) - use.total());
        double evaluating = 0;
        evalRuntimes.forEach(evalRuntimes.lowerBound(line.first().step), evalRuntimes.lowerBound(line.last().step),
                             [&](const Point& point) { evaluating += point.value > 0 ? point.value : 0; });
        use.seconds[TimeUse::Validation] = qMin(evaluating, busy);
        use.seconds[TimeUse::Training] = busy - use.seconds[TimeUse::Validation];
    }
    return use.total() > 0 && std::isfinite(use.total()) ? std::optional(use) : std::nullopt;
}

} // namespace tw
