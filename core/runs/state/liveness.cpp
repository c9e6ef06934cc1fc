#include "runs/state/run_state.h"

#include "analysis/run_figures.h"
#include "base/paths.h"
#include "formats/databases/database_address.h"

#include <QStorageInfo>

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
qint64 lastWriteOf(const StateInputs& inputs) {
    const auto& [host, run, data, files, otherJobs, nowMs] = inputs;
    qint64 writtenMs = qMax(data.modifiedMs, data.endsLog ? data.progressLogMs : 0);
    for (const Checkpoint& checkpoint : run.checkpoints)
        writtenMs = qMax(writtenMs, checkpoint.modifiedMs);
    const qint64 recordedMs = data.current().endMs;
    if (recordedMs == 0 || files.eventFiles.isEmpty() || nowMs - writtenMs > kMostSilenceMs)
        return writtenMs;
    const qint64 eventsMs = data.current().modifiedMs;
    const bool isCopy = eventsMs - recordedMs > kRecentMs &&
                        (eventsMs - recordedMs > kMostSilenceMs ||
                         eventsMs - host.stat(parentOf(files.eventFiles.last())).valueOr({}).modifiedMs < 60'000);
    return isCopy ? recordedMs : writtenMs;
}

/// True if the last task that was seen here, and is now gone, is the one that made the current launch.
bool wasSeenToEnd(const RunData& data) {
    const qint64 seenMs = data.record.taskSeenMs;
    const auto since =
        std::ranges::count_if(data.launches, [&](const Launch& launch) { return launch.startMs >= seenMs; });
    return seenMs > 0 && since <= 1 && data.current().startMs - seenMs < kLongestStartMs;
}

/// The longest time that the run has lately taken from one point to the next, or for an evaluation.
qint64 longestRecentWaitMs(const RunDetail& run) {
    const Series runtimes = run.curves.value(u"eval/runtime"_s).line;
    const double evaluating = runtimes.isEmpty() || !std::isfinite(runtimes.last().value) ? 0 : runtimes.last().value;
    const double seconds = std::max({0.0, evaluating, paceOf(leadingLine(run)).value_or(Pace()).longestWaitSeconds});
    return qint64(qMin(seconds * 1000, double(kMostSilenceMs)));
}

/// False for a network file system, to which other machines can write, and for one that is not known.
bool isOnLocalDisk(const Host& host, const QString& path) {
    if (!host.isRemote() && QSysInfo::kernelType() != "linux"_L1) {
        static const QByteArrayList ofWindowsOrMac = "NTFS ReFS exFAT FAT32 apfs hfs"_ba.split(' ');
        // Windows reports a share's file system as its server names it, so only the device tells a share.
        const QStorageInfo disk(path);
        const bool isShare = path.startsWith("//"_L1) ||
                             (disk.device().startsWith("\\\\") && !disk.device().startsWith("\\\\?\\Volume"));
        return !isShare && ofWindowsOrMac.contains(disk.fileSystemType());
    }
    static const QByteArrayList local =
        "ext2/ext3 xfs btrfs zfs f2fs bcachefs tmpfs ramfs overlayfs ecryptfs"_ba.split(' ');
    const QStringList command{u"stat"_s, u"-f"_s, u"-c"_s, u"%T"_s, u"--"_s, path};
    return host.commands() && local.contains(host.commands()->run(command, std::chrono::seconds(10)).output.trimmed());
}

} // namespace

qint64 longestSaveIntervalMs(const Checkpoints& checkpoints) {
    qint64 longest = 0;
    for (qsizetype index = qMax<qsizetype>(1, checkpoints.size() - 3); index < checkpoints.size(); ++index)
        longest = qMax(longest, checkpoints[index].modifiedMs - checkpoints[index - 1].modifiedMs);
    return longest;
}

void Liveness::observe(const StateInputs& inputs) {
    const auto& [host, run, data, files, otherJobs, nowMs] = inputs;
    const ConsoleLaunch& console = data.current().console();
    const bool isBarMoving = data.endsLog && console.endsWithBar && console.ending == ConsoleLaunch::Open;
    const qint64 barMovedMs = isBarMoving ? data.progressLogMs : 0;
    if (run.task || !m_wasSeenWithoutTask) {
        m_advancedMs = 0;
    } else if (run.step > m_step || (m_barMovedMs > 0 && barMovedMs > m_barMovedMs)) {
        m_longestWaitMs = m_advancedMs == 0 ? 0 : qMax(m_longestWaitMs, qMin(nowMs - m_advancedMs, kLongestStartMs));
        m_advancedMs = nowMs;
    }
    m_step = run.step;
    m_barMovedMs = barMovedMs;
    m_wasSeenWithoutTask = !run.task;
}

