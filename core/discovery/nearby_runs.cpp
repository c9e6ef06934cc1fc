#include "discovery/nearby_runs.h"

#include "base/paths.h"
#include "discovery/database_ties.h"
#include "discovery/folder_walk.h"
#include "discovery/run_finder.h"
#include "discovery/run_folder.h"
#include "formats/console/log_decoder.h"
#include "formats/databases/database_address.h"
#include "model/event_name.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kNearbyDepth = 5;
constexpr int kNearbyFolders = 200;
/// Enough for `runs/<date>/<event file>` and `checkpoint-9/global_step9/<shard>`.
constexpr int kInsideDepth = 2;
constexpr int kInsideFolders = 40;
/// A job's folder may be made by the script that starts it.
constexpr qint64 kMadeEarlierMs = 60'000;

bool isCheckpointFile(const QString& path) {
    static const QRegularExpression weights(
        uR"((checkpoint|ckpt)([^/]*/){0,2}[^/]*\.(safetensors|bin|pth?|distcp|npz|msgpack)$|\.ckpt$)"_s);
    return weights.match(path).hasMatch();
}

bool isMetricsFile(const QString& path) {
    static const QRegularExpression metrics(uR"((metrics|log|logging|history)\.(jsonl|csv)$|\.swanlab$)"_s);
    return metrics.match(path).hasMatch();
}

/// The search enters only folders that have changed, and a rerun changes none above its own. So it also starts at the
/// folders in which runs are usually kept.
QStringList rootsOf(const Host& host, const JobTraces& job) {
    static const QRegularExpression usual(
        uR"(^(out(puts?)?|runs?|results?|saves?|checkpoints?|ckpts?|exp(eriment)?s?|logs?|work_dirs|mlruns)([-_].*)?$)"_s);
    QStringList roots = job.namedFolders;
    if (job.workingFolder.isEmpty() || isRoot(job.workingFolder))
        return roots;
    roots += job.workingFolder;
    for (const FileInfo& entry : valueOrLog(host.list(job.workingFolder))) {
        if (entry.kind == FileInfo::Folder && entry.modifiedMs < job.top.startedMs - kMadeEarlierMs &&
            usual.match(baseName(entry.path)).hasMatch())
            roots += entry.path;
    }
    return roots;
}

/// The run that holds the file. Empty if there is none.
QString runHolding(const Host& host, const QString& file) {
    QString folder = loggerFolderOf(file);
    QString path = file;
    for (int level = 0; folder.isEmpty() && level <= kInsideDepth + 1 && !isRoot(path); ++level, path = parentOf(path))
        folder = valueOrLog(runAt(host, path, {})).folder;
    return folder;
}

/// The files in a run that have been written since the job began, the newest first.
QList<FileInfo> newFilesIn(const Host& host, const QString& run, const JobTraces& job) {
    if (const FileInfo file = valueOrLog(host.stat(run)); file.kind != FileInfo::Folder) // A file of metrics.
        return file.modifiedMs < job.top.startedMs || job.consoleFiles.contains(run) ? QList<FileInfo>() : QList{file};
    QList<FileInfo> files;
    FolderWalk walk(host, run);
    int folders = 0;
    while (const auto visit = walk.next()) {
        QList<FileInfo> entries = valueOrLog(visit->entries);
        std::ranges::sort(entries, std::greater(), &FileInfo::modifiedMs);
        for (const FileInfo& entry : std::as_const(entries)) {
            const bool isNew = entry.modifiedMs >= job.top.startedMs;
            if (entry.kind == FileInfo::File && isNew && !job.consoleFiles.contains(entry.path))
                files += entry;
            else if (entry.kind == FileInfo::Folder && visit->depth < kInsideDepth && ++folders <= kInsideFolders)
                walk.add(entry.path, visit->depth + 1);
        }
    }
    std::ranges::stable_sort(files, std::greater(), &FileInfo::modifiedMs);
    return files;
}

/// True or false if an event file's name tells whether the job wrote it.
std::optional<bool> wroteEvents(const JobTraces& job, const QList<FileInfo>& files) {
    std::optional<bool> wrote;
    for (const FileInfo& file : files) {
        if (const auto name = parseEventName(baseName(file.path)); name && name->pid && wrote != true)
            wrote = job.ownPids.contains(*name->pid) && name->isFrom(job.machineName) &&
                    name->fitsStart(job.top.startedMs, file.modifiedMs);
    }
    return wrote;
}

FingerprintMatch matchWithState(const Host& host, const JobTraces& job, const QList<FileInfo>& files) {
    const auto state = std::ranges::find_if(
        files, [](const FileInfo& file) { return baseName(file.path) == "trainer_state.json"_L1 && file.size > 0; });
    if (state == files.end())
        return FingerprintMatch::Unknown;
    return matchOf(job.printed, fingerprintOf(host, *state));
}

