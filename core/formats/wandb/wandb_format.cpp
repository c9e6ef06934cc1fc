// Weights & Biases keeps each launch in `wandb/run-DATE_TIME-ID` or `wandb/offline-run-DATE_TIME-ID`.
#include "base/paths.h"
#include "formats/format.h"
#include "formats/wandb/wandb_file.h"

namespace tw {
namespace {

QStringList wandbFilesAmong(const QList<FileInfo>& entries) {
    QStringList paths;
    for (const FileInfo& entry : entries) {
        if (entry.kind == FileInfo::File && entry.path.endsWith(".wandb"_L1) && !baseName(entry.path).startsWith(u'.'))
            paths += entry.path;
    }
    return paths;
}

QList<FormatFile> findWandbFiles(const FolderListing& folder) {
    QMap<QString, QStringList> byFolder;
    for (const QString& path : wandbFilesAmong(folder.loggingEntries))
        byFolder[parentOf(path)] += path;
    QList<FormatFile> found;
    for (const auto& [parent, paths] : byFolder.asKeyValueRange()) {
        if (paths.size() > 1) // Someone has collected the files of several runs there.
            continue;
        // The text file is written within seconds, while the records can lag by minutes. Offline it may stay empty.
        const QString output = joinPath(parent, u"files/output.log"_s);
        const bool hasOutput = !folder.isOneFile && folder.files.stat(output).valueOr({}).size > 0;
        found += {.path = paths.first(),
                  .makeParser = [] { return std::make_unique<WandbFile>(); },
                  .console = hasOutput ? output : paths.first()};
    }
    return found;
}

} // namespace

Format wandbFormat() {
    return {.findFiles = findWandbFiles,
            .marksRun = [](const FileSystem&,
                           const QList<FileInfo>& entries) { return wandbFilesAmong(entries).size() == 1; },
            .hasTimes = true,
            .findRunFiles = [](const FileSystem&, const QList<FileInfo>& entries,
                               bool) { return wandbFilesAmong(entries); },
            .ownFolders = {u"files"_s, u"logs"_s, u"tmp"_s},
            .launchesFolder = u"wandb"_s,
            .repeatsIdOnResume = true,
            .signature = ":W&B\xE1\xBE",
            .consoleTextOf = WandbFile::consoleTextOf};
}

} // namespace tw
