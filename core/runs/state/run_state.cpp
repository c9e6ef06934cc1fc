#include "runs/state/run_state.h"

#include "analysis/run_figures.h"

namespace tw {
namespace {

/// A trainer that keeps a heartbeat renews it about every ten seconds.
constexpr qint64 kHeartbeatTimeoutMs = 90'000;
/// A stopped job may still open its event file in the moment that the signal takes.
constexpr qint64 kStopSlackMs = 1000;

/// True while all the steps are those of a launch before its task.
bool hasOnlyEarlierSteps(const RunDetail& run, const RunData& data) {
    const qint64 modifiedMs = data.modifiedMs;
    if (!run.task || modifiedMs == 0 || modifiedMs >= run.task->startedMs ||
        data.current().console().phase.kind >= Phase::Training)
        return false;
    return flagValue(run.task->flags, u"resume_from_checkpoint"_s).toBool() || (run.job && run.job->restarts > 0);
}

LastSave lastSaveOf(const RunDetail& run, const RunData& data) {
    const ConsoleLaunch& attempt = data.current().console();
    const auto last = std::ranges::find(run.checkpoints, run.step,
                                        [](const Checkpoint& checkpoint) { return std::optional(checkpoint.step); });
    const bool isOnDisk = last != run.checkpoints.end();
    if (isOnDisk && last->isUsable() && (last->isClosed || run.checkpoints.size() > 1))
        return LastSave::Whole;
    // A trainer with a closing record saves before that record. One without says that it is done, and saves after.
    if (!data.plan.endsWithItsLastStep)
        return LastSave::Unknown;
    const std::vector<Timeline>& timelines = data.timelines;
    const bool printsSaves = !timelines.empty() && (timelines.back().loopStartTime || !timelines.back().saves.empty());
    const auto isLastAndDurable = [&](const Timeline::Save& save) {
        return save.isDurable && save.iteration >= run.step;
    };
    if (printsSaves && std::ranges::any_of(timelines.back().saves, isLastAndDurable))
        return LastSave::Whole;
    const bool isDue = !data.settingsAndFlags.value(u"save"_s).toString().isEmpty();
    const bool hasBegun = isOnDisk || (printsSaves && !timelines.back().saves.empty() &&
                                       timelines.back().saves.back().iteration >= run.step);
    const bool isMissing =
        isDue && (attempt.cause.signature || attempt.interruption) && (printsSaves || !run.checkpoints.isEmpty());
    return hasBegun || isMissing ? LastSave::Unfinished : LastSave::Unknown;
}

bool hasPrintedItsLastReport(const RunDetail& run, const RunData& data) {
    constexpr qsizetype kLeastReports = 5;
    const Series line = leadingLine(run);
    if (!data.current().hasLearntFigures || line.size() < kLeastReports || !run.maxSteps ||
        run.step != line.last().step)
        return false;
    // A loop that counts from 0 never shows its total.
    const double lastStep = double(*run.maxSteps) - (line.first().step == 0 ? 1 : 0);
    return double(line.last().step) + usualStepGap(line) > lastStep;
}

Evidence stateEvidenceOf(const RunDetail& run, const RunData& data, qint64 nowMs) {
    const RunRecord& record = data.record;
    const MetricRow& progress = data.current().progress;
    Evidence evidence;
    evidence.step = qMax(progress.step, run.lossStep);
    evidence.attempt = data.current().console();
    evidence.hasTask = run.task.has_value();
    const bool isHidden = run.task && run.runDir.isEmpty() &&
                          std::ranges::count(run.task->problems, Problem::ProcessHidden, &Problem::kind) > 0;
    // A task that cannot be read is not therefore still starting.
    evidence.hasSteps = (run.step > 0 && !hasOnlyEarlierSteps(run, data)) || isHidden || mayBeNoTraining(run) ||
                        (run.task && run.task->isPythonJob);
    evidence.wasStoppedHere = record.stoppedMs > 0 && data.launchedMs <= record.stoppedMs + kStopSlackMs;
    evidence.stopReason = record.stopReason;
    evidence.isAtLastStep = run.maxSteps && run.step >= run.maxSteps && !data.hasOnlyBegun();
    evidence.isShortOfTotal = run.maxSteps && run.step && run.step < run.maxSteps;
    evidence.isFarFromTotal = evidence.isShortOfTotal && double(run.maxSteps.value_or(0) - run.step.value_or(0)) >
                                                             qMax(1.0, usualStepGap(leadingLine(run)));
    evidence.isAtLastReport = hasPrintedItsLastReport(run, data);
    if (qMax(data.modifiedMs, data.progressLogMs) <= record.exitedMs + kStopSlackMs) // Else it was launched again.
        evidence.exit = record.exit;
    evidence.isComplete = progress.isCompletion || (data.plan.endsWithItsLastStep && evidence.isAtLastStep &&
                                                    evidence.attempt.ending == ConsoleLaunch::Open);
    evidence.savesOnSignal = run.saving.savesOnSignal && !run.saving.mayStopEarly;
    evidence.lastSave = lastSaveOf(run, data);
    evidence.isLogOwn = data.isLogOwn;
    evidence.record = data.reported;
    evidence.isBeating = qAbs(nowMs - data.reported.heartbeatMs) < kHeartbeatTimeoutMs &&
                         data.reported.heartbeatMs > record.stoppedMs + kStopSlackMs;
    evidence.hasSummary = progress.isSummary;
    if (run.job &&
        (run.task || data.launchedMs <= run.job->endMs.value_or(nowMs) + kSameEndMs)) // Else it was launched again.
        evidence.job = run.job;
    return evidence;
}

} // namespace

bool mayBeNoTraining(const RunDetail& run) {
    return run.task && run.task->job && run.task->processes.isEmpty() && run.runDir.isEmpty() && !run.step &&
           run.trainer == genericTrainer().name();
}

RunStatus runStatusOf(const StateInputs& inputs, Liveness& liveness) {
    const RunData& data = inputs.data;
    Evidence evidence = stateEvidenceOf(inputs.run, data, inputs.nowMs);
    if (inputs.run.isLoaded())
        liveness.observe(inputs);
    RunStatus status = judge(evidence);
    const bool isUnexplained = status.basis == RunStatus::Nothing || status.basis == RunStatus::LastStep ||
                               status.basis == RunStatus::Closing || status.basis == RunStatus::Unsaved;
    if (isUnexplained && data.number > 0) {
        evidence.life = liveness.judge(inputs);
        status = judge(evidence);
    }
    const bool isRemembered = status.state == State::Ended && evidence.attempt.isBlank() && data.record.failedMs > 0 &&
                              data.launchedMs <= data.record.failedMs;
    return isRemembered ? RunStatus{State::Failed, RunStatus::EarlierLog, data.record.failure} : status;
}

} // namespace tw
