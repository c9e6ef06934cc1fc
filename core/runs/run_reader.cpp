#include "runs/run_reader.h"

#include "analysis/plots/layouts.h"
#include "analysis/run_figures.h"
#include "analysis/verdicts.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "formats/databases/database_runs.h"
#include "runs/launches/run_grouping.h"
#include "runs/run_efficiency.h"
#include "runs/run_labels.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr qint64 kBytesPerPoll = 128 * kMiB;
constexpr qint64 kRemoteBytesPerPoll = 32 * kMiB;
/// A run that the user has just selected shows something at once, however large it is.
constexpr qint64 kBytesForFirstLook = kMiB;
constexpr qint64 kPrefetchedFileBytes = 8 * kMiB;

std::optional<double> lastValue(const Series& line) {
    return line.isEmpty() ? std::nullopt : std::optional(line.last().value);
}

template <typename T>
std::optional<T> firstKnown(std::initializer_list<std::optional<T>> candidates) {
    const auto known = std::ranges::find_if(candidates, [](const auto& candidate) { return candidate.has_value(); });
    return known == candidates.end() ? std::nullopt : *known;
}

/// Gives each launch the checkpoints from its first step on, up to the next launch's.
void giveCheckpointsToLaunches(RunDetail& run) {
    for (const Checkpoint& checkpoint : std::as_const(run.checkpoints)) {
        if (checkpoint.epoch)
            continue;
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
    run.status.evidence = maskSecrets(run.status.evidence);
    for (Finding& finding : run.findings) {
        finding.cause.text = maskSecrets(finding.cause.text);
        for (QString& line : finding.cause.excerpt)
            line = maskSecrets(line);
        if (std::optional<CodePlace>& frame = finding.cause.ownFrame)
            frame = {maskSecrets(frame->file), frame->line, maskSecrets(frame->function)};
    }
}

QString nameOfRun(const RunSummary& run, const RunLocation& location, const RunRecord& record) {
    if (!location.folder.isEmpty())
        return runName(location.path());
    if (run.job)
        return runName(*run.job);
    // A log's name, such as `nohup.out`, often says less than that of the script.
    const QStringList& command = run.task ? run.task->command : record.startedWith.command;
    if (run.task ? run.task->isPythonJob : !command.isEmpty() && !recogniseCommand(command)) {
        static const QRegularExpression paneCopy(uR"(^tmux-(\d+)-\d+\.log$)"_s);
        const QString log =
            baseName(run.task ? run.task->output.path : record.taskLog).replace(paneCopy, u"tmux \\1"_s);
        return log.isEmpty() ? scriptNameOf(command) : QString(scriptNameOf(command) + u" · "_s + log);
    }
    return !location.logFile.isEmpty() ? runName(location.path())
           : run.model.isEmpty()       ? run.trainer
                                       : baseName(run.model);
}

} // namespace

Prefetch::Trial RunReader::trialOf(const RunContext& context) {
    return [context](const HostPtr& standIn) {
        if (splitDatabaseAddress(context.record.location.folder))
            return;
        RunReader reader(standIn);
        for (SummaryPtr run = reader.readOnce(context); run && !run->isLoaded();)
            run = reader.readOnce(context);
    };
}

SummaryPtr RunReader::poll(const RunContext& context) {
    const bool isFirst =
        context.depth == RunContext::Full ? !detailOf(m_snapshot) : !m_snapshot && !FetchedAnswers::areInUse(*m_host);
    std::optional<Prefetch> prefetch = std::exchange(m_prefetch, std::nullopt);
    if (isFirst && m_host->isRemote() && !context.record.location.folder.isEmpty())
        prefetch.emplace(m_host).fetchFor({trialOf(context)}, kPrefetchedFileBytes);
    else if (!prefetch ||
             context != m_context) // If the task has just ended, the fetched files may lack its last words.
        return readOnce(context);
    SummaryPtr run = [&] {
        const FetchedAnswers::Use use = prefetch->use();
        return readOnce(context);
    }();
    if (isFirst && !run->isLoaded())
        m_prefetch = std::move(prefetch);
    return run;
}

