#include "discovery/logger_folders.h"

#include "base/paths.h"
#include "formats/databases/database_runs.h"
#include "formats/format.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// How far above its output folder a job's working folder is looked for.
constexpr int kWorkingFolderLevels = 5;
constexpr qsizetype kMostLaunchesExamined = 64;
constexpr qint64 kSettingsBytes = 128 * kKiB;
/// A job opens its logger and writes its last files at about the same times as it writes its output folder.
constexpr qint64 kLoggerSlackMs = 600'000;

struct LaunchName {
    QString started;
    QString id;
};

LaunchName launchNameOf(const QString& folder) {
    static const QRegularExpression name(uR"(/(?:offline-)?run-(\d{8}_\d{6})-([^/]+)$)"_s);
    const QRegularExpressionMatch match = name.match(folder);
    return {match.captured(1), match.captured(2)};
}

QString outputFolderIn(const QVariantMap& settings) {
    static const QStringList names = u"output_dir out_dir save_dir save"_s.split(u' ');
    for (const QString& name : names) {
        if (const QVariant value = settings.value(name); value.typeId() == QMetaType::QString)
            return cleanWrittenPath(value.toString());
    }
    return cleanWrittenPath(settings.value(u"trainer"_s).toMap().value(u"default_local_dir"_s).toString());
}

/// The project may have been moved or mounted elsewhere, so only the path below the working folder has to match.
bool namesRun(const QString& named, const QString& workingFolder, const QString& run) {
    const QString below = run == workingFolder ? baseName(run) : run.mid(joinPath(workingFolder, {}).size());
    return !named.isEmpty() && (QDir::cleanPath(joinPath(workingFolder, named)) == run ||
                                ((isAbsolute(named) || run == workingFolder) && (u'/' + named).endsWith(u'/' + below)));
}

} // namespace

bool isLaunchFolder(const QString& path) { return !launchNameOf(path).id.isEmpty(); }

QStringList earlierLaunchesOf(const QString& folder, const QStringList& others) {
    const LaunchName own = launchNameOf(folder);
    QMultiMap<QString, QString> earlier;
    for (const QString& other : own.id.isEmpty() ? QStringList() : others) {
        if (!other.endsWith(own.id) || parentOf(other) != parentOf(folder))
            continue;
        if (const LaunchName name = launchNameOf(other); name.id == own.id && name.started < own.started)
            earlier.insert(name.started, other);
    }
    return earlier.values();
}

QString LoggerFinder::outputFolderOf(const FileSystem& host, const QList<FileInfo>& entries, qint64 sinceMs) {
    const Format* format = formatOfRun(host, entries);
    if (!format || std::ranges::max(entries, {}, &FileInfo::modifiedMs).modifiedMs < sinceMs)
        return {};
    const FileInfo largest = std::ranges::max(
        entries, {}, [](const FileInfo& entry) { return entry.kind == FileInfo::File ? entry.size : -1; });
    Named& named = m_named[largest.path];
    const qint64 bytes = qMin(largest.size, kSettingsBytes);
    if (!named.outputFolder.isEmpty() || std::exchange(named.bytesRead, bytes) == bytes)
        return named.outputFolder;
    for (const FormatFile& file : format->findFiles({host, entries, entries, {}, {}})) {
        for (const Launch& launch : recordsAtStart(host, file, kSettingsBytes).launches)
            named.outputFolder = named.outputFolder.isEmpty() ? outputFolderIn(launch.settings) : named.outputFolder;
    }
    return named.outputFolder;
}

QStringList LoggerFinder::launchesWritingTo(const FileSystem& host, const QString& run,
                                            const QList<FileInfo>& entries) {
    if (entries.isEmpty())
        return {};
    QStringList places;
    QStringList databases;
    QString above = run;
    for (int level = 0; level <= kWorkingFolderLevels && !isRoot(above); ++level, above = parentOf(above)) {
        databases += joinPath(above, u"mlflow.db"_s);
        for (const Format& format : allFormats()) {
            if (!format.launchesFolder.isEmpty())
                places += joinPath(above, format.launchesFolder);
        }
    }
    const auto [oldest, newest] = std::ranges::minmax(entries, {}, &FileInfo::modifiedMs);
    QList<FileInfo> launches;
    for (const auto& listing : host.listAll(places))
        launches += listing.valueOr({});
    // A launch's folder is last changed when the launch begins.
    launches.removeIf([latestMs = newest.modifiedMs + kLoggerSlackMs](const FileInfo& entry) {
        return entry.kind != FileInfo::Folder || entry.modifiedMs > latestMs || !isLaunchFolder(entry.path);
    });
    std::ranges::stable_sort(launches, {}, &FileInfo::modifiedMs);
    QStringList folders;
    for (const FileInfo& launch : launches.last(qMin(launches.size(), kMostLaunchesExamined)))
        folders += launch.path;
    QStringList found;
    for (qsizetype index = 0; const auto& listing : host.listAll(folders)) {
        const QString& folder = folders[index++];
        const QString named = outputFolderOf(host, listing.valueOr({}), oldest.modifiedMs - kLoggerSlackMs);
        if (namesRun(named, parentOf(parentOf(folder)), run))
            found += folder;
    }
    for (const Result<FileInfo>& database : host.statAll(databases)) {
        if (!database)
            continue;
        for (const DatabaseRun& logged :
             databaseRunsAmong(host, {*database}, oldest.modifiedMs - kLoggerSlackMs).runs) {
            if (logged.startMs <= newest.modifiedMs + kLoggerSlackMs && !logged.outputFolder.isEmpty() &&
                namesRun(cleanWrittenPath(logged.outputFolder), parentOf(database->path), run))
                found += logged.address;
        }
    }
    return found;
}

} // namespace tw
