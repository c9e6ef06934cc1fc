#include "runs/run_account.h"

#include "runs/own_attempt.h"
#include "text/paths.h"

namespace tw {
namespace {

/// A companion that has been silent for longer than this before the log itself may be an earlier job's.
constexpr qint64 kCompanionSlackMs = 600'000;

bool liesInRun(const LogSource& log, const RunLocation& location) {
    return location.folder.isEmpty() || isWithin(log.path(), location.folder);
}

std::optional<Attempt> findAttempt(const LogSource& log, const RunContext& context, const RunFolder& folder,
                                   const RunMetrics& files) {
    const RunLocation& location = context.memo.location;
    if (liesInRun(log, location))
        return log.attempts().last();
    return ownAttempt(log.attempts(),
                      {location.folder, folder.trainer().planOf(folder.settings()), files.latestRow,
                       files.stepsBetweenRows, context.task || !location.logFile.isEmpty(), log.hasSkippedStart()});
}

bool isConsoleOwn(const LogSource& log, const RunContext& context, const RunMetrics& files) {
    // A log that fell silent together with the run's own files has not been taken over by another job.
    const bool isVouchedFor = context.task || !context.memo.location.logFile.isEmpty() ||
                              qAbs(log.info().modifiedMs - files.modifiedMs) < kSameEndMs;
    return liesInRun(log, context.memo.location) ||
           (log.attempts().size() <= 2 && (isVouchedFor || files.curves.isEmpty()));
}

/// Returns when the log that shows the progress was last written.
qint64 addCompanions(Attempt& attempt, const RunSources& sources) {
    const qint64 ownMs = sources.log()->info().modifiedMs;
    qint64 progressMs = ownMs;
    for (const LogSource* log : sources.logs()) {
        if (log == sources.log() || log->info().modifiedMs + kCompanionSlackMs < ownMs)
            continue;
        const Attempt companion = log->attempts().last();
        addCompanion(attempt, companion);
        if (companion.endsWithProgress && (!attempt.endsWithProgress || log->info().modifiedMs > progressMs)) {
            attempt.phase = companion.phase;
            attempt.endsWithProgress = true;
            progressMs = log->info().modifiedMs;
        }
    }
    return progressMs;
}

void addConsole(RunAccount& account, ConsoleView console, bool isTraining, qint64 launchedMs) {
    RunMetrics& metrics = account.metrics;
    Curves printed = std::exchange(console.curves, {});
    if (isTraining && !metrics.latestRow.step &&
        isRelaunch(metrics.curves, metrics.modifiedMs, printed, account.progressLogMs, launchedMs)) {
        takeOver(metrics.curves, printed);
        metrics.reported = {};
    }
    // Only a better source knows for sure which step a printed dict belongs to. Its own tags are left alone.
    if (console.hasGuessedSteps)
        printed.removeIf([&](const auto& curve) { // Sacred's tags are the bare keys.
            return metrics.curves.contains(curve.key()) || metrics.curves.contains(curve.key().section(u'/', 1));
        });
    fillFromLesser(metrics.curves, printed);
    const MetricRow& progress = console.progress;
    MetricRow& reported = metrics.reported;
    reported = {qMax(reported.step, progress.step), progress.maxSteps ? progress.maxSteps : reported.maxSteps,
                progress.secondsPerStep};
    account.console = std::move(console);
}

} // namespace

RunAccount accountOf(const RunContext& context, const RunFolder& folder, const RunSources& sources,
                     const RunMetrics& fileMetrics) {
    const std::optional<Task>& task = context.task;
    const LogSource* log = sources.log();
    RunAccount account{fileMetrics};
    std::optional<Attempt> attempt = log ? findAttempt(*log, context, folder, fileMetrics) : std::nullopt;
    if (log && attempt) {
        account.progressLogMs = addCompanions(*attempt, sources);
        if (isConsoleOwn(*log, context, fileMetrics))
            addConsole(account, consoleOf(sources.logs()), attempt->phase.kind == Phase::Training,
                       task ? task->startedMs : 0);
        else if (const auto step = attempt->command.isEmpty() ? log->progress().step : std::nullopt;
                 step && step < highestStep(fileMetrics.curves))
            attempt.reset(); // The next job has overwritten the log, and has not come as far.
    }
    account.attempt = attempt;
    account.identity = identifyRun(
        {.folder = folder,
         .task = task,
         .startedWith = task && !task->command.isEmpty()
                            ? StartCommand{task->command, task->flags, task->environment, task->workingFolder}
                            : context.memo.startedWith,
         .echoedCommand = attempt ? attempt->command : QString(),
         .metrics = account.metrics,
         .console = account.console});
    return account;
}

} // namespace tw
