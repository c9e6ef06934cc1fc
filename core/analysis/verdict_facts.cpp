#include "analysis/curve_rules.h"
#include "analysis/resuming.h"
#include "analysis/run_figures.h"
#include "analysis/verdicts.h"

namespace tw {
namespace {

/// Compares the newest points with those around the middle of the line. A change counts if it is large against the
/// noise of both.
VerdictFacts::Trend trendOf(const Series& line) {
    constexpr qint64 kWidestWindow = 100;
    const qint64 window = qMin(kWidestWindow, line.size() / 3);
    const qint64 middle = qMin(line.size() / 2, line.size() - 2 * window);
    const std::vector<double> before = line.sortedFinite(middle, middle + window);
    const std::vector<double> now = line.sortedFinite(line.size() - window, line.size());
    if (before.size() < 3 || now.size() < 3)
        return VerdictFacts::NoTrend;
    const auto spreadOf = [](const std::vector<double>& values) {
        return values[values.size() * 3 / 4] - values[values.size() / 4];
    };
    const double change = now[now.size() / 2] - before[before.size() / 2];
    const double noise = (spreadOf(before) + spreadOf(now)) / std::sqrt(double(window));
    if (std::abs(change) <= qMax(noise, std::abs(before[before.size() / 2]) / 200))
        return VerdictFacts::Level;
    return change < 0 ? VerdictFacts::Falling : VerdictFacts::Rising;
}

} // namespace

void addVerdictFacts(RunDetail& run) {
    const Series loss = lineOfRole(run, u"loss"_s);
    const Series reward = lineOfRole(run, u"reward"_s);
    const Series evaluations = lineOfRole(run, u"eval_loss"_s);
    if (const std::optional<Point> best = bestPoint(evaluations, true))
        run.bestEvalLoss = best->value;
    for (const auto& [tag, curve] : std::as_const(run.curves).asKeyValueRange()) {
        if (!curve.line.isEmpty())
            run.latest.insert(run.latest.cend(), tag, curve.line.last());
    }
    for (const auto& [role, tag] : std::as_const(run.roles).asKeyValueRange()) {
        if (run.latest.contains(tag) && !run.latest.contains(role))
            run.latest.insert(role, run.latest.value(tag));
    }
    run.goodCheckpoint = lastGoodCheckpoint(run);

    VerdictFacts& facts = run.facts;
    facts.lossPoints = loss.size();
    facts.evalPoints = evaluations.size();
    facts.rewardPoints = reward.size();
    facts.loss = trendOf(loss);
    facts.reward = trendOf(reward);
    facts.isReinforcement = CurveFacts{run.curves, run.roles, run.taskType}.isReinforcement();
    facts.hasTimedSteps = !loss.timed().isEmpty();
    facts.isDiskWatched = run.freeBytes && std::ranges::any_of(run.checkpoints, &Checkpoint::isUsable);
    facts.hasResumeCommand = !run.startedWith.command.isEmpty() && run.resumeSupport != ResumeSupport::Ignored;
    const Finding* ruin = ruinOf(run);
    if (const qint64 index = ruin && ruin->step ? loss.lowerBound(*ruin->step) : loss.size();
        index < loss.size() && loss.at(index).timeMs > 0)
        facts.faultSinceMs = loss.at(index).timeMs;
}

} // namespace tw