SummaryPtr RunReader::readOnce(const RunContext& context) {
    bool changed = !m_snapshot || context != m_context;
    const bool isFirstLook = context.depth == RunContext::Full && !detailOf(m_snapshot);
    const qint64 budget = isFirstLook ? kBytesForFirstLook : m_host->isRemote() ? kRemoteBytesPerPoll : kBytesPerPoll;
    m_context = context;
    m_isDemo = m_isDemo || (context.task && context.task->isDemo);
    changed |= m_folder.refresh(*m_host, context.record.location.folder,
                                context.task ? &trainerNamed(context.task->trainer) : nullptr,
                                context.task ? context.task->loggingDir : context.record.loggingDir);
    m_listing = m_logChoice.addTo(m_folder.listing(), *m_host, context);
    const QStringList paths = m_listing.paths();
    std::map<QString, Result<FileInfo>> infos;
    QList<FileInfo> known;
    for (qsizetype index = 0; const Result<FileInfo>& info : statFilesAndRuns(*m_host, paths)) {
        infos.emplace(paths[index++], info);
        known += info.valueOr({});
    }
    if (!changed && m_releasedFiles == known)
        return m_snapshot;

    ReadLimits limits = readLimits();
    limits.defersLongLogs = isFirstLook && m_host->isRemote();
    SourcePoll poll{*m_host, m_folder.trainer(), m_listing, limits, std::move(infos), budget};
    const auto changes = m_sources.poll(poll);
    changed |= std::exchange(m_releasedFiles, std::nullopt).has_value();
    if (changes.metrics || changed)
        m_files = m_sources.fileContents();
    if (changes.log || changed)
        m_log = m_sources.logContents();
    changed |= changes.metrics || changes.log;
    if (changed)
        m_data = selectRun(context, m_host->machineName(), m_folder, m_files, m_log, m_joiner);
    const bool isTrial = trialRoundOf(*m_host) > 0;
    changed |= !isTrial && m_resumeChain.poll(m_host, context, m_data);
    changed |= m_mediaFolders.poll(*m_host, context, m_data);
    changed |= pollCheckpoints();
    if (isTrial) {
        (void)m_checkpoints.checkpointsOf(*m_host, m_data);
        // A list may decide from its first reading to read more. Made-up answers would lead it to ask about processes.
        if (context.depth == RunContext::Full || hasMadeUpAnswers(*m_host))
            return nullptr;
    }
    changed |= m_health.poll(m_host, m_host->nowMs());
    if (!changed && !m_snapshot->status.mayChangeWithTime())
        return m_snapshot;
    RunDetail snapshot = compose();
    maskSecretsAgain(snapshot);
    if (!changed && snapshot.status == m_snapshot->status)
        return m_snapshot;
    if (limits.defersLongLogs && m_sources.log() && m_sources.log()->bytesLeft() > 0)
        snapshot.loadedShare = 0; // The monitor then pauses, so that the log's last screen travels first.
    if (context.depth == RunContext::Summary)
        summarise(snapshot, known);
    if (!snapshot.isLoaded() && m_snapshot)
        snapshot.lastLoaded =
            m_snapshot->isLoaded() ? std::make_shared<const RunSummary>(*m_snapshot) : m_snapshot->lastLoaded;
    const auto detail = std::make_shared<const RunDetail>(std::move(snapshot));
    if (m_offersDetail && detail->isLoaded())
        m_offeredDetail = detail;
    if (context.depth == RunContext::Full)
        return m_snapshot = detail;
    return m_snapshot = std::make_shared<const RunSummary>(static_cast<const RunSummary&>(*detail));
}

ReadLimits RunReader::readLimits() const {
    const bool readsFigures = m_listing.rowsFile.isEmpty() || !m_folder.trainer().profile().rowsHoldAllFigures;
    if (m_context.depth == RunContext::Full)
        return {{std::nullopt, readsFigures}, std::nullopt};
    const qint64 logTail = m_host->isRemote() ? 256 * kKiB : 2 * kMiB;
    return {{m_needsWholeLog ? std::nullopt : std::optional(logTail), readsFigures}, m_sampledTail};
}

bool RunReader::raiseLimits(const RunDetail& run) {
    // The end of a log is enough to confirm what the run's own files say. After a failure, the cause may lie earlier.
    const bool isConfirmed = (run.state() == State::Finished || (run.task && run.state() != State::Stalled)) &&
                             m_data.endsLog && (!m_files.events.empty() || !m_files.rows.empty() || run.task);
    // Learnt steps may be counted from the start of the log.
    const bool isEndEnough = isConfirmed && !run.launches.back().hasLearntFigures;
    const bool needsWholeLog = m_log.hasSkippedStart && !isEndEnough && !std::exchange(m_needsWholeLog, true);
    // Sampling may have missed the last point of the leading tag, or the start of another run. With no loss, the
    // longest line leads, and samples cannot tell which that is.
    const auto mayLead = [&, leading = leadingTag(run)](const QString& tag) {
        return tag == leading || (!run.roles.contains(u"loss"_s) && run.curves.value(tag).line.size() > 1);
    };
    const bool hasMissedPoints =
        m_listing.isComplete && m_files.isSampled &&
        (run.curves.isEmpty() || m_files.mayHideRestart || std::ranges::any_of(m_files.staleTags, mayLead));
    m_sampledTail *= hasMissedPoints ? 8 : 1;
    return needsWholeLog || hasMissedPoints;
}

