#include "runs/run_reader.h"

#include "analysis/plots/layouts.h"
#include "analysis/run_figures.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "runs/run_efficiency.h"
#include "runs/run_state.h"

namespace tw {
namespace {

std::optional<double> lastValue(const Series& line) {
    return line.isEmpty() ? std::nullopt : std::optional(line.last().value);
}

template <typename T>
std::optional<T> firstKnown(std::initializer_list<std::optional<T>> candidates) {
    const auto known = std::ranges::find_if(candidates, [](const auto& candidate) { return candidate.has_value(); });
    return known == candidates.end() ? std::nullopt : *known;
}

/// Gives each launch the checkpoints from its first step on, up to the next launch's.
void shareOutCheckpoints(RunDetail& run) {
    for (const Checkpoint& checkpoint : std::as_const(run.checkpoints)) {
        const auto saver = std::find_if(run.launches.rbegin(), run.launches.rend() - 1, [&](const Launch& launch) {
            return launch.firstStep() && launch.firstStep() <= checkpoint.step;
        });
        saver->checkpoints += checkpoint;
    }
}

/// Each part was masked when it was read, but a part that was read later may have named more secrets.
void maskSecretsAgain(RunDetail& run) {
    run.startedWith.maskSecretsAgain();
    for (Argument& argument : run.arguments)
        argument.value = maskSecrets(argument.name, argument.value);
    if (run.task)
        run.task->command = maskSecrets(run.task->command);
    run.verdict.evidence = maskSecrets(run.verdict.evidence);
    for (Finding& finding : run.findings) {
        finding.cause.text = maskSecrets(finding.cause.text);
        for (QString& line : finding.cause.excerpt)
            line = maskSecrets(line);
    }
}

} // namespace

SummaryPtr RunReader::poll(const RunContext& context) {
    bool changed = !m_snapshot || context != m_context;
    const bool isFirstLook = context.depth == RunContext::Full && !detailOf(m_snapshot);
    const qint64 budget = m_budget.budget(isFirstLook);
    m_context = context;
    m_isDemo = m_isDemo || (context.task && context.task->isDemo);
    changed |= m_folder.refresh(*m_host, context.record.location.folder, context.task ? context.task->trainer : nullptr,
                                context.task ? context.task->loggingDir : context.record.loggingDir);
    const RunListing files = m_logChoice.addTo(m_folder.listing(), *m_host, context);
    const QStringList paths = files.paths();
    std::map<QString, Result<FileInfo>> infos;
    QList<FileInfo> known;
    for (qsizetype index = 0; const Result<FileInfo>& info : m_host->statAll(paths)) {
        infos.emplace(paths[index++], info);
        known += info.valueOr({});
    }
    if (m_isDormant && !changed && known == m_dormantFiles)
        return m_snapshot;

    ReadLimits limits = m_budget.limits(context.depth, m_folder);
    limits.defersLongLogs = isFirstLook && m_host->isRemote();
    SourcePoll poll{*m_host, m_folder.trainer(), files, limits, std::move(infos), budget};
    const auto changes = m_sources.poll(poll);
    m_listing = files;
    changed |= std::exchange(m_isDormant, false);
    if (changes.metrics || changed)
        m_files = m_sources.fileContents();
    if (changes.log || changed)
        m_log = m_sources.logContents();
    changed |= changes.metrics || changes.log;
    if (changed)
        m_data = accountOf(context, m_host->machineName(), m_folder, m_files, m_log, m_joiner);
    const bool isWhole = context.depth == RunContext::Full;
    changed |= m_resumeChain.poll(
        m_host, context.descendants + QStringList{isWhole ? context.record.location.folder : QString()},
        m_data.identity.settingsAndFlags(), m_data.identity.startedWith.workingFolder);
    changed |= pollCheckpoints() || m_health.isDue(m_host->nowMs());
    if (!changed && !m_snapshot->verdict.mayChangeWithTime())
        return m_snapshot;
    RunDetail snapshot = compose();
    maskSecretsAgain(snapshot);
    if (!changed && snapshot.verdict == m_snapshot->verdict)
        return m_snapshot;
    if (limits.defersLongLogs && m_sources.log() && m_sources.log()->bytesLeft() > 0)
        snapshot.loadedShare = 0; // The monitor then pauses, so that the log's last screen travels first.
    if (context.depth == RunContext::Full)
        return m_snapshot = std::make_shared<const RunDetail>(std::move(snapshot));
    summarise(snapshot, known);
    return m_snapshot = std::make_shared<const RunSummary>(static_cast<const RunSummary&>(snapshot));
}

void RunReader::summarise(RunDetail& run, const QList<FileInfo>& files) {
    if (run.isLoaded() && m_budget.readMore(run, m_data, m_files, m_log, m_folder))
        run.loadedShare = 0;
    if (run.loadedShare == 0) // Reading more of the files may find a later step, which is no new progress.
        m_liveness = {};
    if (m_files.staleTags.contains(run.roles.value(u"eval_loss"_s)))
        run.evalLoss.reset();
    if (!run.isLoaded() || isLive(run.state()))
        return;
    m_sources = {};
    m_files = {};
    m_log = {};
    m_joiner = {};
    m_aligner = {};
    m_data = {};
    m_health = {};
    m_checkpoints = {};
    m_dormantFiles = files;
    m_isDormant = true;
}

DetailPtr RunReader::load(RunContext context) {
    context.depth = RunContext::Full;
    while (!poll(context)->isLoaded()) {
    }
    return detailOf(m_snapshot);
}

SummaryPtr RunReader::loadSummary(RunContext context) {
    context.depth = RunContext::Summary;
    while (!poll(context)->isLoaded()) {
    }
    return m_snapshot;
}

bool RunReader::pollCheckpoints() {
    const bool isAlive = m_data.task || (m_snapshot && m_snapshot->verdict.mayChangeWithTime());
    // A list needs the checkpoints of a run that is over only to tell whether its last save was completed.
    const Launch& launch = m_data.run.current();
    const bool isFarFromEnd = launch.lastStep() < firstKnown({launch.progress.maxSteps, m_data.identity.plan.maxSteps});
    const bool hasClosedCleanly = launch.progress.isCompletion && !m_data.attempt().cause.signature;
    const bool isClear = !m_data.run.movesOnlyAtSaves && (isFarFromEnd || hasClosedCleanly || !launch.lastStep());
    if (m_context.depth == RunContext::Summary && !isAlive && !(m_snapshot && m_snapshot->task) && isClear)
        return false;
    const QString& run = m_context.record.location.folder;
    const QString& workingFolder = m_data.identity.startedWith.workingFolder;
    QStringList folders;
    for (const QString& named : m_data.identity.trainer->checkpointFolders(run, m_data.identity.settingsAndFlags())) {
        if (named.isEmpty() || (!isAbsolute(named) && workingFolder.isEmpty()))
            continue;
        const QString path = joinPath(workingFolder, named);
        const bool isJobsPath = !isWithin(named, run) && m_context.task && !m_context.task->processes.isEmpty();
        folders += named == run
                       ? run
                       : m_host->canonical(
                             isJobsPath ? m_host->processes()->pathOf(m_context.task->processes.first(), path) : path);
    }
    folders.removeDuplicates();
    const bool changed =
        m_checkpoints.poll(*m_host, *m_data.identity.trainer, folders, isAlive, m_data.identity.settingsAndFlags());
    return m_checkpoints.pollResumeSupport(*m_host, m_data.identity.startedWith, run) || changed;
}

Verdict RunReader::verdictOf(const RunDetail& run, qint64 nowMs) {
    Evidence evidence = stateEvidenceOf(run, m_data, nowMs);
    const bool isBarMoving =
        m_data.endsLog && evidence.attempt.endsWithBar && evidence.attempt.ending == ConsoleLaunch::Open;
    if (run.isLoaded())
        m_liveness.observe(run.step, isBarMoving ? m_data.progressLogMs : 0, run.task.has_value(), nowMs);
    Verdict verdict = judge(evidence);
    const bool isUnexplained =
        verdict.basis == Verdict::Nothing || verdict.basis == Verdict::LastStep || verdict.basis == Verdict::Unsaved;
    if (isUnexplained && m_data.number > 0) {
        const Series runtimes = run.curves.value(u"eval/runtime"_s).line;
        const double evaluating =
            runtimes.isEmpty() || !std::isfinite(runtimes.last().value) ? 0 : runtimes.last().value;
        const double longestWait =
            std::max({0.0, evaluating, paceOf(leadingLine(run)).value_or(Pace()).longestWaitSeconds});
        evidence.life =
            m_liveness.judge(*m_host, {m_data, m_listing, run.checkpoints, m_context.tiedPids, longestWait, nowMs});
        verdict = judge(evidence);
    }
    const RunRecord& record = m_data.record;
    const bool isRemembered = verdict.state == State::Ended && evidence.attempt.isBlank() && record.failedMs > 0 &&
                              m_data.launchedMs <= record.failedMs;
    return isRemembered ? Verdict{State::Failed, Verdict::EarlierLog, record.failure} : verdict;
}

void RunReader::addProgress(RunDetail& run) const {
    const ConsoleLaunch attempt = m_data.attempt();
    MetricRow& progress = run.launches.back().progress;
    run.step = std::max({progress.step, run.lossStep, attempt.step});
    // Settings that an earlier launch recorded say nothing of this one's total.
    const bool hasOwnSettings = !run.launches.back().settings.isEmpty() ||
                                std::ranges::all_of(run.launches, &QVariantMap::isEmpty, &Launch::settings);
    const std::optional<qint64> planned =
        hasOwnSettings || !run.launches.back().firstStep() ? m_data.identity.plan.maxSteps : std::nullopt;
    run.maxSteps = firstKnown({progress.maxSteps, attempt.maxSteps, planned});
    if (run.maxSteps < run.step && run.maxSteps)
        run.maxSteps.reset();

    const Series leading = leadingLine(run);
    const std::optional<qint64> first = run.launches.back().firstStep();
    const qint64 ownFrom = first                                 ? leading.lowerBound(*first)
                           : run.launches.size() > 1 && run.task ? leading.size()
                                                                 : 0;
    const auto pace = paceOf(leading.part(ownFrom, leading.size()));
    run.secondsPerStep = firstKnown(
        {pace ? std::optional(pace->secondsPerStep) : std::nullopt, attempt.secondsPerStep, progress.secondsPerStep});
    progress.step = run.step;
    progress.maxSteps = run.maxSteps;
    progress.secondsPerStep = run.secondsPerStep;
}

RunDetail RunReader::compose() {
    const qint64 nowMs = m_host->nowMs();
    const JoinedRun& joined = m_data.run;
    const ConsoleLaunch attempt = m_data.attempt();
    const RunPlan& plan = m_data.identity.plan;
    RunDetail run;

    run.hostName = m_host->name();
    run.task = m_data.task;
    run.job = run.task ? run.task->job : m_data.record.job;
    run.isDemo = m_isDemo;
    run.loggingDir = m_folder.loggingDir();
    run.loadedShare = m_sources.loadedShare();
    run.alias = m_data.record.alias;
    run.colour = m_data.record.colour;
    run.runNumber = m_data.number;
    run.runCount = m_data.count;
    run.isOlderRun = !m_data.isNewest && m_data.number > 0;

    run.launches = joined.launches;
    run.curves = joined.curves;
    const auto trained =
        std::ranges::find_if(run.launches, [](const Launch& launch) { return launch.firstStep().has_value(); });
    run.resumedFrom =
        m_resumeChain.joinTo(run.curves, trained == run.launches.end() ? std::nullopt : trained->firstStep());
    m_aligner.align(run.curves);
    run.texts = joined.texts;
    run.roles = rolesOf(run.curves);
    run.roles.insert(m_data.identity.trainer->rolesIn(run.curves));
    const Series leading = leadingLine(run);
    const Series loss = lineOfRole(run, u"loss"_s);
    run.loss = lastValue(loss);
    run.lossStep = leading.isEmpty() ? std::nullopt : std::optional(leading.last().step);
    run.evalLoss = lastValue(lineOfRole(run, u"eval_loss"_s));
    run.reward = lastValue(lineOfRole(run, u"reward"_s));
    run.lossSketch = sketchOf(loss);

    const RunLocation& location = m_context.record.location;
    run.trainer = m_data.identity.trainer->name();
    run.taskType = plan.taskType.isEmpty() ? taskTypeFromRoles(run.roles) : plan.taskType;
    run.model = plan.model;
    run.hasValidationSet = plan.hasValidationSet;
    run.saving = m_data.identity.saving;
    run.runDir = location.folder.isEmpty() && !run.task ? parentOf(location.logFile) : location.folder;
    run.jobsFolder = plan.outputDir;
    run.name = run.job && location.folder.isEmpty() ? runName(*run.job)
               : !location.path().isEmpty()         ? runName(location.path())
               : run.model.isEmpty()                ? run.trainer
                                                    : baseName(run.model);
    run.startedWith = m_data.identity.startedWith;
    run.arguments = mergeArguments(m_data.identity.startedWith, m_data.identity.settings);
    run.plots = overviewOf(run.taskType, run.curves, run.roles);
    run.results = joined.results;
    run.resultFiles = m_folder.resultFiles();
    run.completions = m_data.isNewest ? m_files.completions : QList<TextEntry>();
    run.ranks = m_data.identity.trainer->code().ranksIn(run.texts);
    run.checkpoints = m_ownCheckpoints.among(*m_host, m_checkpoints.checkpoints(), m_data);
    shareOutCheckpoints(run);
    run.resumeSupport = m_checkpoints.resumeSupport();
    run.freeBytes = m_checkpoints.freeBytes();

    addProgress(run);
    if (m_context.depth == RunContext::Full)
        addEfficiency(run, joined.timelines, m_checkpoints.launches(), m_data.identity.settings);
    run.verdict = verdictOf(run, nowMs);

    // While a long log is being read, it is shown if anything vouches for it.
    const bool isLogAwaited = m_log.launches.empty() &&
                              (run.task || !location.logFile.isEmpty() || isWithin(m_listing.logFile, location.folder));
    const LogSource* log = m_data.hasLog || isLogAwaited ? m_sources.log() : nullptr;
    run.logFile = log ? log->path() : QString();
    if (log)
        run.log = {run.verdict.basis == Verdict::Log ? attempt.file : log->path(), false};
    else if (run.isLoaded() || !m_sources.log()) // Until its text is read, the log may yet prove to be this run's.
        run.log = {m_folder.listing().rowsFile, !m_folder.listing().rowsFile.isEmpty()};
    qint64 updatedMs = joined.newestPointMs > 0 ? joined.newestPointMs : joined.modifiedMs;
    if (log && (run.task || updatedMs == 0))
        updatedMs = qMax(updatedMs, log->info().modifiedMs);
    run.updatedMs = updatedMs > 0 ? std::optional(updatedMs) : std::nullopt;

    run.lastSignMs = qMax(updatedMs, log && m_data.endsLog ? log->info().modifiedMs : 0);

    m_health.judge(run, {m_data, attempt, m_data.identity.settingsAndFlags(), m_context.stallSeconds, nowMs});

    run.problems = (run.task ? run.task->problems : Problems()) + m_folder.problems() + m_sources.problems();
    if (run.job && (run.job->status == ClusterJob::Pending || run.job->nodes.isEmpty())) // It has written nothing yet.
        run.problems.removeIf([](const Problem& problem) { return problem.kind == Problem::Missing; });
    if (m_data.number == 0 && run.isLoaded())
        run.problems += Problem{Problem::Missing, location.path()};
    return run;
}

} // namespace tw
