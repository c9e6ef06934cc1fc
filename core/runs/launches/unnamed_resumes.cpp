#include "runs/launches/run_parts.h"

#include "runs/curves/gap_filling.h"
#include "runs/launches/run_grouping.h"

#include <cmath>

namespace tw {
namespace {

/// The Trainer logs the epoch with every loss and every evaluation.
Series epochsOf(const Launch& launch) { return launch.line(u"train/epoch"_s); }

/// True if both evaluate and save at the same steps.
bool haveSameSchedule(const Launch& one, const Launch& other) {
    static const QStringList names =
        u"eval_strategy evaluation_strategy eval_steps eval_delay save_strategy save_steps logging_strategy "
        u"logging_steps"_s.split(u' ');
    const auto isShare = [&](const QString& name) {
        const double value = one.settings.value(name).toDouble();
        return value > 0 && value < 1;
    };
    const auto isSame = [&](const QString& name) { return one.settings.value(name) == other.settings.value(name); };
    if (!std::ranges::all_of(names, isSame) ||
        (std::ranges::any_of(names, isShare) && !(isSame(u"max_steps"_s) && isSame(u"num_train_epochs"_s))))
        return false;
    if (epochsOf(one).isEmpty() || epochsOf(other).isEmpty())
        return true;
    // Other data or another batch size gives an epoch another length. Older versions round the epoch to two places.
    const Point ours = epochsOf(one).last();
    const Point theirs = epochsOf(other).last();
    return std::abs(ours.value * double(theirs.step) - theirs.value * double(ours.step)) <=
           0.01 * (double(ours.step) + double(theirs.step));
}

/// The last step before the launch's first record at which `earlier` logged or saved, and the launch did neither.
std::optional<qint64> skippedStep(const Launch& launch, const Launch& earlier, const Launch* saved) {
    const Series own = epochsOf(launch);
    if (own.isEmpty() || earlier.settings.isEmpty() || !haveSameSchedule(launch, earlier))
        return std::nullopt;
    const qint64 first = own.first().step;
    // A completed training also logs and saves at its last step, which is on no schedule.
    const qint64 end = qMin(first, earlier.trainingEndPoint().value_or(Point{first}).step);
    const Series before = epochsOf(earlier);
    const qint64 index = before.lowerBound(end);
    std::optional<qint64> skipped = index > 0 ? std::optional(before.at(index - 1).step) : std::nullopt;
    if (saved && saved->progress.step < end && saved->modifiedMs >= earlier.startMs &&
        saved->modifiedMs < launch.startMs)
        skipped = qMax(skipped, saved->progress.step);
    return skipped > 1 ? skipped : std::nullopt;
}

/// Where the progress bar of the launch began, if the log ends with that launch.
std::optional<qint64> startInLog(const Launch& launch, const LogContents& log) {
    if (log.launches.empty() || log.modifiedMs < launch.startMs)
        return std::nullopt;
    const Launch& printed = log.launches.back();
    const QString tag = u"train/loss"_s;
    return agreementOf(launch.line(tag), printed.line(tag)) == Agreement::Same ? printed.startStep : std::nullopt;
}

} // namespace

void findUnnamedResumes(Launches& events, const Launches& documents, const LogContents& log) {
    for (size_t index = 1; index < events.size(); ++index) {
        Launch& launch = events[index];
        if (launch.startStep || !launch.settings.contains(u"logging_steps"_s) || !launch.firstStep() ||
            !startsAfresh(launch))
            continue;
        const bool isLast = index + 1 == events.size();
        const std::optional<qint64> printed = isLast ? startInLog(launch, log) : std::nullopt;
        launch.startStep = printed > 0 ? printed
                                       : skippedStep(launch, events[index - 1],
                                                     isLast && !documents.empty() ? &documents.back() : nullptr);
    }
}

} // namespace tw