std::optional<NearbyRun> examineNearbyRun(const Host& host, const JobTraces& job, const QString& folder, bool isOpen,
                                          const Reasons& reasons) {
    const qint64 pid = job.top.id.pid;
    const QList<FileInfo> files = newFilesIn(host, folder, job);
    if (files.isEmpty())
        return std::nullopt;
    NearbyRun run{.folder = folder, .writtenMs = files.first().modifiedMs};
    if (const Trainer* owner = ownerOf(host, folder, host.list(folder).valueOr({})))
        run.trainer = owner;
    qint64 largestSave = 0;
    for (const FileInfo& file : files) {
        largestSave = qMax(largestSave, isCheckpointFile(file.path.mid(folder.size())) ? file.size : 0);
        run.hasMetrics = run.hasMetrics || (isMetricsFile(file.path) && job.writtenBytes >= file.size);
        run.isLogger = run.isLogger || loggerFolderOf(file.path) == folder;
    }
    run.hasCheckpoint = largestSave > 0 && job.writtenBytes >= largestSave;
    const std::optional<bool> hasOwnEvents = wroteEvents(job, files);
    const FingerprintMatch match = matchWithState(host, job, files);
    run.evidence = isOpen                                  ? NearbyRun::OpenFile
                   : hasOwnEvents == true                  ? NearbyRun::PidInName
                   : match == FingerprintMatch::SameRun    ? NearbyRun::SameTimings
                   : match == FingerprintMatch::SameLosses ? NearbyRun::SameLosses
                                                           : NearbyRun::OnlyNearby;
    if (run.isProven())
        return run;
    if (hasOwnEvents == false)
        reasons.onFolder(pid, "%1 has event files of other processes.", folder);
    else if (run.isLogger)
        reasons.onFolder(pid, "%1 is a logger's, and the job has none of its files open.", folder);
    else if (match == FingerprintMatch::Different)
        reasons.onFolder(pid, "%1 records other figures than the job prints.", folder);
    else if (job.writtenBytes && !run.hasCheckpoint && largestSave > 0)
        reasons.onFolder(pid, "%1 has a new checkpoint that is larger than all that the job has written.", folder);
    else
        return run;
    return std::nullopt;
}

} // namespace

QString loggerFolderOf(const QString& file) {
    static const QRegularExpression inRun(
        uR"(^(.*/(?:offline-)?run-\d{8}_\d{6}-[^/]+)/(?:logs/debug\.log|[^/]+\.wandb|run-[^/]+\.swanlab)$)"_s);
    return inRun.match(file).captured(1);
}

bool isRunsOwnFile(const QString& path) {
    return !loggerFolderOf(path).isEmpty() || mayBeEventFile(baseName(path)) || isCheckpointFile(path) ||
           isMetricsFile(path);
}

RunFingerprint fingerprintOf(const FileSystem& host, const FileInfo& file) {
    constexpr qint64 kPartBytes = 256 * kKiB;
    const QList<Span> parts = file.size <= 2 * kPartBytes
                                  ? QList<Span>{{0, file.size}}
                                  : QList<Span>{{0, kPartBytes}, {file.size - kPartBytes, kPartBytes}};
    RunFingerprint fingerprint;
    for (const QByteArray& part : valueOrLog(host.readSpans(file.path, parts)))
        fingerprint.add(view(logPieceAsUtf8(part)));
    return fingerprint;
}

bool hasNewEmptyFolder(const Host& host, const JobTraces& job) {
    const auto isNew = [&](const FileInfo& entry) {
        return entry.kind == FileInfo::Folder && entry.modifiedMs >= job.top.startedMs &&
               !baseName(entry.path).startsWith(u'.');
    };
    for (const QString& root : rootsOf(host, job)) {
        FolderWalk walk(host, root);
        int folders = 0;
        while (const auto visit = walk.next()) {
            if (visit->entries && visit->entries->isEmpty() && isNew(valueOrLog(host.stat(visit->folder))))
                return true;
            for (const FileInfo& entry : visit->entries.valueOr({})) {
                if (isNew(entry) && visit->depth < kNearbyDepth && ++folders <= kNearbyFolders)
                    walk.add(entry.path, visit->depth + 1);
            }
        }
    }
    return false;
}

QList<NearbyRun> findNearbyRuns(const Host& host, const JobTraces& job, const Reasons& reasons) {
    QStringList open;
    for (const QString& file : job.openFiles)
        open += runHolding(host, file);
    QStringList folders = open + databaseRunsOf(host, job);
    for (const QString& root : rootsOf(host, job))
        folders += findRuns(host, root, {kNearbyDepth, kNearbyFolders, job.top.startedMs - kMadeEarlierMs}).folders;
    folders.removeAll(QString());
    folders.removeDuplicates();
    QList<NearbyRun> runs;
    for (const QString& folder : std::as_const(folders)) {
        if (const auto run = splitDatabaseAddress(folder)
                                 ? examineDatabaseRun(host, job, folder)
                                 : examineNearbyRun(host, job, folder, open.contains(folder), reasons))
            runs += *run;
    }
    std::ranges::stable_sort(runs, std::greater(), &NearbyRun::writtenMs);
    return runs;
}

} // namespace tw
