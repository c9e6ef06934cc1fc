#include "runs/run_reader.h"

#include "runs/run_efficiency.h"
#include "runs/run_figures.h"
#include "text/paths.h"

#include <QDateTime>

namespace tw {
namespace {

/// Sacred beats every ten seconds.
constexpr qint64 kHeartbeatPatienceMs = 90'000;
/// A stopped job may still open its event file in the moment that the signal takes.
constexpr qint64 kStopSlackMs = 1000;

std::optional<double> lastValue(const Series& line) {
    return line.isEmpty() ? std::nullopt : std::optional(line.last().value);
}

template <typename T>
std::optional<T> firstKnown(std::initializer_list<std::optional<T>> candidates) {
    const auto known = std::ranges::find_if(candidates, [](const auto& candidate) { return candidate.has_value(); });
    return known == candidates.end() ? std::nullopt : *known;
}

/// True while all the steps are those of the launch that its task goes on from.
bool isStillResuming(const RunSnapshot& run, const RunAccount& account) {
    if (!run.task || account.metrics.modifiedMs == 0 || account.metrics.modifiedMs >= run.task->startedMs ||
        account.attempt.value_or(Attempt()).phase.kind >= Phase::Training)
        return false;
    return flagValue(run.task->flags, u"resume_from_checkpoint"_s).toBool() || (run.job && run.job->restarts > 0);
}

void dropDetails(RunSnapshot& run) {
    run.hasDetails = false;
    run.curves = {};
    run.roles = {};
    run.plots = {};
    run.texts = {};
    run.startedWith = {};
    run.arguments = {};
    run.log = {};
    run.efficiency = run.results = {};
    run.resultFiles = {};
    run.completions = {};
    run.estimates = {};
    run.ranks = {};
}

} // namespace

SnapshotPtr RunReader::poll(const RunContext& context) {
    bool changed = !m_snapshot || context != m_context;
    const bool isFirstLook = context.depth == RunContext::Full && !(m_snapshot && m_snapshot->hasDetails);
    const qint64 budget = m_reach.beginPoll(isFirstLook);
    m_context = context;
    m_isDemo = m_isDemo || (context.task && context.task->isDemo);
    changed |= m_folder.refresh(*m_host, context.memo.location.folder, context.task ? context.task->trainer : nullptr,
                                context.task ? context.task->loggingDir : context.memo.loggingDir);
    const RunListing files = m_logChoice.addTo(m_folder.listing(), *m_host, context);
    const QList<Result<FileInfo>> infos = m_host->statAll(files.paths());
    QList<FileInfo> known;
    for (const auto& info : infos)
        known += info.valueOr({});
    if (m_isDormant && !changed && known == m_dormantFiles)
        return m_snapshot;

    const auto changes =
        m_sources.poll(*m_host, m_folder.trainer(), files, infos, m_reach.limits(context.depth, m_folder), budget);
    if (changes.metrics || changed)
        m_fileMetrics = m_sources.metrics(context.task ? context.task->startedMs : 0);
    changed |= std::exchange(m_isDormant, false) || changes.metrics || changes.log;
    if (changed)
        m_account = accountOf(context, m_folder, m_sources, m_fileMetrics);
    const bool isWhole = context.depth == RunContext::Full;
    changed |=
        m_ancestry.poll(m_host, context.descendants + QStringList{isWhole ? context.memo.location.folder : QString()},
                        m_account.identity.settingsAndFlags(), m_account.identity.startedWith.workingFolder);
    changed |= pollCheckpoints() || m_health.isDue(QDateTime::currentMSecsSinceEpoch());
    // These verdicts can lapse with time alone.
    if (!changed && m_snapshot->verdict.basis != Verdict::Advancing && m_snapshot->verdict.basis != Verdict::Heartbeat)
        return m_snapshot;
    RunSnapshot snapshot = compose();
    if (!changed && snapshot.verdict == m_snapshot->verdict)
        return m_snapshot;
    if (snapshot.isLoaded() && m_sources.log() && m_sources.log()->hasSkippedStart() &&
        m_reach.widenLogTail(snapshot, context.depth, m_folder))
        snapshot.loadedShare = 0;
    if (context.depth == RunContext::Summary)
        summarise(snapshot, known);
    return m_snapshot = std::make_shared<const RunSnapshot>(std::move(snapshot));
}

void RunReader::summarise(RunSnapshot& run, const QList<FileInfo>& files) {
    if (run.isLoaded() && m_reach.thickenSkim(run, m_account.metrics, m_folder))
        run.loadedShare = 0;
    if (run.loadedShare == 0) // A step that the longer reading finds is no sign of life.
        m_liveness = {};
    if (m_account.metrics.staleTags.contains(run.roles.value(u"eval_loss"_s)))
        run.evalLoss.reset();
    dropDetails(run);
    if (!run.isLoaded() || isLive(run.state()))
        return;
    m_sources = {};
    m_fileMetrics = {};
    m_account = {};
    m_health = {};
    m_checkpoints = {};
    m_dormantFiles = files;
    m_isDormant = true;
}

SnapshotPtr RunReader::load(const RunContext& context) {
    while (!poll(context)->isLoaded()) {
    }
    return m_snapshot;
}

bool RunReader::pollCheckpoints() {
    const bool isAlive = m_context.task || (m_snapshot && m_snapshot->verdict.basis == Verdict::Advancing);
    if (m_context.depth == RunContext::Summary && !isAlive && !(m_snapshot && m_snapshot->task))
        return false;
    const QString& run = m_context.memo.location.folder;
    const QString& workingFolder = m_account.identity.startedWith.workingFolder;
    QStringList folders;
    for (const QString& named :
         m_account.identity.trainer->checkpointFolders(run, m_account.identity.settingsAndFlags())) {
        if (named.isEmpty() || (!named.startsWith(u'/') && workingFolder.isEmpty()))
            continue;
        const QString path = joinPath(workingFolder, named);
        const bool isJobsPath = named != run && m_context.task && !m_context.task->processes.isEmpty();
        folders += named == run
                       ? run
                       : m_host->canonical(isJobsPath ? m_host->pathOf(m_context.task->processes.first(), path) : path);
    }
    folders.removeDuplicates();
    const bool changed = m_checkpoints.poll(*m_host, *m_account.identity.trainer, folders, isAlive,
                                            m_account.identity.settingsAndFlags());
    return m_checkpoints.pollResumeSupport(*m_host, m_account.identity.startedWith, run) || changed;
}

Verdict RunReader::verdictOf(const RunSnapshot& run, std::optional<qint64> metricsStep, qint64 nowMs) {
    const RunMemo& memo = m_context.memo;
    if (run.isLoaded())
        m_liveness.observe(run.step, run.task.has_value(), nowMs);
    Evidence evidence;
    evidence.step = metricsStep;
    evidence.attempt = m_account.attempt.value_or(Attempt());
    evidence.hasTask = run.task.has_value();
    const bool isHidden = run.task && run.runDir.isEmpty() &&
                          std::ranges::count(run.task->problems, Problem::ProcessHidden, &Problem::kind) > 0;
    // A task that cannot be read is not therefore still starting.
    evidence.hasSteps = (run.step > 0 && !isStillResuming(run, m_account)) || isHidden || mayBeNoTraining(run);
    evidence.isAdvancing =
        m_liveness.isAdvancing(*m_host, m_account.metrics, paceOf(leadingLine(run)), memo.taskSeenMs, nowMs);
    const qint64 launchedMs = qMax(m_account.metrics.newestLaunchMs, m_folder.settingsModifiedMs());
    evidence.wasStoppedHere = memo.stoppedMs > 0 && launchedMs <= memo.stoppedMs + kStopSlackMs;
    evidence.stopReason = memo.stopReason;
    evidence.isComplete = isComplete(m_account.metrics, evidence.step) ||
                          (m_account.identity.plan.endsWithItsLastStep && run.maxSteps && run.step >= run.maxSteps &&
                           evidence.attempt.ending == Attempt::Open);
    evidence.isAtLastStep = run.maxSteps && run.step >= run.maxSteps;
    evidence.isLogOwn = m_account.console.has_value();
    evidence.record = m_account.metrics.record;
    evidence.isBeating = qAbs(nowMs - m_account.metrics.record.heartbeatMs) < kHeartbeatPatienceMs &&
                         m_account.metrics.record.heartbeatMs > memo.stoppedMs + kStopSlackMs;
    evidence.hasSummary = m_account.metrics.latestRow.isSummary;
    if (run.job &&
        (run.task || launchedMs <= run.job->endMs.value_or(nowMs) + kSameEndMs)) // Else it was launched again.
        evidence.job = run.job;
    const Verdict verdict = judge(evidence);
    const bool isRemembered =
        verdict.state == State::Ended && evidence.attempt.isBlank() && memo.failedMs > 0 && launchedMs <= memo.failedMs;
    return isRemembered ? Verdict{State::Failed, Verdict::EarlierLog, memo.failure} : verdict;
}

RunSnapshot RunReader::compose() {
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    const Attempt attempt = m_account.attempt.value_or(Attempt());
    const RunPlan& plan = m_account.identity.plan;
    RunSnapshot run;
    run.host = m_host;
    run.task = m_context.task;
    run.job = run.task ? run.task->job : m_context.memo.job;
    run.isDemo = m_isDemo;
    run.loggingDir = m_folder.loggingDir();
    run.loadedShare = m_sources.loadedShare();
    run.alias = m_context.memo.alias;
    run.colour = m_context.memo.colour;
    run.curves = m_account.metrics.curves;
    run.resumedFrom = m_ancestry.joinTo(run.curves);
    run.texts = m_account.metrics.texts;
    run.roles = rolesOf(run.curves);
    const Series leading = leadingLine(run);
    const Series loss = lineOfRole(run, u"loss"_s);
    run.loss = lastValue(loss);
    run.lossStep = leading.isEmpty() ? std::nullopt : std::optional(leading.last().step);
    run.evalLoss = lastValue(lineOfRole(run, u"eval_loss"_s));
    run.reward = lastValue(lineOfRole(run, u"reward"_s));
    run.lossSketch = sketchOf(loss);

    const RunLocation& location = m_context.memo.location;
    run.trainer = m_account.identity.trainer->name();
    run.taskType = plan.taskType.isEmpty() ? taskTypeFromRoles(run.roles) : plan.taskType;
    run.model = plan.model;
    run.hasValidationSet = plan.hasValidationSet;
    run.runDir = location.folder.isEmpty() && !run.task ? parentOf(location.logFile) : location.folder;
    run.jobsFolder = plan.outputDir;
    run.name = run.job && location.folder.isEmpty() ? runName(*run.job)
               : !location.path().isEmpty()         ? runName(location.path())
               : run.model.isEmpty()                ? run.trainer
                                                    : baseName(run.model);
    run.startedWith = m_account.identity.startedWith;
    run.arguments = mergeArguments(m_account.identity.startedWith, m_account.identity.settings);
    run.plots = overviewOf(run.taskType, run.curves, run.roles);
    run.results = m_account.metrics.results;
    run.resultFiles = m_folder.resultFiles();
    run.completions = m_account.metrics.completions;
    run.ranks = m_account.identity.trainer->ranksIn(run.texts);
    run.checkpoints = m_checkpoints.checkpoints();
    run.resumeSupport = m_checkpoints.resumeSupport();
    run.freeBytes = m_checkpoints.freeBytes();

    const std::optional<qint64> metricsStep =
        std::max({m_account.metrics.latestRow.step, m_account.metrics.reported.step, run.lossStep});
    run.step = qMax(metricsStep, attempt.step);
    run.maxSteps = firstKnown(
        {m_account.metrics.latestRow.maxSteps, attempt.maxSteps, m_account.metrics.reported.maxSteps, plan.maxSteps});
    const auto pace = paceOf(leading);
    run.secondsPerStep =
        firstKnown({pace ? std::optional(pace->secondsPerStep) : std::nullopt, attempt.secondsPerStep,
                    m_account.metrics.reported.secondsPerStep, m_account.metrics.latestRow.secondsPerStep});
    if (m_context.depth == RunContext::Full)
        addEfficiency(run, m_account.console ? m_account.console->launches : std::vector<Timeline>(),
                      m_checkpoints.launches(), m_account.identity.settings);
    run.verdict = verdictOf(run, metricsStep, nowMs);

    const LogSource* log = m_account.attempt ? m_sources.log() : nullptr;
    run.logFile = log ? log->path() : QString();
    if (log)
        run.log = {run.verdict.basis == Verdict::Log ? attempt.file : log->path(), false};
    else if (run.isLoaded() || !m_sources.log()) // Until its text is read, the log may yet prove to be this run's.
        run.log = {m_folder.listing().rowsFile, !m_folder.listing().rowsFile.isEmpty()};
    qint64 updatedMs =
        m_account.metrics.newestPointMs > 0 ? m_account.metrics.newestPointMs : m_account.metrics.modifiedMs;
    if (log && (run.task || updatedMs == 0))
        updatedMs = qMax(updatedMs, log->info().modifiedMs);
    run.updatedMs = updatedMs > 0 ? std::optional(updatedMs) : std::nullopt;

    run.lastSignMs = qMax(updatedMs, log ? log->info().modifiedMs : 0);

    m_health.judge(run, {m_account.metrics, attempt, m_account.identity.settingsAndFlags(),
                         log ? m_account.progressLogMs : 0, m_context.stallSeconds, m_context.memo.dismissed, nowMs});
    run.problems = (run.task ? run.task->problems : Problems()) + m_folder.problems() + m_sources.problems();
    if (run.job && (run.job->status == ClusterJob::Pending || run.job->nodes.isEmpty())) // It has written nothing yet.
        run.problems.removeIf([](const Problem& problem) { return problem.kind == Problem::Missing; });
    if (m_account.console && log && log->hasSkippedStart() && m_fileMetrics.curves.isEmpty() && !run.curves.isEmpty())
        run.problems += Problem{.kind = Problem::LogStartUnread,
                                .path = log->path(),
                                .amount = m_reach.limits(m_context.depth, m_folder).log.bytes};
    return run;
}

} // namespace tw