void RunReader::summarise(RunDetail& run, const QList<FileInfo>& files) {
    if (run.isLoaded() && raiseLimits(run))
        run.loadedShare = 0;
    if (run.loadedShare == 0) // Reading more of the files may find a later step, which is no new progress.
        m_liveness = {};
    if (m_files.staleTags.contains(run.roles.value(u"eval_loss"_s)))
        run.evalLoss.reset();
    run.latest.removeIf([&](const QMap<QString, Point>::iterator& point) {
        return m_files.staleTags.contains(run.roles.value(point.key(), point.key()));
    });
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
    m_releasedFiles = files;
}

SummaryPtr RunReader::loadAt(RunContext::Depth depth, RunContext context) {
    context.depth = depth;
    while (!poll(context)->isLoaded()) {
    }
    return m_snapshot;
}

bool RunReader::pollCheckpoints() {
    const bool isAlive = m_data.task || (m_snapshot && m_snapshot->status.mayChangeWithTime());
    // A list needs the checkpoints of a run that is over only to tell whether its last save was completed, or where
    // it can resume, if it failed or its task was seen to end early.
    const Launch& launch = m_data.current();
    const bool isFarFromEnd = launch.lastStep() < firstKnown({launch.progress.maxSteps, m_data.plan.maxSteps});
    const bool hasClosedCleanly = launch.progress.isCompletion && !launch.console().cause.signature;
    const bool hasFailed =
        launch.console().ending == ConsoleLaunch::Failed || (isFarFromEnd && m_data.record.taskSeenMs > 0);
    const bool isClear =
        !m_data.movesOnlyAtSaves && !hasFailed && (isFarFromEnd || hasClosedCleanly || !launch.lastStep());
    const bool isNeeded =
        m_context.depth == RunContext::Full || isAlive || (m_snapshot && m_snapshot->task) || !isClear;
    return isNeeded && m_checkpoints.poll(*m_host, m_context, m_data, isAlive);
}

