#include "model/timeline.h"

#include <algorithm>

namespace tw {

Timeline::Save& Timeline::saveOf(qint64 iteration) {
    const auto place = std::ranges::lower_bound(saves, iteration, {}, &Save::iteration);
    return place != saves.end() && place->iteration == iteration ? *place
                                                                 : *saves.insert(place, {.iteration = iteration});
}

void Timeline::add(const Interval& interval) {
    constexpr size_t kRound = 4096;
    constexpr size_t kFirstKept = 2;
    intervals.push_back(interval);
    if (intervals.size() < 2 * kRound + saves.size())
        return;
    std::vector<Interval> merged(intervals.begin(), intervals.begin() + kFirstKept);
    for (size_t index = kFirstKept; index < intervals.size(); ++index) {
        const Interval& first = intervals[index];
        if (index + kRound / 4 >= intervals.size() ||
            std::ranges::binary_search(saves, first.iteration, {}, &Save::iteration)) {
            merged.push_back(first);
            continue;
        }
        Interval both = intervals[++index];
        const double early = double(first.iteration - merged.back().iteration) * first.millisecondsEach;
        const double late = double(both.iteration - first.iteration) * both.millisecondsEach;
        both.leastMilliseconds = qMin(first.least(), both.least());
        both.bestTflops = qMax(first.best(), both.best());
        both.millisecondsEach = (early + late) / double(both.iteration - merged.back().iteration);
        if (both.tflopsPerGpu && early + late > 0)
            both.tflopsPerGpu = (early * first.tflopsPerGpu.value_or(0) + late * *both.tflopsPerGpu) / (early + late);
        merged.push_back(both);
    }
    intervals = std::move(merged);
}

void Timeline::fillFrom(const Timeline& other) {
    const auto fill = [](auto& own, const auto& others) { own = own ? own : others; };
    fill(firstIteration, other.firstIteration);
    fill(targetIterations, other.targetIterations);
    fill(startTime, other.startTime);
    fill(loopStartTime, other.loopStartTime);
    fill(isLoopOver, other.isLoopOver);
    if (intervals.empty()) {
        intervals = other.intervals;
        repeatsFirstIteration = other.repeatsFirstIteration;
        isEstimate = other.isEstimate;
    }
    if (validations.empty())
        validations = other.validations;
    for (const Save& known : other.saves) {
        Save& save = saveOf(known.iteration);
        fill(save.isDurable, known.isDurable);
        fill(save.blockingMilliseconds, known.blockingMilliseconds);
        fill(save.startTime, known.startTime);
        fill(save.releaseTime, known.releaseTime);
        fill(save.totalTflop, known.totalTflop);
    }
}

} // namespace tw
