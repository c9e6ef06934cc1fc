#include "runs/run_efficiency.h"

#include "analysis/efficiency.h"
#include "analysis/plots/x_mapping.h"
#include "analysis/run_figures.h"
#include "analysis/time_split.h"
#include "model/curve.h"

namespace tw {
namespace {

/// A launch writes to the progress file shortly after it has printed its first time.
constexpr double kSameLaunchSeconds = 1800;

qint64 latestLaunchStep(const Curve& curve) {
    const qint64 step = curve.resumes.empty() ? std::numeric_limits<qint64>::min() : curve.resumes.back();
    return curve.abandoned.empty() ? step : qMax(step, curve.abandoned.back().first().step);
}

/// The latest launch as the curves show it: by the trainer's own iteration times, or else by the times of the points.
Timeline timelineOfCurves(const RunDetail& run, const QVariantMap& settings) {
    constexpr qint64 kMostIntervals = 20'000;
    const Curve leading = run.curves.value(leadingTag(run));
    const Series timed = settings.contains(u"train_iters"_s) ? lineOfRole(run, u"step_time"_s) : Series();
    const Series line = (timed.isEmpty() ? leading.line : timed).timed();
    const qint64 begin = line.lowerBound(latestLaunchStep(leading));
    const qint64 end = line.size();
    const qint64 count = qMin(end - begin, timed.isEmpty() ? 2 : kMostIntervals);
    const Series throughput = lineOfRole(run, u"tflops"_s);
    const XMapping samples(XMode::Samples, {}, consumed(u"samples"_s, run.curves, run.roles));
    const auto isCount = [](double value) { return value >= 0 && value < 1e18; };

    Timeline timeline{.isEstimate = timed.isEmpty() || count < end - begin};
    for (qint64 number = timed.isEmpty() ? 1 : 0; number < count; ++number) {
        const Point point = line.at(begin + number * (end - begin - 1) / qMax<qint64>(1, count - 1));
        const Point first = line.at(begin);
        Timeline::Interval interval{
            .iteration = point.step, .millisecondsEach = 1000 * point.value, .endTime = double(point.timeMs) / 1000};
        if (timed.isEmpty()) {
            timeline.firstIteration = first.step;
            interval.millisecondsEach = double(point.timeMs - first.timeMs) / (double(point.step) - double(first.step));
        } else {
            interval.tflopsPerGpu = throughput.valueAt(point.step);
        }
        if (first.step < 0 || !std::isfinite(interval.millisecondsEach) || interval.millisecondsEach < 0)
            continue;
        if (const double all = samples.x(point), batch = all - samples.x({point.step - 1});
            samples.mode() == XMode::Samples && isCount(all) && isCount(batch)) {
            interval.samples = qRound64(all);
            interval.batchSize = qRound64(batch);
        }
        timeline.intervals.push_back(interval);
    }
    return timeline;
}

} // namespace

void addEfficiency(RunDetail& run, const std::vector<Timeline>& printed, const std::vector<Timeline>& recorded,
                   const QVariantMap& settings) {
    std::vector<Timeline> launches = printed.empty() ? std::vector<Timeline>(1) : printed;
    const std::optional<double> firstStart = launches.front().startTime;
    for (qsizetype earlier = 0; const Timeline& launch : recorded) {
        const auto same = std::find_if(launches.rbegin(), launches.rend() - earlier, [&](const Timeline& own) {
            return own.startTime && launch.startTime > *own.startTime - 60 &&
                   launch.startTime < *own.startTime + kSameLaunchSeconds;
        });
        if (same != launches.rend() - earlier)
            same->fillFrom(launch);
        else if (!firstStart && &launch == &recorded.back())
            launches.back().fillFrom(launch);
        else if (!firstStart || launch.startTime < firstStart)
            launches.insert(launches.begin() + earlier++, launch);
    }
    const bool isPrinted = !launches.back().intervals.empty();
    run.timeUse = timeUseOf(isPrinted ? launches : std::vector<Timeline>(), run.curves.value(leadingTag(run)),
                            run.curves.value(u"eval/runtime"_s).line);
    if (run.timeUse)
        run.timeUse->isFromPoints = !isPrinted;

    Timeline& latest = launches.back();
    if (!isPrinted) {
        const Timeline shown = timelineOfCurves(run, settings);
        latest.firstIteration = shown.firstIteration ? shown.firstIteration : latest.firstIteration;
        latest.fillFrom(shown);
    }
    latest.targetIterations = latest.targetIterations ? latest.targetIterations : run.maxSteps;
    const std::optional<Checkpoint> saved = newestResumable(run.checkpoints);
    run.efficiency =
        efficiencyOf(launches, settings, saved && saved->step <= run.step ? std::optional(saved->step) : std::nullopt);
    // Without the trainer's own times, the launch is one interval, which ends at its last point.
    if (const auto first = run.efficiency.find(u"first_logged_train_iterations_finish_time"_s);
        first != run.efficiency.end() && !isPrinted && latest.intervals.size() == 1) {
        const Curve leading = run.curves.value(leadingTag(run));
        const Series line = leading.line.timed();
        if (const qint64 index = line.lowerBound(latestLaunchStep(leading)); index < line.size())
            *first = line.at(index).timeMs;
    }
    if (const auto share = dataWaitShare(lineOfRole(run, u"data_time"_s), lineOfRole(run, u"model_time"_s)))
        run.efficiency[u"data_wait_share"_s] = *share;
    run.estimates = run.efficiency.keys();
    run.estimates.removeIf([&](const QString& figure) { return !isEstimate(figure, latest); });
}

} // namespace tw