void RunReader::addProgress(RunDetail& run) const {
    const ConsoleLaunch& attempt = m_data.current().console();
    MetricRow& progress = run.launches.back().progress;
    run.step = std::max({progress.step, run.lossStep, attempt.step});
    // Settings that an earlier launch recorded say nothing of this one's total.
    const bool hasOwnSettings = !run.launches.back().settings.isEmpty() ||
                                std::ranges::all_of(run.launches, &QVariantMap::isEmpty, &Launch::settings);
    const std::optional<qint64> planned =
        hasOwnSettings || !run.launches.back().firstStep() ? m_data.plan.maxSteps : std::nullopt;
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
    const RunPlan& plan = m_data.plan;
    RunDetail run;

    run.hostName = m_host->name();
    run.task = m_data.task;
    run.job = run.task ? run.task->job : m_data.record.job;
    run.isDemo = m_isDemo;
    run.loggingDir = m_folder.loggingDir();
    run.loadedShare = m_sources.loadedShare();
    run.runNumber = m_data.number;
    run.runCount = m_data.count;
    run.isOlderRun = !m_data.isNewest && m_data.number > 0;

    run.launches = m_data.launches;
    run.curves = m_data.curves;
    run.resumedFrom = m_resumeChain.joinTo(run.curves, firstStepOf(run.launches));
    m_aligner.align(run.curves);
    run.texts = m_data.texts;
    run.media = m_data.media;
    mergeMedia(run.media, m_mediaFolders.media());
    if (!run.resumedFrom.isEmpty())
        run.media = m_resumeChain.withEarlier(run.media);
    run.roles = rolesOf(run.curves);
    run.roles.insert(m_data.trainer->rolesIn(run.curves));
    const Series loss = lineOfRole(run, u"loss"_s);
    run.loss = lastValue(loss);
    run.lossStep = leadingLine(run).lastStep();
    run.evalLoss = lastValue(lineOfRole(run, u"eval_loss"_s));
    run.reward = lastValue(lineOfRole(run, u"reward"_s));
    run.lossSketch = sketchOf(run.reward ? lineOfRole(run, u"reward"_s) : loss);

    const RunLocation& location = m_context.record.location;
    run.trainer = m_data.trainer->name();
    run.taskType = plan.taskType.isEmpty() ? taskTypeFromRoles(run.roles) : plan.taskType;
    run.model = plan.model;
    run.hasValidationSet = plan.hasValidationSet;
    run.saving = m_data.trainer->savePlanOf(m_data.settingsAndFlags);
    run.runDir =
        location.folder.isEmpty() && !run.task ? parentOf(location.logFile) : withNameForId(*m_host, location.folder);
    run.jobsFolder = plan.outputDir;
    run.name = nameOfRun(run, location, m_data.record);
    if (const Launch& launch = m_data.current();
        !launch.name.isEmpty() && (isWithin(launch.end.fileName, location.folder) || isLaunchFolder(location.folder)))
        run.name = launch.name; // A logger's folder has only an id for a name.
    run.startedWith = m_data.startedWith;
    run.arguments = mergeArguments(m_data.startedWith, m_data.settings);
    run.plots = overviewOf(run.taskType, run.curves, run.roles);
    run.results = m_data.results;
    run.resultFiles = m_folder.resultFiles();
    run.completions = m_data.isNewest ? m_files.completions : LoggedTable();
    run.completionFiles = m_folder.completionFiles();
    run.ranks = m_data.trainer->code().ranksIn(run.texts);
    run.checkpoints = m_checkpoints.checkpointsOf(*m_host, m_data);
    giveCheckpointsToLaunches(run);
    run.resumeSupport = m_checkpoints.resumeSupport();
    run.freeBytes = m_checkpoints.freeBytes();

    addProgress(run);
    if (m_context.depth == RunContext::Full)
        addEfficiency(run, m_data.timelines, m_checkpoints.launches(), m_data.settings);
    run.status = runStatusOf({*m_host, run, m_data, m_listing, m_context.tiedPids, nowMs}, m_liveness);

    // While a long log is being read, it is shown if anything vouches for it.
    const bool isLogAwaited = m_log.launches.empty() &&
                              (run.task || !location.logFile.isEmpty() || isWithin(m_listing.logFile, location.folder));
    const LogSource* log = m_data.hasLog || isLogAwaited ? m_sources.log() : nullptr;
    run.logFile = log ? log->path() : QString();
    if (log)
        run.shownLog = run.status.basis == RunStatus::Log ? m_data.current().console().file : log->path();
    else if (run.isLoaded() || !m_sources.log()) // Until its text is read, the log may yet prove to be this run's.
        run.shownLog = m_listing.rowsFile;
    qint64 updatedMs = m_data.newestPointMs > 0 ? m_data.newestPointMs : m_data.modifiedMs;
    if (log && (run.task || updatedMs == 0))
        updatedMs = qMax(updatedMs, log->info().modifiedMs);
    run.updatedMs = updatedMs > 0 ? std::optional(updatedMs) : std::nullopt;

    run.lastSignMs = qMax(updatedMs, log && m_data.endsLog ? log->info().modifiedMs : 0);
    if (isOver(run.state()) && (run.state() != State::Finished || !run.step)) // A script may go on after its training.
        run.endSeenMs = std::max({m_data.record.stoppedMs, m_data.record.exitedMs,
                                  run.job && run.job->isOver() ? qMin(nowMs, run.job->endMs.value_or(0)) : 0});

    m_health.judge(run, m_data, m_context.stallSeconds, nowMs);
    addVerdictFacts(run);
    addLabels(run, m_data.record, run.launches.front().startMs);

    run.problems = (run.task ? run.task->problems : Problems()) + m_folder.problems() + m_logChoice.problems() +
                   m_sources.problems() + m_mediaFolders.problems();
    if (run.job && (run.job->status == ClusterJob::Pending || run.job->nodes.isEmpty())) // It has written nothing yet.
        run.problems.removeIf([](const Problem& problem) { return problem.kind == Problem::Missing; });
    run.problems.removeIf([&](const Problem& problem) {
        return (problem.kind == Problem::OutputBuffered && (!run.curves.isEmpty() || !run.isLoaded())) ||
               (problem.kind == Problem::SeveralFoldersFit && !run.task && run.runCount > 1); // A sweep's log.
    });
    if (m_data.number == 0 && run.isLoaded())
        run.problems += Problem{Problem::Missing, location.path()};
    return run;
}

} // namespace tw
