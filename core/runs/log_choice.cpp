#include "runs/log_choice.h"

#include "base/paths.h"
#include "discovery/log_folders.h"
#include "discovery/nearby_logs.h"

namespace tw {
namespace {

/// The nodes of one launch make their folders together.
constexpr qint64 kNodeSpreadMs = 120'000;
constexpr qsizetype kMostNodes = 512;
constexpr qint64 kSearchedBytes = 16 * kKiB;

QList<FileInfo> rankFolders(const Host& host, const QString& attempt) {
    QList<FileInfo> ranks = host.list(attempt).valueOr({});
    ranks.removeIf([](const FileInfo& entry) { return entry.kind != FileInfo::Folder; });
    std::ranges::sort(ranks, {}, [](const FileInfo& rank) { return baseName(rank.path).toInt(); });
    return ranks;
}

bool holdsRankSign(const Host& host, const QString& log, qint64 offset, Pattern Profile::*sign) {
    const QByteArray text = host.readRange(log, qMax<qint64>(0, offset), kSearchedBytes).valueOr({});
    return std::ranges::any_of(allTrainers(),
                               [&](const Trainer* trainer) { return (trainer->profile().*sign).occursIn(view(text)); });
}

/// The logs of a job's first and last rank, for a trainer that reports on both.
QStringList reportingRankLogs(const Host& host, const QString& attempt) {
    const qint64 launchedMs = host.stat(attempt).valueOr({}).modifiedMs;
    QStringList attempts{attempt};
    for (const FileInfo& node : host.list(parentOf(parentOf(attempt))).valueOr({})) {
        if (qAbs(node.modifiedMs - launchedMs) < kNodeSpreadMs && node.path != parentOf(attempt))
            attempts += joinPath(node.path, baseName(attempt));
    }
    QStringList firsts;
    QStringList lasts;
    for (const QString& node : attempts.first(qMin(attempts.size(), kMostNodes))) {
        const QList<FileInfo> ranks = rankFolders(host, node);
        if (ranks.isEmpty())
            continue;
        const QString first = joinPath(ranks.first().path, u"stdout.log"_s);
        const FileInfo last = host.stat(joinPath(ranks.last().path, u"stdout.log"_s)).valueOr({});
        if (holdsRankSign(host, first, 0, &Profile::firstRankLog))
            firsts += first;
        if (holdsRankSign(host, last.path, last.size - kSearchedBytes, &Profile::lastRankLog))
            lasts += last.path;
    }
    if (firsts.size() <= 1 && lasts.size() <= 1)
        return firsts + lasts;
    QStringList own = firsts + lasts; // Several jobs started at once, and only this node's files are surely this one's.
    own.removeIf([&](const QString& file) { return !isWithin(file, attempt); });
    return own;
}

/// The other files that the same launch printed to: the other stream of `NAME.out` or `NAME.err`, and of torchrun's
/// `attempt_N/RANK/stdout.log` the errors of the node's ranks and the two ranks on which a trainer reports.
QStringList companionLogs(const Host& host, const QString& log) {
    QStringList logs;
    if (log.endsWith(".out"_L1) || log.endsWith(".err"_L1))
        logs += log.chopped(3) + (log.endsWith(".out"_L1) ? "err"_L1 : "out"_L1);
    const QString attempt = parentOf(parentOf(log));
    if (baseName(attempt).startsWith("attempt_"_L1) &&
        (log.endsWith("/stdout.log"_L1) || log.endsWith("/stderr.log"_L1))) {
        logs = reportingRankLogs(host, attempt) << joinPath(parentOf(log), u"stdout.log"_s);
        for (const FileInfo& rank : rankFolders(host, attempt))
            logs += joinPath(rank.path, u"stderr.log"_s);
    }
    logs.removeDuplicates();
    logs.removeIf([&](const QString& file) { return file == log || !host.has(file, FileInfo::File); });
    return logs;
}

} // namespace

QString LogChoice::nearbyLog(const RunListing& listing, const Host& host, const QString& folder) {
    const QString state = listing.trainerState();
    if (std::exchange(m_searchedState, state) != state && !state.isEmpty())
        m_nearbyLogs = findLogsOfRun(host, folder, state);
    return m_nearbyLogs.size() == 1 ? m_nearbyLogs.first() : QString();
}

Problems LogChoice::problems() const {
    if (m_fittingFolders.size() > 1)
        return {{.kind = Problem::SeveralFoldersFit, .detail = m_fittingFolders.join(", "_L1)}};
    if (m_nearbyLogs.size() < 2 || !m_accompanied.isEmpty())
        return {};
    return {{.kind = Problem::SeveralLogsFit, .detail = m_nearbyLogs.join(", "_L1)}};
}

RunListing LogChoice::addTo(RunListing listing, const Host& host, const RunContext& context) {
    const RunRecord& record = context.record;
    const Output output = context.task ? context.task->output : Output();
    if (!record.location.logFile.isEmpty())
        listing.logFile = record.location.logFile;
    else if (output.kind == Output::File || output.kind == Output::Terminal)
        listing.logFile = output.path;
    else if (!record.taskLog.isEmpty() && host.has(record.taskLog, FileInfo::File))
        listing.logFile = record.taskLog;
    else if (listing.logFile.isEmpty() && !context.task)
        listing.logFile = nearbyLog(listing, host, record.location.folder);
    const bool isBare = record.location.folder.isEmpty() && !context.task && context.depth == RunContext::Full;
    if (const QString bare = isBare ? record.location.logFile : QString(); std::exchange(m_bareLog, bare) != bare)
        m_fittingFolders = bare.isEmpty() ? QStringList() : findFoldersOfLog(host, bare);
    if (listing.logFile.isEmpty())
        listing.logFile = listing.loggersConsole;
    if (std::exchange(m_accompanied, listing.logFile) != listing.logFile || m_companionsDue.hasExpired()) {
        m_companions = companionLogs(host, listing.logFile);
        m_companionsDue.setRemainingTime(std::chrono::seconds(30));
    }
    listing.companionLogs = m_companions;
    const QString other = context.task                        ? output.otherPath
                          : listing.logFile == record.taskLog ? record.otherTaskLog
                                                              : QString();
    if (!other.isEmpty() && other != listing.logFile && !m_companions.contains(other) &&
        host.has(other, FileInfo::File))
        listing.companionLogs += other;
    return listing;
}

} // namespace tw
