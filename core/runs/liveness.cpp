#include "runs/liveness.h"

#include "base/paths.h"
#include "runs/writer_search.h"

namespace tw {
namespace {

constexpr qint64 kHourMs = 3'600'000;
/// Within this time of its last point a run is advancing. It covers a writer that flushes only every two minutes.
constexpr qint64 kRecentMs = 5LL * 60 * 1000;
/// A run that may be out of sight has ended after this much silence, or ten of its longest waits, up to a day.
constexpr qint64 kLeastSilenceMs = 2 * kHourMs;
constexpr qint64 kMostSilenceMs = 24 * kHourMs;
/// A task opens its event file once its model has loaded.
constexpr qint64 kLongestStartMs = 3 * kHourMs;

/// When the run last wrote anything. A copy has new file times, so the points' own times count for more, unless the
/// file has clearly been growing, as on a node whose clock is behind.
qint64 lastWriteOf(const Host& host, const LifeSigns& signs) {
    const MergedRunData& merged = signs.merged;
    qint64 writtenMs = qMax(merged.run.modifiedMs, merged.endsLog ? merged.progressLogMs : 0);
    for (const Checkpoint& checkpoint : signs.checkpoints)
        writtenMs = qMax(writtenMs, checkpoint.modifiedMs);
    const qint64 recordedMs = merged.run.current().endMs;
    if (recordedMs == 0 || signs.files.eventFiles.isEmpty() || signs.nowMs - writtenMs > kMostSilenceMs)
        return writtenMs;
    const qint64 eventsMs = merged.run.current().modifiedMs;
    const bool isCopy = eventsMs - recordedMs > kRecentMs &&
                        (eventsMs - recordedMs > kMostSilenceMs ||
                         eventsMs - host.stat(parentOf(signs.files.eventFiles.last())).valueOr({}).modifiedMs < 60'000);
    return isCopy ? recordedMs : writtenMs;
}

/// True if the last task that was seen here, and is now gone, is the one that made the current launch.
bool wasSeenToEnd(const MergedRunData& merged) {
    const qint64 seenMs = merged.record.taskSeenMs;
    const auto since =
        std::ranges::count_if(merged.run.launches, [&](const Launch& launch) { return launch.startMs >= seenMs; });
    return seenMs > 0 && since <= 1 && merged.run.current().startMs - seenMs < kLongestStartMs;
}

} // namespace

qint64 longestSaveIntervalMs(const Checkpoints& checkpoints) {
    qint64 longest = 0;
    for (qsizetype index = qMax<qsizetype>(1, checkpoints.size() - 3); index < checkpoints.size(); ++index)
        longest = qMax(longest, checkpoints[index].modifiedMs - checkpoints[index - 1].modifiedMs);
    return longest;
}

void Liveness::observe(std::optional<qint64> step, qint64 progressMs, bool hasTask, qint64 nowMs) {
    if (hasTask || m_hadTask) {
        m_advancedMs = 0;
    } else if (m_hasObserved && (step > m_step || (m_progressMs > 0 && progressMs > m_progressMs))) {
        m_longestWaitMs = m_advancedMs == 0 ? 0 : qMax(m_longestWaitMs, qMin(nowMs - m_advancedMs, kLongestStartMs));
        m_advancedMs = nowMs;
    }
    m_step = step;
    m_progressMs = progressMs;
    m_hadTask = hasTask;
    m_hasObserved = true;
}

const Liveness::Search& Liveness::search(const Host& host, const LifeSigns& signs, qint64 writtenMs) {
    if (!m_searchDue.hasExpired())
        return m_search;
    // The longer a run has been silent, the less its next second matters.
    const std::chrono::seconds age(signs.nowMs - writtenMs < kRecentMs ? 2 : 20);
    m_searchDue.setRemainingTime(age);
    const bool isOld = signs.nowMs - writtenMs > kMostSilenceMs;
    const RunListing& files = signs.files;
    const QString folder = signs.merged.record.location.folder;
    const Launch& launch = signs.merged.run.current();
    m_search = {};
    // tensorboardX puts no pid into its file's name, but keeps the file open.
    const QStringList metricFiles = files.eventFiles + QStringList{files.rowsFile};
    if (signs.merged.endsLog || !files.rowsFile.isEmpty() || !files.eventFiles.isEmpty()) {
        // A list of open files from before the last write may lack the writer.
        const auto mostAge = isOld ? age : std::chrono::seconds(qBound(0LL, (signs.nowMs - writtenMs) / 1000, 2LL));
        m_search.areMetricsOpen = isAnyOpenForWriting(host, metricFiles, mostAge);
        m_search.isLogOpen =
            signs.merged.endsLog && isAnyOpenForWriting(host, files.companionLogs + QStringList{files.logFile}, age);
    }
    if (!isOld)
        m_search.possibleWriterMs = startOfPossibleWriter(
            host,
            {folder.isEmpty() ? files.logFile : folder, writtenMs,
             signs.merged.identity.trainer->profile().pythonPackage, signs.merged.run.movesOnlyAtSaves,
             launch.lastStep().value_or(0), files.rowsFile, usualStepGap(launch.line(launch.mainTag()))},
            signs.otherJobs);
    return m_search;
}

Life Liveness::judge(const Host& host, const LifeSigns& signs) {
    const MergedRunData& merged = signs.merged;
    const Launch& launch = merged.run.current();
    const qint64 waitMs = qMax(m_longestWaitMs, qint64(qMin(signs.longestWaitSeconds * 1000, double(kMostSilenceMs))));
    const qint64 recentMs = qMax(kRecentMs, 3 * qMin(waitMs, kLongestStartMs));
    const qint64 writtenMs = lastWriteOf(host, signs);
    const qint64 silenceMs = signs.nowMs - writtenMs;
    const auto isWithinSilence = [&](qint64 longestWaitMs) {
        return silenceMs <
               std::clamp(std::max({10 * waitMs, 3 * longestSaveIntervalMs(signs.checkpoints), 3 * longestWaitMs}),
                          kLeastSilenceMs, kMostSilenceMs);
    };
    const bool hasFreshPoints = launch.endMs > 0 && qAbs(signs.nowMs - launch.endMs) < recentMs;

    const auto isFromHere = [&](const EventWriterName& writer) { return writer.isFrom(host.machineName()); };
    const bool hasKnownWriters =
        !launch.writers.isEmpty() && std::ranges::all_of(launch.writers, [&](const EventWriterName& writer) {
            return writer.pid && isFromHere(writer);
        });
    const bool isWriterAlive = hasKnownWriters && host.processes() && silenceMs < kMostSilenceMs &&
                               std::ranges::any_of(launch.writers, [&](const EventWriterName& writer) {
                                   const auto process = host.processes()->process(writer.pid.value_or(0));
                                   return process && writer.fitsStart(process->startedMs, launch.modifiedMs) &&
                                          !signs.otherJobs.contains(process->id.pid);
                               });
    if (std::exchange(m_wasWriterAlive, isWriterAlive) && !isWriterAlive)
        m_advancedMs = 0;
    if (signs.nowMs - m_advancedMs < recentMs || (isWriterAlive && hasFreshPoints))
        return Life::Advancing;
    if (hasKnownWriters)
        return isWriterAlive && isWithinSilence(0) ? Life::OutOfSight : Life::Gone;
    if (!merged.isNewest && !hasFreshPoints)
        return Life::Gone;

    const bool isSeenGone = wasSeenToEnd(merged);
    if (hasFreshPoints && !isSeenGone)
        return Life::Advancing;
    const Search& found = search(host, signs, writtenMs);
    // The shell that started a job which is known to be gone may still have its log open.
    if (found.areMetricsOpen || (found.isLogOpen && !isSeenGone))
        return Life::HeldOpen;
    if (isSeenGone || writtenMs == 0 || silenceMs >= kMostSilenceMs)
        return Life::Gone;
    if (found.possibleWriterMs && (merged.run.movesOnlyAtSaves || launch.lastStep()))
        return isWithinSilence(merged.run.movesOnlyAtSaves ? writtenMs - *found.possibleWriterMs : 0) ? Life::OutOfSight
                                                                                                      : Life::Gone;
    if (!isWithinSilence(0))
        return Life::Gone;
    if (!m_isOnLocalDisk)
        m_isOnLocalDisk = isOnLocalDisk(host, merged.record.location.folder.isEmpty() ? signs.files.logFile
                                                                                      : merged.record.location.folder);
    return !*m_isOnLocalDisk || !std::ranges::all_of(launch.writers, isFromHere) ? Life::OutOfSight
                                                                                 : Life::NoWriterFound;
}

} // namespace tw
