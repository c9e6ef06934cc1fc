#include "runs/launches/clock_errors.h"

#include "runs/launches/run_grouping.h"

namespace tw {
namespace {

/// How far the steps of a launch can lie beyond its last point: a writer may hold back two minutes of them.
double unloggedSteps(const Series& line) {
    const double seconds = double(line.last().timeMs - line.first().timeMs) / 1000;
    const double steps = double(line.last().step) - double(line.first().step);
    return 2 * usualStepGap(line) + (seconds > 0 ? 180 * steps / seconds : 0);
}

void noteLowestSteps(QMap<QString, qint64>& lowest, const Launch& launch) {
    for (const Section& section : launch.points) {
        for (const auto& [tag, curve] : section.curves.asKeyValueRange()) {
            if (const std::optional<qint64> first = curve.line.firstStep())
                lowest[tag] = qMin(*first, lowest.value(tag, *first));
        }
    }
}

/// `lowestLater` has each tag's lowest step in the launches after this one, which spares most launches any search.
void moveBehindResumed(Launches& launches, Launches::iterator launch, const QMap<QString, qint64>& lowestLater) {
    constexpr qint64 kLargestErrorMs = 26LL * 3600 * 1000; // The widest difference between time zones.
    const QString tag = launch->mainTag();
    const Series own = launch->line(tag);
    if (launch->startMs == 0 || own.isEmpty() || lowestLater.value(tag, own.first().step) >= own.first().step ||
        startsAfresh(*launch))
        return;
    const auto leadsToIt = [&, gap = usualStepGap(own), settings = allSettingsOf(*launch)](const Launch& other) {
        const Series line = other.line(tag);
        return !line.isEmpty() && line.first().step < own.first().step &&
               double(line.last().step) + gap + unloggedSteps(line) >= double(own.first().step) &&
               !differInDefiningSetting(settings, allSettingsOf(other));
    };
    if (std::any_of(std::make_reverse_iterator(launch), launches.rend(), leadsToIt))
        return;
    const auto resumed = std::find_if(launch + 1, launches.end(), leadsToIt);
    if (resumed != launches.end() && resumed->endMs - launch->startMs < kLargestErrorMs)
        std::rotate(launch, launch + 1, resumed + 1);
}

} // namespace

void undoClockErrors(Launches& launches) {
    QMap<QString, qint64> lowestLater;
    for (auto launch = launches.end(); launches.size() > 1 && launch != launches.begin();) {
        --launch;
        // Counting the launch itself changes no comparison with its own first step, and it may move afterwards.
        noteLowestSteps(lowestLater, *launch);
        moveBehindResumed(launches, launch, lowestLater);
    }
}

} // namespace tw
