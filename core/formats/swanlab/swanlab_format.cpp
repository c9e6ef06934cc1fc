// SwanLab keeps each launch in `swanlog/run-DATE_TIME-ID`.
#include "base/paths.h"
#include "formats/common/small_file.h"
#include "formats/swanlab/swanlab_file.h"
#include "formats/swanlab/swanlab_folders.h"

namespace tw {
namespace {

QStringList swanlabFilesAmong(const QList<FileInfo>& entries) {
    QStringList paths;
    for (const FileInfo& entry : entries) {
        // `runs.swanlab` is an SQLite database.
        if (entry.kind == FileInfo::File && entry.path.endsWith(".swanlab"_L1) &&
            !entry.path.endsWith("/runs.swanlab"_L1) && !baseName(entry.path).startsWith(u'.'))
            paths += entry.path;
    }
    return paths;
}

Launch readSwanlabConfig(const QVariantMap& config) {
    Launch launch;
    for (const auto& [name, entry] : config.asKeyValueRange())
        launch.settings[name] = entry.toMap().value(u"value"_s);
    return launch;
}

Launch readSwanlabMetadata(const QVariantMap& metadata) {
    const QVariantMap runtime = metadata.value(u"runtime"_s, metadata).toMap();
    const QString machine = runtime[u"hostname"_s].toString();
    const qint64 pid = runtime[u"pid"_s].toLongLong();
    if (machine.isEmpty() || pid <= 0)
        return {};
    return {.writers = {EventWriterName{0, machine, pid}}};
}

QList<FormatFile> swanlabDocuments(const FileSystem& files, const QString& launch, const QString& partOf) {
    QList<FormatFile> found;
    for (const FileInfo& entry : files.list(joinPath(launch, u"files"_s)).valueOr({})) {
        if (baseName(entry.path) == "config.yaml"_L1)
            found += documentFile(entry.path, partOf, readSwanlabConfig);
        else if (baseName(entry.path) == "swanlab-metadata.json"_L1)
            found += documentFile(entry.path, partOf, readSwanlabMetadata);
    }
    return found;
}

QList<FormatFile> findSwanlabFiles(const FolderListing& folder) {
    QList<FormatFile> found;
    const QStringList paths = swanlabFilesAmong(folder.loggingEntries);
    for (const QString& path : paths) {
        if (std::ranges::count(paths, parentOf(path), parentOf) > 1) // Someone has collected several runs' files.
            continue;
        found += {.path = path, .makeParser = [] { return std::make_unique<SwanlabFile>(); }, .console = path};
        found += swanlabDocuments(folder.files, parentOf(path), path);
    }
    for (const QString& launch : oldSwanlabFoldersOf(folder.files, folder.loggingEntries)) {
        const QList<FormatFile> own = filesOfOldSwanlabFolder(folder.files, launch);
        found += own + swanlabDocuments(folder.files, launch, own.first().path);
    }
    return found;
}

bool holdsSwanlabRun(const FileSystem& files, const QList<FileInfo>& entries) {
    return swanlabFilesAmong(entries).size() == 1 || !oldSwanlabFoldersOf(files, entries).isEmpty();
}

} // namespace

Format swanlabFormat() {
    return {.findFiles = findSwanlabFiles,
            .marksRun = holdsSwanlabRun,
            .joinFiles = withStatedTotals,
            .hasTimes = true,
            .findRunFiles = [](const FileSystem&, const QList<FileInfo>& entries,
                               bool) { return swanlabFilesAmong(entries); },
            .ownFolders = {u"files"_s, u"logs"_s, u"console"_s, u"media"_s, u"debug"_s},
            .launchesFolder = u"swanlog"_s,
            .signature = ":SWL\xD6\xE1",
            .consoleTextOf = SwanlabFile::consoleTextOf};
}

} // namespace tw
