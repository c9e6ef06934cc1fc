#include "sources/companion_logs.h"

#include "text/literals.h"
#include "text/paths.h"

namespace tw {
namespace {

/// The nodes of one launch make their folders together.
constexpr qint64 kNodeSpreadMs = 120'000;
constexpr qsizetype kMostNodes = 512;

QList<FileInfo> rankFolders(const Host& host, const QString& attempt) {
    QList<FileInfo> ranks = host.list(attempt).valueOr({});
    ranks.removeIf([](const FileInfo& entry) { return entry.kind != FileInfo::Folder; });
    std::ranges::sort(ranks, {}, [](const FileInfo& rank) { return baseName(rank.path).toInt(); });
    return ranks;
}

QStringList megatronReporters(const Host& host, const QString& attempt) {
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
        if (host.readRange(first, 0, 16 * kKiB).valueOr({}).contains(" arguments ---"))
            firsts += first;
        if (host.readRange(last.path, qMax<qint64>(0, last.size - 16 * kKiB), 16 * kKiB)
                .valueOr({})
                .contains("consumed samples"))
            lasts += last.path;
    }
    if (firsts.size() <= 1 && lasts.size() <= 1)
        return firsts + lasts;
    QStringList own = firsts + lasts; // Several jobs started at once, and only this node's files are surely this one's.
    own.removeIf([&](const QString& file) { return !isWithin(file, attempt); });
    return own;
}

} // namespace

QStringList companionLogs(const Host& host, const QString& log) {
    QStringList logs;
    if (log.endsWith(".out"_L1) || log.endsWith(".err"_L1))
        logs += log.chopped(3) + (log.endsWith(".out"_L1) ? "err"_L1 : "out"_L1);
    const QString attempt = parentOf(parentOf(log));
    if (baseName(attempt).startsWith("attempt_"_L1) &&
        (log.endsWith("/stdout.log"_L1) || log.endsWith("/stderr.log"_L1))) {
        logs = megatronReporters(host, attempt) << joinPath(parentOf(log), u"stdout.log"_s);
        for (const FileInfo& rank : rankFolders(host, attempt))
            logs += joinPath(rank.path, u"stderr.log"_s);
    }
    logs.removeDuplicates();
    logs.removeIf([&](const QString& file) { return file == log || !host.has(file, FileInfo::File); });
    return logs;
}

} // namespace tw
