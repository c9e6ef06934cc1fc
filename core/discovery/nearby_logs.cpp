#include "discovery/nearby_logs.h"

#include "base/paths.h"
#include "discovery/nearby_runs.h"
#include "discovery/prefetch.h"
#include "hosts/remote/expiring_cache.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kLevelsAbove = 3;
constexpr qsizetype kMostLogsRead = 8;
/// A job prints its last line right after its last save.
constexpr qint64 kSameEndingMs = 10'000;

/// Changes with the file. The runs of a sweep all ask about the same folders and logs, so the answers are kept. What a
/// trial of a Prefetch finds is kept apart, because it may rest on made-up answers.
using FileVersion = std::tuple<int, qint64, QString, qint64, qint64>;

FileVersion fileVersionOf(const Host& host, const FileInfo& file) {
    return {host.serial(), trialRoundOf(host), file.path, file.changedNs, file.size};
}

/// The files that may be logs, and the subfolders that are named after logs.
QList<FileInfo> logEntriesIn(const Host& host, const FileInfo& folder) {
    static const QRegularExpression file(uR"(\.(log|out|err|txt)$)"_s);
    static const QRegularExpression subfolder(uR"(/(slurm[-_]?)?logs?$)"_s);
    static ExpiringCache<FileVersion, QList<FileInfo>> listings;
    return listings.get(fileVersionOf(host, folder), [&] {
        QList<FileInfo> entries = valueOrLog(host.list(folder.path));
        entries.removeIf([](const FileInfo& entry) {
            return entry.kind == FileInfo::Other ||
                   !(entry.kind == FileInfo::File ? file : subfolder).match(entry.path).hasMatch();
        });
        return entries;
    });
}

QList<FileInfo> logsAround(const Host& host, QString folder) {
    QStringList folders;
    for (; folders.size() <= kLevelsAbove && !isRoot(folder); folder = parentOf(folder))
        folders += folder;
    QList<FileInfo> logs;
    for (const Result<FileInfo>& each : host.statAll(folders)) {
        for (const FileInfo& entry : each ? logEntriesIn(host, *each) : QList<FileInfo>())
            logs += entry.kind == FileInfo::File ? QList{entry} : logEntriesIn(host, entry);
    }
    logs.removeIf([](const FileInfo& entry) { return entry.kind != FileInfo::File; });
    return logs;
}

} // namespace

bool endedTogether(const FileInfo& log, const FileInfo& state) {
    return qAbs(log.modifiedMs - state.modifiedMs) < kSameEndingMs;
}

QStringList findLogsOfRun(const Host& host, const QString& folder, const QString& stateFile) {
    static ExpiringCache<FileVersion, RunFingerprint> fingerprints;
    const FileInfo state = valueOrLog(host.stat(stateFile));
    QList<FileInfo> logs = logsAround(host, folder);
    const auto distanceMs = [&](const FileInfo& log) { return qAbs(log.modifiedMs - state.modifiedMs); };
    std::ranges::stable_sort(logs, {}, [&](const FileInfo& log) {
        return std::pair(!baseName(log.path).startsWith(baseName(folder) + u'.'), distanceMs(log));
    });
    const RunFingerprint recorded = logs.isEmpty() ? RunFingerprint() : fingerprintOf(host, state);
    if (recorded.losses.isEmpty())
        return {};
    QStringList paths;
    for (const FileInfo& log : logs.mid(0, kMostLogsRead))
        paths += log.path;
    QStringList sameRun;
    QStringList sameLosses;
    for (const Result<FileInfo>& log : host.statAll(paths)) {
        if (!log)
            continue;
        const FingerprintMatch match =
            matchOf(fingerprints.get(fileVersionOf(host, *log), [&] { return fingerprintOf(host, *log); }), recorded);
        if (match == FingerprintMatch::SameRun)
            sameRun += host.canonical(log->path);
        else if (match == FingerprintMatch::SameLosses && recorded.evaluations.isEmpty() && endedTogether(*log, state))
            sameLosses += host.canonical(log->path);
    }
    QStringList found = sameRun.isEmpty() ? sameLosses : sameRun;
    found.removeDuplicates();
    return found;
}

} // namespace tw
