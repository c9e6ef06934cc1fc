#include "analysis/forecasts/checkpoint_forecasts.h"

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "base/numbers.h"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

/// Figures: the free bytes, those still needed, and the step of the first save that does not fit.
Wording fullDiskWording(const Finding& finding) {
    return {Tr::tr("The disk will fill up before the end"),
            Tr::tr("The remaining checkpoints need %1, and %2 is free. The save at step %3 will not fit.")
                .arg(formatBytes(wholeOf(finding.figures.value(1))), formatBytes(wholeOf(finding.figures.value(0))),
                     formatCount(wholeOf(finding.figures.value(2)))),
            Tr::tr("Move or delete older checkpoints before then. Next time, keep fewer, as with save_total_limit.")};
}

/// Figures: the seconds that the whole run takes, and 1 if saving is switched off.
Wording noCheckpointWording(const Finding& finding) {
    const QString duration = formatDuration(finding.figures.value(0));
    return {Tr::tr("No checkpoint is planned"),
            finding.figures.value(1) > 0
                ? Tr::tr("The run takes about %1, and saving is switched off.").arg(duration)
                : Tr::tr("The run takes about %1, and its first save comes only with its last step.").arg(duration),
            Tr::tr("A crash would lose all of it. If that matters, start it again with saves about an hour apart.")};
}

/// 0 if it is not known how often the run saves, or how many checkpoints it keeps.
qint64 plannedSaveInterval(const RunDetail& run, const Checkpoints& usable) {
    if (const std::optional<qint64> interval = run.saving.stepsBetweenSaves(run.maxSteps))
        return *interval;
    const bool savesEachEpoch = run.argument(u"save_strategy"_s).toString() == "epoch"_L1;
    return savesEachEpoch && usable.size() > 1 ? usable.last().step - usable[usable.size() - 2].step : 0;
}

} // namespace

std::optional<Finding> forecastFullDisk(const RunDetail& run) {
    Checkpoints usable = run.checkpoints;
    usable.removeIf([](const Checkpoint& checkpoint) { return !checkpoint.isUsable(); });
    const auto interval = double(run.saving.isOff ? 0 : plannedSaveInterval(run, usable));
    if (usable.isEmpty() || usable.last().bytes <= 0 || interval <= 0 || !run.freeBytes || !run.maxSteps)
        return std::nullopt;
    const auto count = double(usable.size());
    const double saved = std::floor(double(usable.last().step) / interval);
    const double beforeStart =
        run.launches.empty() ? 0 : std::floor(double(run.launches.back().firstStep().value_or(0)) / interval);
    if (run.saving.keptCount <= 0 && count < saved - beforeStart) // Something else removes old checkpoints.
        return std::nullopt;
    // There is a save at the last step too. A trainer removes the oldest checkpoint only after it has saved a new one.
    double added = usable.last().step >= *run.maxSteps ? 0 : std::ceil(double(*run.maxSteps) / interval) - saved;
    if (run.saving.keptCount > 0)
        added = qMin(added, qMax(1.0, double(run.saving.keptCount) + 1 - count));
    const auto size = double(usable.last().bytes);
    const Checkpoint& newest = run.checkpoints.last();
    const double written = newest.condition == Checkpoint::Writing ? double(newest.bytes) : 0;
    const double fitting = std::floor((double(*run.freeBytes) + written) / size);
    if (fitting >= added)
        return std::nullopt;
    return Finding{.rule = {"disk_forecast"_L1, fullDiskWording},
                   .level = Finding::Warning,
                   .figures = {double(*run.freeBytes), added * size - written,
                               qMin((saved + fitting + 1) * interval, double(*run.maxSteps))}};
}

std::optional<Finding> forecastNoCheckpoint(const RunDetail& run) {
    constexpr qint64 kStepsForSteadyPace = 10;
    constexpr double kLongRunSeconds = 2 * 3600;
    const std::optional<double> left = run.secondsLeft();
    if (!left || !run.maxSteps || !run.secondsPerStep || run.step < kStepsForSteadyPace || !run.checkpoints.isEmpty() ||
        !run.resumedFrom.isEmpty())
        return std::nullopt;
    const double whole = double(*run.maxSteps) * *run.secondsPerStep;
    const bool savesOnlyAtEnd = run.saving.stepsBetweenSaves(run.maxSteps) >= run.maxSteps;
    // Past the middle, starting again would cost more than it could save.
    if ((!run.saving.isOff && !savesOnlyAtEnd) || whole < kLongRunSeconds || *left < whole / 2)
        return std::nullopt;
    return Finding{.rule = {"no_checkpoint"_L1, noCheckpointWording},
                   .level = Finding::Warning,
                   .figures = {whole, run.saving.isOff ? 1.0 : 0.0}};
}

} // namespace tw
