#include "runs/run_reader.h"

#include "runs/own_attempt.h"
#include "runs/run_efficiency.h"
#include "runs/run_figures.h"
#include "sources/companion_logs.h"
#include "text/paths.h"

#include <QDateTime>

namespace tw {
namespace {

constexpr qint64 kBytesPerPoll = 128 * kMiB;
/// A run that is turned to shows something at once, however large it is.
constexpr qint64 kBytesForFirstLook = kMiB;
constexpr qint64 kLogTail = 16 * kMiB;
/// Where the log is the only source of points.
constexpr qint64 kLogTailForMetrics = 128 * kMiB;
/// Sacred beats every ten seconds.
constexpr qint64 kHeartbeatPatienceMs = 90'000;
constexpr qint64 kListedLogTail = 2 * kMiB;
/// Of a remote log, unless that leaves an ending unexplained or is the only source of points.
constexpr qint64 kRemoteLogTail = 256 * kKiB;
constexpr qint64 kRemoteBytesPerPoll = 32 * kMiB;
/// A companion that has been silent for longer than this before the log itself may be an earlier job's.
constexpr qint64 kCompanionSlackMs = 600'000;
constexpr qint64 kSameEndMs = 30'000;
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

QString nameOf(const ClusterJob& job) { return job.name.isEmpty() ? job.id : QString(job.name + u" · "_s + job.id); }

void dropDetails(RunSnapshot& run) {
    run.hasDetails = false;
    run.curves = {};
    run.roles = {};
    run.plots = {};
    run.texts = {};
    run.launch = {};
    run.arguments = {};
    run.log = {};
    run.efficiency = run.results = {};
    run.resultFiles = {};
    run.completions = {};
    run.estimates = {};
    run.ranks = {};
}

} // namespace

SnapshotPtr whileUnreachable(const SnapshotPtr& last, const HostPtr& host, const RunMemo& memo, const Outage& outage) {
    RunSnapshot run = last ? *last : RunSnapshot();
    if (!last) {
        run.host = host;
        run.runDir = memo.location.folder;
        run.name = memo.job && run.runDir.isEmpty() ? nameOf(*memo.job) : runName(memo.location.path());
        run.alias = memo.alias;
        run.trainer = genericTrainer().name();
    }
    if (!last || !last->isLoaded() || !isOver(last->state()))
        run.verdict = {State::Unreachable, Verdict::Task};
    run.outage = outage;
    run.loadedShare = 1;
    run.phase = {};
    run.findings.removeIf([](const Finding& finding) { return finding.rule == Finding::Stalled; });
    return std::make_shared<const RunSnapshot>(std::move(run));
}

RunListing RunReader::listing() {
    RunListing listing = m_folder.listing();
    const RunMemo& memo = m_context.memo;
    const Output output = m_context.task ? m_context.task->output : Output();
    if (!memo.location.logFile.isEmpty())
        listing.logFile = memo.location.logFile;
    else if (output.kind == Output::File || output.kind == Output::Terminal)
        listing.logFile = output.path;
    else if (!memo.taskLog.isEmpty() && m_host->has(memo.taskLog, FileInfo::File))
        listing.logFile = memo.taskLog;
    if (std::exchange(m_accompanied, listing.logFile) != listing.logFile || m_companionsDue.hasExpired()) {
        m_companions = companionLogs(*m_host, listing.logFile);
        m_companionsDue.setRemainingTime(std::chrono::seconds(30));
    }
    listing.companionLogs = m_companions;
    const QString other = m_context.task                    ? output.otherPath
                          : listing.logFile == memo.taskLog ? memo.otherTaskLog
                                                            : QString();
    if (!other.isEmpty() && other != listing.logFile && !m_companions.contains(other) &&
        m_host->has(other, FileInfo::File))
        listing.companionLogs += other;
    return listing;
}

SnapshotPtr RunReader::poll(const RunContext& context) {
    bool changed = !m_snapshot || context != m_context;
    const bool isFirstLook = context.depth == RunContext::Full && !(m_snapshot && m_snapshot->hasDetails);
    if (isFirstLook && m_host->isRemote()) // What the list needed must not hold up the log's last screen.
        m_needsLongLogTail = false;
    m_context = context;
    m_isDemo = m_isDemo || (context.task && context.task->isDemo);
    changed |= m_folder.refresh(*m_host, context.memo.location.folder, context.task ? context.task->trainer : nullptr,
                                context.task ? context.task->loggingDir : context.memo.loggingDir);
    const RunListing files = listing();
    const QList<Result<FileInfo>> infos = m_host->statAll(files.paths());
    QList<FileInfo> known;
    for (const auto& info : infos)
        known += info.valueOr({});
    if (m_isDormant && !changed && known == m_dormantFiles)
        return m_snapshot;

    const auto changes = m_sources.poll(*m_host, m_folder.trainer(), files, infos, limits(),
                                        isFirstLook          ? kBytesForFirstLook
                                        : m_host->isRemote() ? kRemoteBytesPerPoll
                                                             : kBytesPerPoll);
    if (changes.metrics || changed)
        m_fileMetrics = m_sources.metrics(context.task ? context.task->startedMs : 0);
    changed |= std::exchange(m_isDormant, false) || changes.metrics || changes.log;
    if (changed)
        gather();
    const bool isWhole = context.depth == RunContext::Full;
    changed |=
        m_ancestry.poll(m_host, context.descendants + QStringList{isWhole ? context.memo.location.folder : QString()},
                        m_identity.settingsAndFlags(), m_identity.launch.workingFolder);
    changed |= pollCheckpoints() || m_health.isDue(QDateTime::currentMSecsSinceEpoch());
    // These verdicts can lapse with time alone.
    if (!changed && m_snapshot->verdict.basis != Verdict::Advancing && m_snapshot->verdict.basis != Verdict::Heartbeat)
        return m_snapshot;
    RunSnapshot snapshot = compose();
    if (!changed && snapshot.verdict == m_snapshot->verdict)
        return m_snapshot;
    if (snapshot.isLoaded() && widenLogTail(snapshot))
        snapshot.loadedShare = 0;
    if (context.depth == RunContext::Summary) {
        if (isSkimTooThin(snapshot)) {
            m_skimmedTail *= 8;
            snapshot.loadedShare = 0;
        }
        if (snapshot.loadedShare == 0) // A step that the longer reading finds is no sign of life.
            m_liveness = {};
        if (m_metrics.staleTags.contains(snapshot.roles.value(u"eval_loss"_s)))
            snapshot.evalLoss.reset();
        dropDetails(snapshot);
        if (snapshot.isLoaded() && !isLive(snapshot.state())) {
            m_sources = {};
            m_metrics = m_fileMetrics = {};
            m_console.reset();
            m_identity = {};
            m_health = {};
            m_checkpoints = {};
            m_dormantFiles = known;
            m_isDormant = true;
        }
    }
    return m_snapshot = std::make_shared<const RunSnapshot>(std::move(snapshot));
}

SnapshotPtr RunReader::load(const RunContext& context) {
    while (!poll(context)->isLoaded()) {
    }
    return m_snapshot;
}

ReadLimits RunReader::limits() const {
    const RunListing& files = m_folder.listing();
    const bool readsMetrics = files.rowsFile.isEmpty() || !m_folder.trainer().rowsHoldAllFigures();
    const bool isRemote = m_host->isRemote();
    if (m_context.depth == RunContext::Summary) {
        const auto [shorter, longer] =
            isRemote ? std::pair(kRemoteLogTail, kListedLogTail) : std::pair(kListedLogTail, kLogTail);
        return {{m_needsLongLogTail ? longer : shorter, false, readsMetrics}, m_skimmedTail};
    }
    const bool isOnlySource = files.eventFiles.isEmpty() && files.rowsFile.isEmpty();
    const qint64 tail = isOnlySource && (!isRemote || m_printsPoints) ? kLogTailForMetrics
                        : isRemote && !m_needsLongLogTail             ? kRemoteLogTail
                                                                      : kLogTail;
    return {{tail, true, readsMetrics}, std::nullopt};
}

bool RunReader::widenLogTail(const RunSnapshot& run) {
    if (!m_sources.log() || !m_sources.log()->hasSkippedStart())
        return false;
    const ReadLimits before = limits();
    // The short end of a remote log may hold only the fallout of a failure.
    m_needsLongLogTail =
        m_needsLongLogTail || run.state() == State::Ended || (m_host->isRemote() && run.state() == State::Failed);
    m_printsPoints = m_printsPoints || (m_context.depth == RunContext::Full && !run.curves.isEmpty());
    return limits().log != before.log;
}

bool RunReader::isConsoleOwn() const {
    const LogSource* log = m_attempt ? m_sources.log() : nullptr;
    const RunLocation& location = m_context.memo.location;
    // A log that fell silent together with the run's own files has not been taken over by another job.
    const bool isVouchedFor = m_context.task || !location.logFile.isEmpty() ||
                              (log && qAbs(log->info().modifiedMs - m_fileMetrics.modifiedMs) < kSameEndMs);
    return log && (location.folder.isEmpty() || isWithin(log->path(), location.folder) ||
                   (log->attempts().size() <= 2 && (isVouchedFor || m_fileMetrics.curves.isEmpty())));
}

void RunReader::gather() {
    m_metrics = m_fileMetrics;
    m_attempt = findAttempt();
    m_progressLogMs = m_attempt ? m_sources.log()->info().modifiedMs : 0;
    for (const LogSource* log : m_sources.logs()) {
        if (!m_attempt || log == m_sources.log() ||
            log->info().modifiedMs + kCompanionSlackMs < m_sources.log()->info().modifiedMs)
            continue;
        const Attempt companion = log->attempts().last();
        addCompanion(*m_attempt, companion);
        if (companion.endsWithProgress && (!m_attempt->endsWithProgress || log->info().modifiedMs > m_progressLogMs)) {
            m_attempt->phase = companion.phase;
            m_attempt->endsWithProgress = true;
            m_progressLogMs = log->info().modifiedMs;
        }
    }
    // The next job has overwritten the log, and has not come as far.
    if (const auto step = m_attempt && m_attempt->command.isEmpty() && !isConsoleOwn()
                              ? m_sources.log()->progress().step
                              : std::nullopt;
        step && step < highestStep(m_fileMetrics.curves))
        m_attempt.reset();
    m_console = isConsoleOwn() ? std::optional(consoleOf(m_sources.logs())) : std::nullopt;
    if (m_console) {
        Curves printed = std::exchange(m_console->curves, {});
        const bool isTraining =
            m_attempt && m_attempt->phase.kind == Phase::Training && m_metrics.latestRow.step == std::nullopt;
        if (isTraining && isRelaunch(m_metrics.curves, m_metrics.modifiedMs, printed, m_progressLogMs,
                                     m_context.task ? m_context.task->startedMs : 0)) {
            takeOver(m_metrics.curves, printed);
            m_metrics.reported = {};
        }
        // Only a better source knows for sure which step a printed dict belongs to. Its own tags are left alone.
        if (m_console->hasGuessedSteps)
            printed.removeIf([this](const auto& curve) { // Sacred's tags are the bare keys.
                return m_metrics.curves.contains(curve.key()) ||
                       m_metrics.curves.contains(curve.key().section(u'/', 1));
            });
        fillFromLesser(m_metrics.curves, printed);
        const MetricRow& progress = m_console->progress;
        MetricRow& reported = m_metrics.reported;
        reported = {qMax(reported.step, progress.step), progress.maxSteps ? progress.maxSteps : reported.maxSteps,
                    progress.secondsPerStep};
    }
    const std::optional<Task>& task = m_context.task;
    m_identity = identifyRun({.folder = m_folder,
                              .task = task,
                              .launch = task && !task->command.isEmpty()
                                            ? Launch{task->command, task->flags, task->environment, task->workingFolder}
                                            : m_context.memo.launch,
                              .echoedCommand = m_attempt ? m_attempt->command : QString(),
                              .metrics = m_metrics,
                              .console = m_console});
}

bool RunReader::pollCheckpoints() {
    const bool isAlive = m_context.task || (m_snapshot && m_snapshot->verdict.basis == Verdict::Advancing);
    if (m_context.depth == RunContext::Summary && !isAlive && !(m_snapshot && m_snapshot->task))
        return false;
    const QString& run = m_context.memo.location.folder;
    const QString& workingFolder = m_identity.launch.workingFolder;
    QStringList folders;
    for (const QString& named : m_identity.trainer->checkpointFolders(run, m_identity.settingsAndFlags())) {
        if (named.isEmpty() || (!named.startsWith(u'/') && workingFolder.isEmpty()))
            continue;
        const QString path = joinPath(workingFolder, named);
        const bool isJobsPath = named != run && m_context.task && !m_context.task->processes.isEmpty();
        folders += named == run
                       ? run
                       : m_host->canonical(isJobsPath ? m_host->pathOf(m_context.task->processes.first(), path) : path);
    }
    folders.removeDuplicates();
    return m_checkpoints.poll(*m_host, *m_identity.trainer, folders, isAlive,
                              !m_identity.settings.value(u"no_save_optim"_s).toBool());
}

bool RunReader::isSkimTooThin(const RunSnapshot& run) const {
    const QString leading = leadingTag(run);
    const auto mayLead =
        [&](const QString& tag) { // With no loss, the longest line leads, and a skim cannot tell which.
            const Series line = run.curves.value(tag).line;
            return tag == leading || (!run.roles.contains(u"loss"_s) && line.size() > 1);
        };
    return run.isLoaded() && m_metrics.isSkimmed && m_folder.listing().isComplete &&
           (run.curves.isEmpty() || std::ranges::any_of(m_metrics.staleTags, mayLead));
}

std::optional<Attempt> RunReader::findAttempt() const {
    const LogSource* log = m_sources.log();
    if (!log)
        return std::nullopt;
    const RunLocation& location = m_context.memo.location;
    if (location.folder.isEmpty() || isWithin(log->path(), location.folder))
        return log->attempts().last();
    return ownAttempt(log->attempts(), {location.folder, m_folder.trainer().planOf(m_folder.settings()),
                                        m_metrics.latestRow, m_metrics.stepsBetweenRows,
                                        m_context.task || !location.logFile.isEmpty(), log->hasSkippedStart()});
}

Verdict RunReader::verdictOf(const RunSnapshot& run, std::optional<qint64> metricsStep, qint64 nowMs) {
    const RunMemo& memo = m_context.memo;
    if (run.isLoaded())
        m_liveness.observe(run.step, run.task.has_value(), nowMs);
    Evidence evidence;
    evidence.step = metricsStep;
    evidence.attempt = m_attempt.value_or(Attempt());
    evidence.hasTask = run.task.has_value();
    const bool isHidden = run.task && run.runDir.isEmpty() &&
                          std::ranges::count(run.task->problems, Problem::ProcessHidden, &Problem::kind) > 0;
    evidence.hasSteps =
        run.step > 0 || isHidden || mayBeNoTraining(run); // A task that cannot be read is not therefore still starting.
    evidence.isAdvancing = m_liveness.isAdvancing(*m_host, m_metrics, paceOf(leadingLine(run)), memo.taskSeenMs, nowMs);
    const qint64 launchedMs = qMax(m_metrics.newestLaunchMs, m_folder.settingsModifiedMs());
    evidence.wasStoppedHere = memo.stoppedMs > 0 && launchedMs <= memo.stoppedMs + kStopSlackMs;
    evidence.stopReason = memo.stopReason;
    evidence.isComplete =
        isComplete(m_metrics, evidence.step) || (m_identity.plan.endsWithItsLastStep && run.maxSteps &&
                                                 run.step >= run.maxSteps && evidence.attempt.ending == Attempt::Open);
    evidence.isAtLastStep = run.maxSteps && run.step >= run.maxSteps;
    evidence.isLogOwn = m_console.has_value();
    evidence.record = m_metrics.record;
    evidence.isBeating = qAbs(nowMs - m_metrics.record.heartbeatMs) < kHeartbeatPatienceMs &&
                         m_metrics.record.heartbeatMs > memo.stoppedMs + kStopSlackMs;
    evidence.hasSummary = m_metrics.latestRow.isSummary;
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
    const Attempt attempt = m_attempt.value_or(Attempt());
    const RunPlan& plan = m_identity.plan;
    RunSnapshot run;
    run.host = m_host;
    run.task = m_context.task;
    run.job = run.task ? run.task->job : m_context.memo.job;
    run.isDemo = m_isDemo;
    run.loggingDir = m_folder.loggingDir();
    run.loadedShare = m_sources.loadedShare();
    run.alias = m_context.memo.alias;
    run.colour = m_context.memo.colour;
    run.curves = m_metrics.curves;
    run.resumedFrom = m_ancestry.joinTo(run.curves);
    run.texts = m_metrics.texts;
    run.roles = rolesOf(run.curves);
    const Series leading = leadingLine(run);
    const Series loss = lineOfRole(run, u"loss"_s);
    run.loss = lastValue(loss);
    run.lossStep = leading.isEmpty() ? std::nullopt : std::optional(leading.last().step);
    run.evalLoss = lastValue(lineOfRole(run, u"eval_loss"_s));
    run.lossSketch = sketchOf(loss);

    const RunLocation& location = m_context.memo.location;
    run.trainer = m_identity.trainer->name();
    run.taskType = plan.taskType.isEmpty() ? taskTypeFromRoles(run.roles) : plan.taskType;
    run.model = plan.model;
    run.hasValidationSet = plan.hasValidationSet;
    run.runDir = location.folder.isEmpty() && !run.task ? parentOf(location.logFile) : location.folder;
    run.jobsFolder = plan.outputDir;
    run.name = run.job && location.folder.isEmpty() ? nameOf(*run.job)
               : !location.path().isEmpty()         ? runName(location.path())
               : run.model.isEmpty()                ? run.trainer
                                                    : baseName(run.model);
    run.launch = m_identity.launch;
    run.arguments = mergeArguments(m_identity.launch, m_identity.settings);
    run.plots = overviewOf(run.taskType, run.curves, run.roles);
    run.results = m_metrics.results;
    run.resultFiles = m_folder.resultFiles();
    run.completions = m_metrics.completions;
    run.ranks = m_identity.trainer->ranksIn(run.texts);
    run.checkpoints = m_checkpoints.checkpoints();
    run.freeBytes = m_checkpoints.freeBytes();

    const std::optional<qint64> metricsStep =
        std::max({m_metrics.latestRow.step, m_metrics.reported.step, run.lossStep});
    run.step = qMax(metricsStep, attempt.step);
    run.maxSteps =
        firstKnown({m_metrics.latestRow.maxSteps, attempt.maxSteps, m_metrics.reported.maxSteps, plan.maxSteps});
    const auto pace = paceOf(leading);
    run.secondsPerStep = firstKnown({pace ? std::optional(pace->secondsPerStep) : std::nullopt, attempt.secondsPerStep,
                                     m_metrics.reported.secondsPerStep, m_metrics.latestRow.secondsPerStep});
    if (m_context.depth == RunContext::Full)
        addEfficiency(run, m_console ? m_console->launches : std::vector<Timeline>(), m_checkpoints.launches(),
                      m_identity.settings);
    run.verdict = verdictOf(run, metricsStep, nowMs);

    const LogSource* log = m_attempt ? m_sources.log() : nullptr;
    run.logFile = log ? log->path() : QString();
    if (log)
        run.log = {run.verdict.basis == Verdict::Log ? attempt.file : log->path(), false};
    else if (run.isLoaded() || !m_sources.log()) // Until its text is read, the log may yet prove to be this run's.
        run.log = {m_folder.listing().rowsFile, !m_folder.listing().rowsFile.isEmpty()};
    qint64 updatedMs = m_metrics.newestPointMs > 0 ? m_metrics.newestPointMs : m_metrics.modifiedMs;
    if (log && (run.task || updatedMs == 0))
        updatedMs = qMax(updatedMs, log->info().modifiedMs);
    run.updatedMs = updatedMs > 0 ? std::optional(updatedMs) : std::nullopt;

    run.lastSignMs = qMax(updatedMs, log ? log->info().modifiedMs : 0);

    m_health.judge(run, {m_metrics, attempt, m_identity.settingsAndFlags(), log ? m_progressLogMs : 0,
                         m_context.stallSeconds, m_context.memo.dismissed, nowMs});
    run.problems = (run.task ? run.task->problems : Problems()) + m_folder.problems() + m_sources.problems();
    if (run.job && (run.job->status == ClusterJob::Pending || run.job->nodes.isEmpty())) // It has written nothing yet.
        run.problems.removeIf([](const Problem& problem) { return problem.kind == Problem::Missing; });
    if (m_console && log && log->hasSkippedStart() && m_fileMetrics.curves.isEmpty() && !run.curves.isEmpty())
        run.problems += Problem{.kind = Problem::LogStartUnread, .path = log->path(), .amount = limits().log.bytes};
    return run;
}

} // namespace tw
