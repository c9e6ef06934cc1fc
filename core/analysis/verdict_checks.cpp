#include "analysis/verdicts.h"
#include "base/format.h"
#include "base/language.h"

namespace tw {
namespace {

constexpr qint64 kPointsForSpikes = 32;
constexpr qint64 kPointsForOverfitting = 4;
constexpr qint64 kPointsForSlowRules = 40;

/// A group of rules, with what to say if none of them has a finding.
struct RuleGroup {
    QString subject;
    QString kinds; ///< Separated by spaces.
    bool canJudge = false;
    QString passed;
    QString notChecked; ///< If this is empty and the rules cannot judge, the check is left out.
};

QList<RuleGroup> ruleGroupsOf(const RunSummary& run, qint64 nowMs) {
    const VerdictFacts& facts = run.facts;
    const bool isRunning = isLive(run.state());
    const auto whileRunning = [isRunning](const QString& text) { return isRunning ? text : QString(); };
    const QString tooFew = Tr::tr("There are too few points so far.");
    const bool hasMoved = run.state() == State::Running && run.updatedMs && run.status.basis != RunStatus::OutOfSight &&
                          !facts.overdueSinceMs;
    const QString age = formatDuration(qMax(0.0, double(nowMs - run.updatedMs.value_or(nowMs)) / 1000));
    const bool hasTimeLimit = run.task && run.task->job && run.task->job->endMs;
    const bool hasEnoughReward = facts.rewardPoints >= kPointsForSlowRules;
    return {{Tr::tr("Progress"), u"stalled orphans"_s, hasMoved, Tr::tr("Its last update was %1 ago.").arg(age),
             whileRunning(facts.overdueSinceMs ? Tr::tr("Its next step is overdue.")
                                               : Tr::tr("It has not been seen to make a step."))},
            {Tr::tr("Numbers"), u"non_finite zero_loss loss_scale"_s, facts.lossPoints > 0,
             Tr::tr("The loss is finite, and has not stuck at a false 0."), Tr::tr("No loss has been logged.")},
            {Tr::tr("Stability"), u"spike divergence"_s, !facts.isReinforcement && facts.lossPoints > kPointsForSpikes,
             Tr::tr("The loss has no lasting spike, and has not diverged."),
             facts.isReinforcement ? QString() : tooFew},
            {Tr::tr("Evaluation"), u"overfitting"_s, facts.evalPoints >= kPointsForOverfitting,
             Tr::tr("Eval loss shows no overfitting."),
             facts.evalPoints > 0 ? tooFew : Tr::tr("No eval loss has been logged.")},
            {Tr::tr("Learning signal"), u"no_signal"_s, run.latest.contains(u"grad_norm"_s) && facts.lossPoints >= 10,
             Tr::tr("Gradients are flowing."), QString()},
            {Tr::tr("Policy"), u"reward_collapse entropy_collapse kl_explosion length_limit"_s, hasEnoughReward,
             Tr::tr("Reward, entropy, KL and answer length show no fault, as far as they are logged."),
             facts.isReinforcement ? tooFew : QString()},
            {Tr::tr("Speed"), u"slowdown data_bound"_s,
             isRunning && !facts.isReinforcement && facts.hasTimedSteps && facts.lossPoints >= kPointsForSlowRules,
             Tr::tr("Steps have not slowed down."), QString()},
            {Tr::tr("Checkpoints"), u"no_checkpoint"_s, run.goodCheckpoint.has_value(),
             Tr::tr("There is one to resume from."), Tr::tr("None to resume from is in sight.")},
            {Tr::tr("Disk space"), u"disk_space disk_forecast"_s, isRunning && facts.isDiskWatched,
             Tr::tr("There is room for the next checkpoint."),
             whileRunning(Tr::tr("The size of a checkpoint, or the free space, is not known yet."))},
            {Tr::tr("Host memory"), u"memory_forecast"_s, isRunning && facts.isMemoryWatched,
             Tr::tr("It is not running out."),
             whileRunning(Tr::tr("This takes 15 minutes of watching on the job's machine."))},
            {Tr::tr("Time limit"), u"time_budget"_s, hasTimeLimit && run.secondsLeft(),
             Tr::tr("It will finish before the scheduler's limit."),
             hasTimeLimit ? Tr::tr("Its finish time is not known yet.") : QString()},
            {Tr::tr("Log"), u"late_error"_s, !run.logFile.isEmpty(), Tr::tr("It shows no error that ends training."),
             Tr::tr("No log is known.")}};
}

} // namespace

QList<VerdictCheck> checksOf(const RunSummary& run, qint64 nowMs) {
    if (!run.isLoaded())
        return run.lastLoaded ? checksOf(*run.lastLoaded, nowMs) : QList<VerdictCheck>();
    QList<VerdictCheck> checks;
    for (const RuleGroup& group : ruleGroupsOf(run, nowMs)) {
        const QStringList kinds = group.kinds.split(u' ');
        const auto fault = std::ranges::find_if(run.findings, [&](const Finding& finding) {
            const QString kind = finding.rule == Finding::Death ? QString(Finding::LateError.kind) : finding.kind();
            return finding.level != Finding::Info && kinds.contains(kind);
        });
        if (fault != run.findings.end())
            checks += VerdictCheck{VerdictCheck::Failed, group.subject,
                                   fault->isDismissed ? Tr::tr("You dismissed this: %1").arg(evidenceOf(*fault))
                                                      : evidenceOf(*fault)};
        else if (kinds.contains(Finding::LateError.kind) && isLive(run.state()) && !run.facts.uncaughtError.isEmpty())
            checks += VerdictCheck{VerdictCheck::Failed, group.subject, run.facts.uncaughtError};
        else if (group.canJudge)
            checks += VerdictCheck{VerdictCheck::Passed, group.subject, group.passed};
        else if (!group.notChecked.isEmpty())
            checks += VerdictCheck{VerdictCheck::NotChecked, group.subject, group.notChecked};
    }
    std::ranges::stable_sort(checks, {}, [](const VerdictCheck& check) {
        return check.outcome == VerdictCheck::Failed ? -1 : int(check.outcome);
    });
    return checks;
}

} // namespace tw
