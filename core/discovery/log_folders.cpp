#include "discovery/log_folders.h"

#include "base/named_servers.h"
#include "base/paths.h"
#include "discovery/nearby_logs.h"
#include "discovery/nearby_runs.h"
#include "discovery/run_finder.h"
#include "discovery/run_folder.h"
#include "formats/console/log_decoder.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr qint64 kNamingBytes = 256 * kKiB;
constexpr qsizetype kMostNames = 8;
constexpr qsizetype kMostRunsCompared = 32;
constexpr SearchLimits kSearchBesideLog{.depth = 4, .folders = 200};

/// Where the job may have worked: in the log's folder, or above it if that is one for logs.
QString projectFolderOf(const QString& log) {
    static const QRegularExpression forLogs(uR"(/(slurm[-_]?)?logs?$)"_s);
    return parentOf(log).remove(forLogs);
}

/// The folder here that a printed path stands for. The project may have been moved or copied since, so the longest end
/// of the path that exists below the project counts first. Empty if there is none.
QString folderMeant(const Host& host, const QString& printed, const QString& project) {
    const QStringList parts = cleanWrittenPath(printed).split(u'/', Qt::SkipEmptyParts);
    QStringList paths;
    for (qsizetype first = 0; first < (isAbsolute(printed) ? parts.size() : 1); ++first)
        paths += joinPath(project, parts.mid(first).join(u'/'));
    paths += isAbsolute(printed) ? printed : joinPath(parentOf(project), printed);
    paths.removeIf([&](const QString& path) { return !mayLookUp(path, project); });
    for (const Result<FileInfo>& info : host.statAll(paths)) {
        if (info && info->kind == FileInfo::Folder)
            return host.canonical(info->path);
    }
    return {};
}

/// The existing folders that the pattern's first group names, the last named first.
QStringList foldersNamedIn(const Host& host, const QString& text, const QRegularExpression& pattern,
                           const QString& project) {
    QStringList names;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text))
        names.prepend(match.captured(1));
    names.removeDuplicates();
    QStringList folders;
    for (const QString& name : names.mid(0, kMostNames))
        folders += folderMeant(host, name, project);
    folders.removeAll(QString());
    folders.removeDuplicates();
    return folders;
}

} // namespace

QStringList findFoldersOfLog(const Host& host, const QString& log) {
    static const QRegularExpression colour(uR"(\x1b\[[\d;]*m)"_s);
    static const QRegularExpression launchName(
        uR"((?:saved locally in|wandb sync|Find logs at:) +(\S{0,1000}run-\d{8}_\d{6}-\w+))"_s);
    static const QRegularExpression outputName(uR"((?:Saving model checkpoint to |\boutput_dir['"]?[=:] ?['"]?))"
                                               uR"(([^\s'",]{1,1000}?)(?:/checkpoint-\d+)?[\s'",])"_s);
    const FileInfo file = valueOrLog(host.stat(log));
    const qint64 tailFrom = qMax(kNamingBytes, file.size - kNamingBytes);
    QByteArray bytes = logPieceAsUtf8(valueOrLog(host.readRange(log, 0, qMin(file.size, kNamingBytes))));
    if (file.size > tailFrom)
        bytes += logPieceAsUtf8(valueOrLog(host.readRange(log, tailFrom, file.size - tailFrom)));
    const QString text = QString::fromUtf8(bytes).remove(colour);
    const QString project = projectFolderOf(log);
    // A launch's name has its time and a random id, so it is proof by itself.
    QStringList launch = foldersNamedIn(host, text, launchName, project).mid(0, 1);
    RunFingerprint printed;
    printed.add(view(bytes));
    if (printed.losses.isEmpty())
        return launch;

    const QStringList named = foldersNamedIn(host, text, outputName, project);
    QStringList candidates =
        named + (isRoot(project) ? QStringList() : findRuns(host, project, kSearchBesideLog).folders);
    candidates.removeDuplicates();
    QStringList proven;
    QStringList likely;
    for (const QString& candidate : candidates.mid(0, kMostRunsCompared)) {
        RunFolder folder;
        folder.refresh(host, candidate, nullptr, {});
        const FileInfo state = host.stat(folder.listing().trainerState()).valueOr({});
        if (state.size <= 0)
            continue;
        const RunFingerprint recorded = fingerprintOf(host, state);
        const FingerprintMatch match = matchOf(printed, recorded);
        const auto isInLaunch = [&](const QString& path) {
            return !launch.isEmpty() && isWithin(path, launch.first());
        };
        if (match == FingerprintMatch::SameRun ||
            (match != FingerprintMatch::Different && std::ranges::any_of(folder.listing().paths(), isInLaunch)))
            proven += candidate;
        else if (match == FingerprintMatch::SameLosses &&
                 (named.contains(candidate) || (recorded.evaluations.isEmpty() && endedTogether(file, state))))
            likely += candidate;
    }
    if (const auto isUnnamed = [&](const QString& folder) { return !named.contains(folder); };
        !std::ranges::all_of(likely, isUnnamed))
        likely.removeIf(isUnnamed);
    return !proven.isEmpty() ? proven : !likely.isEmpty() ? likely : launch;
}

} // namespace tw
