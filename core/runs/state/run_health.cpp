#include "runs/state/run_health.h"

#include "analysis/forecasts/checkpoint_forecasts.h"
#include "analysis/run_figures.h"
#include "runs/state/run_failure.h"
#include "runs/state/run_state.h"

namespace tw {
namespace {

constexpr double kLeastStallSeconds = 5 * 60;
/// For a job whose processes show that it is hung.
constexpr double kLeastHangSeconds = 90;
/// A bar is redrawn at each step and is not buffered, so its silence is odd sooner than that of a file.
constexpr double kLeastOverdueBarSeconds = 60;
/// For loading, evaluating and saving, and while the usual gap is not known.
constexpr double kLongStallSeconds = 30 * 60;

/// For printed lines, which have no times: the task's age at its last point, shared among its points. That is too long
/// rather than too short, since it includes the start. Infinite if the points are too few to tell.
double meanSecondsAPoint(const RunDetail& run, const Series& leading, qint64 lastPointMs) {
    constexpr qint64 kLeastPoints = 10;
    const std::optional<qint64> first = run.launches.back().firstStep();
    const qint64 points = leading.size() - (first ? leading.lowerBound(*first) : 0);
    const bool arePointsOwn = run.task && (first || run.launches.size() == 1);
    return arePointsOwn && points >= kLeastPoints ? double(lastPointMs - run.task->startedMs) / 1000 / double(points)
                                                  : qInf();
}

/// True if the log shows an error that nothing caught, and no step has been logged anywhere since.
bool endsInError(const RunData& data) {
    constexpr qint64 kClockErrorMs = 5000;
    const ConsoleLaunch& attempt = data.current().console();
    return attempt.ending == ConsoleLaunch::Failed && attempt.cause.signature && !attempt.cause.isCaught &&
           data.newestPointMs <= data.progressLogMs + kClockErrorMs;
}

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

std::optional<Finding> RunHealth::stall(RunDetail& run, const RunData& data, std::optional<double> userStallSeconds,
                                        qint64 nowMs) {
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
    const bool isBetweenSteps = !isStarting &&
                                (run.phase.kind == Phase::Training || run.phase.kind == Phase::Unknown) &&
                                (!run.maxSteps || run.step < run.maxSteps);
    // With neither a log nor a task in sight, an evaluation looks like any other silence.
    const bool isBusy = !isBetweenSteps || usual == 0 || (!run.task && !data.hasLog);
    // A run that shows its progress only in its checkpoints is silent between them.
    const qint64 firstSaveMs =
        run.task && run.checkpoints.size() == 1 ? run.checkpoints.last().modifiedMs - run.task->startedMs : 0;
    const double secondsBetweenSaves =
        data.movesOnlyAtSaves ? double(qMax(longestSaveIntervalMs(run.checkpoints), firstSaveMs)) / 1000 : 0;
    const double pauseSeconds =
        std::max({10 * usual, pace ? 3 * pace->longestWaitSeconds : 0, 3 * secondsBetweenSaves});
    const double stallSeconds =
        userStallSeconds.value_or(qMax(isBusy ? kLongStallSeconds : kLeastStallSeconds, pauseSeconds));
    const double hangSeconds =
        std::max({kLeastHangSeconds, pauseSeconds, usual > 0 ? 0 : 10 * meanSecondsAPoint(run, leading, m_movedMs)});
    const auto after = [this](double seconds) { return m_movedMs + qint64(qMin(seconds, 1e9) * 1000); };
    const bool mayHangSooner = run.task && isBetweenSteps && !userStallSeconds && hangSeconds < stallSeconds;
    m_hangs.setSilence(
        mayHangSooner ? std::optional(HangWatch::Silence{*run.task, m_movedMs, after(hangSeconds), after(stallSeconds)})
                      : std::nullopt);
    const std::optional<Hang>& hang = m_hangs.hang();
    m_dueMs = after(hang ? hangSeconds : stallSeconds);
    if (nowMs < m_dueMs) {
        const bool isBarStill = attempt.endsWithBar && !isBusy && !userStallSeconds;
        const qint64 overdueMs = after(isBarStill ? qMax(kLeastOverdueBarSeconds, pauseSeconds / 2) : stallSeconds / 2);
        if (nowMs < overdueMs)
            m_dueMs = qMin(m_dueMs, overdueMs);
        else
            run.facts.overdueSinceMs = m_movedMs;
        return std::nullopt;
    }
    const bool isEarly = nowMs < after(stallSeconds);
    m_dueMs = isEarly ? after(stallSeconds) : 0;
    return Finding{.rule = Finding::Stalled,
                   .level = Finding::Warning,
                   .step = run.step,
                   .figures = {double(m_movedMs) / 1000, stallSeconds, isStarting ? 0 : usual, hang ? 1.0 : 0.0,
                               isEarly ? 1.0 : 0.0},
                   .cause = {.rank = hang ? hang->rank : std::nullopt}};
}

void RunHealth::addForecasts(const RunDetail& run, Findings& findings) {
    if (const ProcessId task = run.task ? run.task->id : ProcessId(); std::exchange(m_task, task) != task)
        m_memory = {};
    // The last process is deepest in the tree, so every limit on the job applies to it.
    if (run.task && !run.task->processes.isEmpty() && !run.isDemo && run.state() == State::Running && run.step > 0)
        m_trainingProcess = run.task->processes.last().id;
    const std::optional<Finding> disk = lackOfDisk(run);
    for (const std::optional<Finding>& finding :
         {disk ? disk : forecastFullDisk(run), forecastNoCheckpoint(run),
          m_trainingProcess ? m_memory.finding(run.secondsLeft()) : std::nullopt}) {
        if (finding)
            findings += *finding;
    }
}

bool RunHealth::poll(const HostPtr& host, qint64 nowMs) {
    if (m_trainingProcess && host->processes() && m_memory.wantsReading(nowMs))
        m_memory.addReading(nowMs, host->processes()->memoryFor(*m_trainingProcess).value_or(HostMemory()));
    return m_hangs.poll(host, nowMs) || (m_dueMs > 0 && nowMs >= m_dueMs);
}

void RunHealth::judge(RunDetail& run, const RunData& data, std::optional<double> userStallSeconds, qint64 nowMs) {
    m_dueMs = 0;
    m_trainingProcess.reset();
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
            run.status.state = State::Stalled;
            findings.prepend(*stalled);
        }
        if (run.state() == State::Running && endsInError(data)) {
            run.facts.uncaughtError = attempt.cause.text;
            run.facts.uncaughtErrorLine = attempt.cause.line;
        }
        if (run.task && run.task->isOrphaned)
            findings +=
                Finding{.rule = Finding::Orphans, .level = Finding::Warning, .count = run.task->processes.size()};
        addForecasts(run, findings);
        run.facts.isMemoryWatched = m_memory.canJudge();
        if (const auto lack = lackOfTime(run, nowMs))
            findings += *lack;
    } else {
        m_hangs = {};
    }
    if (const auto late = run.state() == State::Finished ? lateErrorOf(data) : std::nullopt)
        findings += *late;
    const bool isUnexplained = run.state() == State::Ended || run.state() == State::Stalled;
    if (const auto error = isUnexplained ? threadErrorOf(run, data) : std::nullopt)
        findings += *error;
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
