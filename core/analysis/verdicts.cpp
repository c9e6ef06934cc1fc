#include "analysis/verdicts.h"

#include "analysis/state.h"
#include "base/format.h"
#include "base/language.h"

namespace tw {
namespace {

constexpr qint64 kPointsToJudge = 10;
/// A run that logs seldom is judged on fewer points, once it has come this far.
constexpr qint64 kFewPointsToJudge = 3;
constexpr qint64 kStepsForFewPoints = 500;
/// After this, a job that still shows no loss is unlikely ever to show one.
constexpr qint64 kLongestWaitForLossMs = 30LL * 60 * 1000;

QString sentences(QStringList parts) {
    parts.removeAll(QString());
    return parts.join(currentLanguage() == Language::English ? u" "_s : QString());
}

QString durationSince(qint64 sinceMs, qint64 nowMs) {
    return formatDuration(qMax(0.0, double(nowMs - sinceMs) / 1000));
}

QString clockText(qint64 ms, qint64 nowMs) {
    return formatClock(QDateTime::fromMSecsSinceEpoch(ms), QDateTime::fromMSecsSinceEpoch(nowMs));
}

const Finding* findingOfType(const RunSummary& run, const FindingType& type) {
    const auto found = std::ranges::find(run.findings, type, &Finding::rule);
    return found == run.findings.end() ? nullptr : &*found;
}

QString checkpointSentence(const RunSummary& run) {
    if (!run.goodCheckpoint)
        return {};
    return run.goodCheckpoint->epoch ? Tr::tr("Last good checkpoint: epoch %1.").arg(*run.goodCheckpoint->epoch)
                                     : Tr::tr("Last good checkpoint: %1.").arg(formatCount(run.goodCheckpoint->step));
}

QString stepSentence(const RunSummary& run) {
    if (!run.step || *run.step <= 0)
        return {};
    return run.maxSteps ? Tr::tr("At step %1 of %2.").arg(formatCount(*run.step), formatCount(*run.maxSteps))
                        : Tr::tr("At step %1.").arg(formatCount(*run.step));
}

Verdict::Action actionAfterEnd(const RunSummary& run) {
    return run.goodCheckpoint && run.facts.hasResumeCommand ? Verdict::CopyResumeCommand
           : run.logFile.isEmpty()                          ? Verdict::ShowFinding
                                                            : Verdict::ShowLog;
}

QString ruinPhrase(const Finding& ruin) {
    return ruin.step ? Tr::tr("%1 since step %2").arg(titleOf(ruin), ruin.stepText()) : titleOf(ruin);
}

Verdict ruinedVerdict(const RunSummary& run, const Finding& ruin, qint64 nowMs) {
    const bool isRunning = isLive(run.state());
    const QString lasted = !isRunning ? Tr::tr("It is no longer running.")
                           : run.facts.faultSinceMs
                               ? Tr::tr("For %1.").arg(durationSince(*run.facts.faultSinceMs, nowMs))
                               : QString();
    const Verdict::Action action = !isRunning ? actionAfterEnd(run) : run.task ? Verdict::Stop : Verdict::ShowFinding;
    return {Verdict::Ruined, ruinPhrase(ruin), sentences({lasted, checkpointSentence(run)}), ruin,
            action,          !ruin.isDismissed};
}

Verdict failedVerdict(const RunSummary& run, qint64 nowMs) {
    const Finding* cause = findingOfType(run, Finding::Death);
    Verdict verdict{
        .kind = Verdict::Failed, .action = actionAfterEnd(run), .needsAttention = !cause || !cause->isDismissed};
    if (cause) {
        verdict.finding = *cause;
        Finding withoutStep = *cause;
        withoutStep.step.reset();
        verdict.reason = headlineOf(withoutStep);
    }
    const Finding* ruin = ruinOf(run);
    verdict.detail =
        sentences({ruin ? Tr::tr("It was already ruined: %1.").arg(ruinPhrase(*ruin)) : QString(),
                   run.endedMs() > 0 ? Tr::tr("Ended %1.").arg(clockText(run.endedMs(), nowMs)) : QString(),
                   stepSentence(run), checkpointSentence(run)});
    return verdict;
}

Verdict stalledVerdict(const RunSummary& run, qint64 nowMs) {
    const Finding* stall = findingOfType(run, Finding::Stalled);
    const bool hasProcesses = run.task && !run.task->processes.isEmpty();
    Verdict verdict{.kind = Verdict::Stalled,
                    .action = hasProcesses ? Verdict::ShowStacks : Verdict::ShowLog,
                    .needsAttention = !stall || !stall->isDismissed};
    QString cause;
    if (stall) {
        verdict.finding = *stall;
        verdict.reason = Tr::tr("No progress for %1").arg(durationSince(qint64(stall->figures.value(0) * 1000), nowMs));
        if (stall->cause.rank)
            cause = Tr::tr("Rank %1 is blocked, and does no work at all.").arg(*stall->cause.rank);
    }
    if (const Finding* death =
            findingOfType(run, Finding::Death)) { // The rest waits for a rank or a thread that has died.
        verdict.finding = *death;
        verdict.action = run.task && death->level == Finding::Error ? Verdict::Stop : Verdict::ShowLog;
        cause = Tr::tr("It reported an error: %1.").arg(titleOf(*death));
    }
    verdict.detail = sentences({cause, stepSentence(run), checkpointSentence(run)});
    return verdict;
}

Verdict queuedVerdict(const RunSummary& run, qint64 nowMs) {
    if (!run.job || run.job->submittedMs <= 0)
        return {.kind = Verdict::Queued, .detail = explain(run.status)};
    const QString waited = durationSince(run.job->submittedMs, nowMs);
    const QString& why = run.job->reason;
    return {.kind = Verdict::Queued,
            .reason = why == "Resources"_L1      ? Tr::tr("Has waited %1 for resources").arg(waited)
                      : why == "Priority"_L1     ? Tr::tr("Has waited %1 behind other jobs").arg(waited)
                      : why == "JobHeldUser"_L1  ? Tr::tr("Held by you, for %1").arg(waited)
                      : why == "JobHeldAdmin"_L1 ? Tr::tr("Held by an administrator, for %1").arg(waited)
                      : why == "Dependency"_L1   ? Tr::tr("Has waited %1 for a job that it depends on").arg(waited)
                      : why == "BeginTime"_L1    ? Tr::tr("Has waited %1 for its start time").arg(waited)
                      : why.isEmpty()            ? Tr::tr("Has waited %1").arg(waited)
                                                 : Tr::tr("Has waited %1: %2").arg(waited, why),
            .detail = explain(run.status)};
}

QString lastFigure(const RunSummary& run) {
    return run.reward     ? Tr::tr("Reward %1").arg(formatSteady(*run.reward))
           : run.evalLoss ? Tr::tr("Eval loss %1").arg(formatSteady(*run.evalLoss))
           : run.loss     ? Tr::tr("Loss %1").arg(formatSteady(*run.loss))
                          : QString();
}

Verdict verdictOfEnd(const RunSummary& run) {
    const Finding* worst = worstOf(run.findings);
    Verdict verdict{.finding = worst ? std::optional(*worst) : std::nullopt};
    if (run.state() == State::Finished) {
        verdict.kind = Verdict::Finished;
        verdict.reason = worst ? titleOf(*worst) : lastFigure(run);
        verdict.detail = sentences({worst ? evidenceOf(*worst) : QString(), explain(run.status)});
        verdict.action = worst ? Verdict::ShowFinding : Verdict::NoAction;
        return verdict;
    }
    verdict.detail = sentences({stepSentence(run), checkpointSentence(run), explain(run.status)});
    if (run.state() == State::Ended) {
        verdict.kind = Verdict::Ended;
        verdict.reason = Tr::tr("Cause unknown");
        verdict.action = run.logFile.isEmpty() ? Verdict::NoAction : Verdict::ShowLog;
        return verdict;
    }
    const bool wasStoppedHere = run.status.basis == RunStatus::StoppedHere;
    const auto guarded = std::ranges::find(run.findings, run.status.evidence, &Finding::kind);
    verdict.kind = Verdict::Stopped;
    if (wasStoppedHere && !run.status.evidence.isEmpty())
        verdict.reason =
            Tr::tr("By the guard: %1").arg(guarded == run.findings.end() ? run.status.evidence : titleOf(*guarded));
    else
        verdict.reason = wasStoppedHere ? Tr::tr("By you") : worst ? titleOf(*worst) : lastFigure(run);
    return verdict;
}

/// Says how the loss fails to show any learning. Empty if it does show some, or if it is too early to expect any.
QString lackOfLearning(const RunSummary& run) {
    constexpr qsizetype kLeastValues = 40;
    const QList<double>& loss = run.lossSketch;
    if (run.facts.isReinforcement || loss.size() < kLeastValues)
        return {};
    const auto first = std::ranges::max(loss.first(3));
    if (std::ranges::min(loss.last(3)) > first + std::abs(first) / 4)
        return Tr::tr("The loss is well above where it began");
    return std::ranges::count(loss, first) == loss.size() ? Tr::tr("The loss has never changed") : QString();
}

/// Nothing if the run has shown enough to be called healthy.
std::optional<Verdict> lackOfEvidence(const RunSummary& run, qint64 nowMs) {
    if (run.status.basis == RunStatus::OutOfSight)
        return Verdict{Verdict::Unknown, Tr::tr("No task is in sight"), explain(run.status)};
    const qint64 points = qMax(run.facts.lossPoints, run.facts.rewardPoints);
    const QString phase = run.phase.text();
    const qint64 launchedMs = run.task ? run.task->startedMs : run.startedMs;
    const QString phaseWithTime = run.phaseSinceMs > 0 && !phase.isEmpty()
                                      ? Tr::tr("%1, for %2").arg(phase, durationSince(run.phaseSinceMs, nowMs))
                                      : phase;
    const Verdict::Action showLog = run.logFile.isEmpty() ? Verdict::NoAction : Verdict::ShowLog;
    const bool isLossOverdue = (launchedMs > 0 && nowMs - launchedMs > kLongestWaitForLossMs) || run.progress() > 0.5;
    if (points == 0 && isLossOverdue && (phase.isEmpty() || run.step > 0))
        return Verdict{.kind = Verdict::Unknown,
                       .reason = Tr::tr("No loss to judge"),
                       .detail = stepSentence(run),
                       .action = run.task && run.runDir.isEmpty() ? Verdict::Attach : showLog};
    if (run.state() == State::Starting)
        return Verdict{.kind = Verdict::TooEarly,
                       .reason = phase.isEmpty() ? Tr::tr("No steps yet") : phaseWithTime,
                       .action = showLog};
    if (run.facts.overdueSinceMs)
        return Verdict{.kind = Verdict::Unknown,
                       .reason = Tr::tr("No progress for %1").arg(durationSince(*run.facts.overdueSinceMs, nowMs)),
                       .detail = Tr::tr("That is longer than usual, but it may be only a pause."),
                       .action = showLog};
    if (points < (run.step >= kStepsForFewPoints ? kFewPointsToJudge : kPointsToJudge))
        return Verdict{Verdict::TooEarly,
                       points > 0 ? Tr::tr("Only %n point(s) so far", nullptr, int(points)) : Tr::tr("No loss yet")};
    if (const QString lack = lackOfLearning(run); !lack.isEmpty())
        return Verdict{Verdict::Unknown, lack,
                       Tr::tr("No rule has found a fault, but nothing shows that it is learning.")};
    if (run.task && run.task->isFolderGuessed)
        return Verdict{.kind = Verdict::Unknown,
                       .reason = Tr::tr("Its folder is only a guess"),
                       .detail = Tr::tr("The curves show no fault, but they may be another job's."),
                       .action = Verdict::Attach};
    return std::nullopt;
}

QString goodNews(const RunSummary& run) {
    if (run.facts.reward != VerdictFacts::NoTrend)
        return run.facts.reward == VerdictFacts::Rising    ? Tr::tr("Reward is rising")
               : run.facts.reward == VerdictFacts::Falling ? Tr::tr("No fault, though reward has dipped lately")
                                                           : Tr::tr("Reward is steady");
    if (run.evalLoss && run.facts.evalPoints > 1 && run.evalLoss == run.bestEvalLoss)
        return Tr::tr("Eval loss %1, its best so far").arg(formatSteady(*run.evalLoss));
    if (run.facts.isReinforcement || run.facts.loss == VerdictFacts::NoTrend)
        return Tr::tr("No fault was found");
    return run.facts.loss == VerdictFacts::Falling  ? Tr::tr("Loss is falling")
           : run.facts.loss == VerdictFacts::Rising ? Tr::tr("No fault, though loss has risen lately")
                                                    : Tr::tr("Loss is steady");
}

/// The log of a run in a sleeping WSL distribution can be read only once the user wakes that.
Verdict offeringToWake(Verdict verdict, const RunSummary& run) {
    if (verdict.action == Verdict::NoAction && run.outage && run.outage->isAsleep())
        verdict.action = Verdict::Reconnect;
    return verdict;
}

} // namespace

const Finding* ruinOf(const RunSummary& run) {
    const Finding* earliest = nullptr;
    for (const Finding& finding : run.findings) {
        const bool isRuin = finding.level == Finding::Error &&
                            (finding.provenFrom || finding.rule == Finding::ScaleFloor) &&
                            (!finding.isDismissed || finding.kind() == "non_finite"_L1);
        if (isRuin && (!earliest || (finding.step && finding.step < earliest->step)))
            earliest = &finding;
    }
    return earliest;
}

Verdict verdictOf(const RunSummary& run, qint64 nowMs) {
    const Finding* ruin = ruinOf(run);
    if (run.state() == State::Unreachable) {
        const Finding* worst = ruin ? ruin : worstOf(run.findings);
        return {
            .kind = Verdict::Unknown,
            .reason = run.outage ? run.outage->sinceText(clockText(run.outage->sinceMs, nowMs)) : Tr::tr("Unreachable"),
            .detail =
                sentences({stepSentence(run), worst ? Tr::tr("When last seen: %1.").arg(titleOf(*worst)) : QString()}),
            .action = Verdict::Reconnect};
    }
    if (!run.isLoaded())
        return run.lastLoaded ? verdictOf(*run.lastLoaded, nowMs)
                              : Verdict{Verdict::Unknown, Tr::tr("Still reading its files")};
    if (run.state() == State::Queued)
        return queuedVerdict(run, nowMs);
    if (run.state() == State::Failed)
        return failedVerdict(run, nowMs);
    if (ruin && run.state() != State::Stopped)
        return ruinedVerdict(run, *ruin, nowMs);
    if (isOver(run.state()))
        return offeringToWake(verdictOfEnd(run), run);
    if (run.state() == State::Stalled)
        return stalledVerdict(run, nowMs);
    if (!run.facts.uncaughtError.isEmpty()) // A rank has died, and the others are ending or wait for it.
        return {.kind = Verdict::AtRisk,
                .reason = Tr::tr("Its log shows an error, and no step since"),
                .detail = run.facts.uncaughtError,
                .action = Verdict::ShowLog,
                .needsAttention = true};
    if (const Finding* worst = worstOf(run.findings))
        return {Verdict::AtRisk, titleOf(*worst), evidenceOf(*worst), *worst, Verdict::ShowFinding, true};
    if (const std::optional<Verdict> undecided = lackOfEvidence(run, nowMs))
        return *undecided;
    return {Verdict::Healthy, goodNews(run), explain(run.status)};
}

} // namespace tw
