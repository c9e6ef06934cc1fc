#include "analysis/resuming.h"

#include "analysis/curve_rules.h"
#include "analysis/run_figures.h"
#include "analysis/scores.h"
#include "base/format.h"
#include "base/language.h"

namespace tw {
namespace {

constexpr qint64 kFarthestStep = 1'000'000'000'000'000;

/// The first of the last points that show broken weights, if no sound point follows. A finding takes three such
/// points, and a run that logs as seldom as it saves can end with fewer.
std::optional<qint64> startOfUnhealedFault(const RunDetail& run) {
    const Series loss = lineOfRole(run, u"loss"_s);
    const Series norms = lineOfRole(run, u"grad_norm"_s);
    const Series evaluations = lineOfRole(run, u"eval_loss"_s);
    const auto isBrokenAt = [](const Series& line, qint64 step) {
        const qint64 index = line.lowerBound(step);
        return index < line.size() && line.at(index).step == step && !std::isfinite(line.at(index).value);
    };
    QVariantMap settings;
    for (const QString& name : {u"fp16"_s, u"bf16"_s, u"compute_type"_s}) {
        if (const QVariant value = run.argument(name); value.isValid())
            settings[name] = value;
    }
    const bool mustBeFinite = !mayOverflow(settings);
    std::optional<qint64> start;
    qint64 index = loss.size();
    for (; index > qMax<qint64>(0, loss.size() - 3); --index) {
        const Point point = loss.at(index - 1);
        if (std::isfinite(point.value) && !(isBrokenAt(norms, point.step) && (mustBeFinite || point.value == 0)))
            break;
        start = point.step;
    }
    // An evaluation that was never finite shows a fault of its data.
    const qint64 next = evaluations.lowerBound(index > 0 ? loss.at(index - 1).step : 0);
    if (next > 0 && next < evaluations.size() && std::isfinite(evaluations.at(next - 1).value) &&
        !std::isfinite(evaluations.at(next).value) && !std::isfinite(evaluations.last().value))
        start = qMin(start.value_or(kFarthestStep), evaluations.at(next).step);
    return start;
}

/// True if a later launch went back to an earlier step, and has not saved this one again.
bool isAbandoned(const RunDetail& run, const Checkpoint& checkpoint) {
    return run.launches.size() > 1 &&
           std::any_of(run.launches.begin() + 1, run.launches.end(), [&](const Launch& launch) {
               const qint64 startMs = qMin(launch.startMs, launch.modifiedMs - (launch.endMs - launch.startMs));
               return launch.firstStep() && launch.firstStep() <= checkpoint.step &&
                      checkpoint.modifiedMs < startMs - 1000;
           });
}

} // namespace

bool isSpoilt(const RunDetail& run, qint64 step) {
    return startOfUnhealedFault(run).value_or(kFarthestStep) <= step ||
           std::ranges::any_of(run.findings, [step](const Finding& finding) {
               return finding.level == Finding::Error && finding.provenFrom && finding.step <= step;
           });
}

std::optional<Checkpoint> lastGoodCheckpoint(const RunDetail& run) {
    Checkpoints good = run.checkpoints;
    good.removeIf([&](const Checkpoint& checkpoint) {
        const bool isOlder =
            checkpoint.modifiedMs < run.updatedMs || std::ranges::any_of(run.checkpoints, [&](const Checkpoint& other) {
                return other.step < checkpoint.step && other.modifiedMs > checkpoint.modifiedMs;
            });
        if (checkpoint.epoch) // It may be of any step so far.
            return isSpoilt(run, run.step.value_or(0));
        return (run.step && checkpoint.step > *run.step + 1 && isOlder) || isAbandoned(run, checkpoint) ||
               isSpoilt(run, checkpoint.step);
    });
    return newestResumable(good);
}

QString workAtRisk(const RunDetail& run) {
    const std::optional<Checkpoint> saved = lastGoodCheckpoint(run);
    if (saved && saved->epoch)
        return Tr::tr("The last good checkpoint is of epoch %1. A restart loses the steps since.").arg(*saved->epoch);
    const qint64 printed =
        run.checkpoints.isEmpty() ? run.efficiency.value(u"train_iterations_productive_end"_s).toLongLong() : 0;
    const qint64 savedStep = saved ? saved->step : printed;
    const qint64 lost = run.step.value_or(0) - savedStep;
    if (lost <= 0)
        return savedStep > 0 ? Tr::tr("All steps are in the checkpoint of step %1.").arg(formatCount(savedStep))
                             : QString();
    const QString steps = lost == 1 ? Tr::tr("1 step") : Tr::tr("%1 steps").arg(formatCount(lost));
    const QString work =
        run.secondsPerStep
            ? Tr::tr("%1 (about %2)").arg(steps, formatDuration(qMax(1.0, double(lost) * *run.secondsPerStep)))
            : steps;
    return savedStep > 0
               ? Tr::tr("The last good checkpoint is of step %1. A restart loses %2.").arg(formatCount(savedStep), work)
               : Tr::tr("No good checkpoint is in sight. A restart loses %1.").arg(work);
}

QStringList rankingTags(const RunDetail& run) {
    QStringList tags{run.saving.bestTag};
    for (const QString& role : {u"eval_reward"_s, u"reward"_s, u"eval_loss"_s})
        tags += run.roles.value(role);
    QStringList evaluated = run.curves.keys();
    evaluated.removeIf([](const QString& tag) {
        return !tag.startsWith("eval"_L1) || tag.endsWith("runtime"_L1) || tag.endsWith("_time"_L1) ||
               tag.endsWith("_per_second"_L1);
    });
    // An evaluation set with a name has its loss under `eval/<name>_loss`.
    std::stable_partition(evaluated.begin(), evaluated.end(),
                          [](const QString& tag) { return tag.endsWith("loss"_L1); });
    tags += evaluated;
    tags += run.roles.value(u"loss"_s);
    tags.removeDuplicates();
    tags.removeIf([&](const QString& tag) { return run.curves.value(tag).line.isEmpty(); });
    return tags;
}

Ranking rankBy(const RunDetail& run, const QString& tag) {
    const double sign =
        (tag == run.saving.bestTag ? run.saving.isHigherBetter : std::nullopt).value_or(!isBetterLow(tag)) ? 1 : -1;
    const auto beats = [sign](const Point& point, const std::optional<Point>& other) {
        return std::isfinite(point.value) && (!other || sign * point.value > sign * other->value);
    };
    Ranking ranking;
    const Series line = run.curves.value(tag).line;
    ranking.best = bestPoint(line, sign < 0);
    for (const Checkpoint& checkpoint : run.checkpoints) {
        const qint64 index = line.lowerBound(checkpoint.step + 1) - 1; // The last of the step's points.
        if (checkpoint.isUsable() && !checkpoint.epoch && !isSpoilt(run, checkpoint.step) && index >= 0 &&
            line.at(index).step == checkpoint.step && beats(line.at(index), ranking.bestKept))
            ranking.bestKept = line.at(index);
    }
    const qint64 interval = run.saving.stepsBetweenSaves(run.maxSteps).value_or(0);
    ranking.wasRotatedAway = ranking.best && interval > 0 && ranking.best->step > 0 &&
                             ranking.best->step % interval == 0 && !run.checkpoints.isEmpty() &&
                             ranking.best->step < run.checkpoints.last().step &&
                             std::ranges::count(run.checkpoints, ranking.best->step, &Checkpoint::step) == 0;
    return ranking;
}

std::optional<qint64> nextSave(const RunDetail& run) {
    const std::optional<qint64> interval = run.saving.stepsBetweenSaves(run.maxSteps);
    if (run.state() != State::Running || !interval || !run.step || *run.step < 0 ||
        *run.step >= qMin(run.maxSteps.value_or(kFarthestStep), kFarthestStep))
        return std::nullopt;
    const qint64 next = (*run.step / *interval + 1) * *interval;
    return qMin(next, run.maxSteps.value_or(next));
}

std::optional<qint64> nextRotated(const RunDetail& run) {
    const qint64 limit = run.saving.keptCount;
    if (!isLive(run.state()) || limit <= 0 || run.checkpoints.size() < limit)
        return std::nullopt;
    const std::optional<Point> best = rankBy(run, run.saving.bestTag).bestKept; // With no evaluation, none is spared.
    const qsizetype oldest = best && best->step == run.checkpoints.first().step ? 1 : 0;
    return oldest < run.checkpoints.size() ? std::optional(run.checkpoints[oldest].step) : std::nullopt;
}

bool wouldSaveOverLastGood(const RunDetail& run) {
    const std::optional<Checkpoint> good = lastGoodCheckpoint(run);
    return good && run.saving.savesOnSignal && isSpoilt(run, run.step.value_or(0)) && nextRotated(run) == good->step;
}

} // namespace tw