void Liveness::search(const StateInputs& inputs, qint64 writtenMs) {
    if (!m_searchDue.hasExpired())
        return;
    const qint64 silenceMs = inputs.nowMs - writtenMs;
    // The longer a run has been silent, the less its next second matters.
    const std::chrono::seconds age(silenceMs < kRecentMs ? 2 : 20);
    m_searchDue.setRemainingTime(age);
    const bool isOld = silenceMs > kMostSilenceMs;
    const ProcessTable* processes = inputs.host.processes();
    const RunListing& files = inputs.files;
    // tensorboardX puts no pid into its file's name, but keeps the file open.
    const bool hasFiles = inputs.data.endsLog || !files.metricFiles.isEmpty();
    // A list of open files from before the last write may lack the writer.
    const auto mostAge = isOld ? age : std::chrono::seconds(qBound(0LL, silenceMs / 1000, 2LL));
    const QSet<QString> open = processes && hasFiles ? processes->filesOpenForWriting(mostAge) : QSet<QString>();
    const auto isOpen = [&](const QString& file) { return open.contains(file); };
    m_areMetricsOpen = std::ranges::any_of(files.metricFiles, isOpen, &FormatFile::path);
    m_isLogOpen = inputs.data.endsLog && (isOpen(files.logFile) || std::ranges::any_of(files.companionLogs, isOpen));
    m_possibleWriterMs = processes && !isOld ? startOfPossibleWriter(inputs, writtenMs) : std::nullopt;
}

Life Liveness::judge(const StateInputs& inputs) {
    const Host& host = inputs.host;
    const RunData& data = inputs.data;
    const Launch& launch = data.current();
    const qint64 waitMs = qMax(m_longestWaitMs, longestRecentWaitMs(inputs.run));
    const qint64 recentMs = qMax(kRecentMs, 3 * qMin(waitMs, kLongestStartMs));
    const qint64 writtenMs = lastWriteOf(inputs);
    const qint64 silenceMs = inputs.nowMs - writtenMs;
    const auto isWithinSilence = [&](qint64 longestWaitMs) {
        return silenceMs <
               std::clamp(std::max({10 * waitMs, 3 * longestSaveIntervalMs(inputs.run.checkpoints), 3 * longestWaitMs}),
                          kLeastSilenceMs, kMostSilenceMs);
    };
    const bool hasFreshPoints = launch.endMs > 0 && qAbs(inputs.nowMs - launch.endMs) < recentMs;

    const auto isFromHere = [&](const EventWriterName& writer) { return writer.isFrom(host.machineName()); };
    const bool hasKnownWriters =
        !launch.writers.isEmpty() && std::ranges::all_of(launch.writers, [&](const EventWriterName& writer) {
            return writer.pid && isFromHere(writer);
        });
    const bool isWriterAlive = hasKnownWriters && host.processes() && silenceMs < kMostSilenceMs &&
                               std::ranges::any_of(launch.writers, [&](const EventWriterName& writer) {
                                   const auto process = host.processes()->process(writer.pid.value_or(0));
                                   return process && writer.fitsStart(process->startedMs, launch.modifiedMs) &&
                                          !inputs.otherJobs.contains(process->id.pid);
                               });
    if (std::exchange(m_wasWriterAlive, isWriterAlive) && !isWriterAlive)
        m_advancedMs = 0;
    if (inputs.nowMs - m_advancedMs < recentMs || (isWriterAlive && hasFreshPoints))
        return Life::Advancing;
    if (hasKnownWriters)
        return isWriterAlive && isWithinSilence(0) ? Life::OutOfSight : Life::Gone;
    if (!data.isNewest && !hasFreshPoints)
        return Life::Gone;

    const bool isSeenGone = wasSeenToEnd(data);
    if (hasFreshPoints && !isSeenGone)
        return Life::Advancing;
    search(inputs, writtenMs);
    // The shell that started a job which is known to be gone may still have its log open.
    if (m_areMetricsOpen || (m_isLogOpen && !isSeenGone))
        return Life::HeldOpen;
    if (isSeenGone || writtenMs == 0 || silenceMs >= kMostSilenceMs)
        return Life::Gone;
    if (m_possibleWriterMs && (data.movesOnlyAtSaves || launch.lastStep()))
        return isWithinSilence(data.movesOnlyAtSaves ? writtenMs - *m_possibleWriterMs : 0) ? Life::OutOfSight
                                                                                            : Life::Gone;
    if (!isWithinSilence(0))
        return Life::Gone;
    if (!m_isOnLocalDisk)
        m_isOnLocalDisk = isOnLocalDisk(host, withoutRunName(inputs.path()));
    return !*m_isOnLocalDisk || !std::ranges::all_of(launch.writers, isFromHere) ? Life::OutOfSight
                                                                                 : Life::NoWriterFound;
}

} // namespace tw
