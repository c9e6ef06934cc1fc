#include "runs/state/run_health.h"

#include "analysis/run_figures.h"
#include "runs/state/run_failure.h"
#include "runs/state/run_state.h"

namespace tw {
namespace {

constexpr double kLeastStallSeconds = 5 * 60;
/// For loading, evaluating and saving, and while the usual gap is not known.
constexpr double kLongStallSeconds = 30 * 60;

std::optional<Finding> lackOfDisk(const RunDetail& run) {
    const auto last =
        std::find_if(run.checkpoints.rbegin(), run.checkpoints.rend(), std::mem_fn(&Checkpoint::isUsable));
    if (last == run.checkpoints.rend() || !run.freeBytes)
        return std::nullopt;
    // What a save in progress has written is no longer needed.
    const qint64 needed =
        last->bytes - (run.checkpoints.last().condition == Checkpoint::Writing ? run.checkpoints.last().bytes : 0);
    if (*run.freeBytes >= needed + needed / 10)
        return std::nullopt;
    return Finding{.rule = Finding::DiskSpace,
                   .level = *run.freeBytes < needed ? Finding::Error : Finding::Warning,
                   .figures = {double(*run.freeBytes), double(last->bytes)}};
}

std::optional<Finding> lackOfTime(const RunDetail& run, qint64 nowMs) {
    const std::optional<qint64> limitMs = run.task && run.task->job ? run.task->job->endMs : std::nullopt;
    const std::optional<double> needed = run.secondsLeft();
    if (!limitMs || !needed || !run.step || !run.maxSteps || !run.secondsPerStep)
        return std::nullopt;
    const double left = qMax(0.0, double(*limitMs - nowMs) / 1000);
    if (*needed <= left)
        return std::nullopt;
    // Where the settings do not say how often it saves, the saves so far show it.
    const qint64 lastGap =
        run.checkpoints.size() < 2 ? 0 : run.checkpoints.last().step - run.checkpoints[run.checkpoints.size() - 2].step;
    const auto interval = double(run.saving.stepsBetweenSaves(run.maxSteps).value_or(lastGap));
    double lastSave = run.saving.isOff ? 0 : -1;
    if (lastSave < 0 && interval > 0) {
        lastSave = std::floor((double(*run.step) + left / *run.secondsPerStep) / interval) * interval;
        lastSave = lastSave > double(*run.step) ? lastSave : 0;
    }
    // It is an error only if the time runs out before any checkpoint is saved.
    const bool losesAll = lastSave == 0 && run.checkpoints.isEmpty();
    return Finding{.rule = Finding::TimeBudget,
                   .level = losesAll ? Finding::Error : Finding::Warning,
                   .figures = {*needed, left, lastSave}};
}

} // namespace

void RunHealth::notePhase(RunDetail& run, const RunData& data, qint64 nowMs) {
    const ConsoleLaunch& attempt = data.current().console();
    const bool isSaving = !run.checkpoints.isEmpty() && run.checkpoints.last().condition == Checkpoint::Writing;
    run.phase = isSaving ? Phase{Phase::Saving} : attempt.phase;
    if (std::exchange(m_phase, run.phase) != run.phase || m_phaseSinceMs == 0)
        m_phaseSinceMs = isSaving ? nowMs : qMin(nowMs, data.progressLogMs) - 1000 * attempt.phaseSeconds;
    run.phaseSinceMs = run.phase.kind == Phase::Unknown && run.task ? run.task->startedMs : m_phaseSinceMs;
}

std::optional<Finding> RunHealth::stall(const RunDetail& run, const RunData& data,
                                        std::optional<double> userStallSeconds, qint64 nowMs) {
    const ConsoleLaunch& attempt = data.current().console();
    const Series leading = leadingLine(run);
    const bool isStarting = run.state() == State::Starting ||
                            (run.task && data.modifiedMs < run.task->startedMs && run.phase.kind != Phase::Training);
    const bool showsNothing = data.progressLogMs == 0 && (isStarting || leading.isEmpty());
    if (const auto before = std::exchange(m_step, run.step); before && before != run.step)
        m_movedMs = nowMs;
    const bool hasHeartbeat = data.reported.status != ReportedStatus::None; // A hung job still writes that.
    m_movedMs = std::max(
        {m_movedMs, data.newestPointMs, leading.isEmpty() ? 0 : leading.last().timeMs,
         run.task ? run.task->startedMs : 0, hasHeartbeat ? 0 : data.modifiedMs,
         attempt.endsWithProgress || leading.isEmpty() || isStarting ? data.progressLogMs : 0,
         run.phase.kind == Phase::Saving && !run.checkpoints.isEmpty() ? run.checkpoints.last().modifiedMs : 0});
    m_movedMs = qMin(m_movedMs, nowMs);
    if (m_movedMs == 0 || ((showsNothing || mayBeNoTraining(run)) && !userStallSeconds))
        return std::nullopt;

    const std::optional<Pace> pace = paceOf(leading);
    const QVariantMap& settings = data.settingsAndFlags;
    const double interval = settings.value(u"log_interval"_s, settings.value(u"logging_steps"_s)).toDouble();
    const double stepsAPoint = attempt.endsWithBar ? 1 : qMax(interval, usualStepGap(leading));
    const double usual = run.secondsPerStep.value_or(0) * stepsAPoint;
    // With neither a log nor a task in sight, an evaluation looks like any other silence.
    const bool isBusy = isStarting || usual == 0 || (!run.task && !data.hasLog) ||
                        (run.phase.kind != Phase::Training && run.phase.kind != Phase::Unknown) ||
                        (run.maxSteps && run.step >= run.maxSteps);
    // A run that shows its progress only in its checkpoints is silent between them.
    const qint64 firstSaveMs =
        run.task && run.checkpoints.size() == 1 ? run.checkpoints.last().modifiedMs - run.task->startedMs : 0;
    const double secondsBetweenSaves =
        data.movesOnlyAtSaves ? double(qMax(longestSaveIntervalMs(run.checkpoints), firstSaveMs)) / 1000 : 0;
    const double stallSeconds =
        userStallSeconds.value_or(std::max({isBusy ? kLongStallSeconds : kLeastStallSeconds, 10 * usual,
                                            pace ? 3 * pace->longestWaitSeconds : 0, 3 * secondsBetweenSaves}));
    m_dueMs = m_movedMs + qint64(qMin(stallSeconds, 1e9) * 1000);
    if (nowMs < m_dueMs)
        return std::nullopt;
    m_dueMs = 0;
    return Finding{.rule = Finding::Stalled,
                   .level = Finding::Warning,
                   .step = run.step,
                   .figures = {double(m_movedMs) / 1000, stallSeconds, isStarting ? 0 : usual}};
}

void RunHealth::judge(RunDetail& run, const RunData& data, std::optional<double> userStallSeconds, qint64 nowMs) {
    m_dueMs = 0;
    if (!run.isLoaded())
        return;
    const ConsoleLaunch& attempt = data.current().console();
    const QVariantMap& settings = data.settingsAndFlags;
    const bool isLanguageModel = !run.taskType.isEmpty() || run.roles.value(u"loss"_s) == "train/loss"_L1 ||
                                 settings.contains(u"output_dir"_s) ||
                                 (run.roles.contains(u"grad_norm"_s) && run.roles.contains(u"learning_rate"_s));
    Findings findings = m_curves.judge(
        {run.curves, run.roles, run.taskType, isLanguageModel, mayOverflow(settings), isLive(run.state())});
    if (isLive(run.state())) {
        notePhase(run, data, nowMs);
        if (const auto stalled = stall(run, data, userStallSeconds, nowMs)) {
            run.verdict.state = State::Stalled;
            findings.prepend(*stalled);
        }
        if (run.task && run.task->isOrphaned)
            findings +=
                Finding{.rule = Finding::Orphans, .level = Finding::Warning, .count = run.task->processes.size()};
        if (const auto lack = lackOfDisk(run))
            findings += *lack;
        if (const auto lack = lackOfTime(run, nowMs))
            findings += *lack;
    }
    if (const auto late = run.state() == State::Finished ? lateErrorOf(data) : std::nullopt)
        findings += *late;
    if (attempt.overflowsAtFloor >= 10)
        findings += Finding{.rule = Finding::ScaleFloor, .count = attempt.overflowsAtFloor};
    if (attempt.skippedRows > 0)
        findings += Finding{.rule = Finding::SkippedRows, .level = Finding::Info, .count = attempt.skippedRows};
    std::ranges::stable_sort(findings, std::greater(), &Finding::level);
    // One rank can die and leave the others waiting for it.
    if (run.state() == State::Failed ||
        (run.state() == State::Stalled && attempt.ending == ConsoleLaunch::Failed && attempt.cause.signature))
        findings.prepend(failureOf(run, data));
    for (Finding& finding : findings)
        finding.isDismissed = data.record.dismissed.contains(finding.key());
    run.findings = findings;
}

} // namespace tw
