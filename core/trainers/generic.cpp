#include "trainers/generic.h"

#include "events/event_name.h"
#include "events/inflater.h"
#include "events/records.h"
#include "text/paths.h"

namespace tw {

bool isEventFile(const Host& host, const FileInfo& file) {
    const QString name = baseName(file.path);
    if (file.kind != FileInfo::File || !mayBeEventFile(name))
        return false;
    if (isWritersName(name))
        return true;
    const QByteArray start = host.readRange(file.path, 0, RecordScanner::kHeaderSize).valueOr({});
    return RecordScanner::startsWithHeader(view(start)) || Inflater::looksCompressed(view(start));
}

bool GenericTrainer::ownsFolder(const Host& host, const QString& folder, const QList<FileInfo>& entries) const {
    if (std::ranges::any_of(entries, [&](const FileInfo& entry) { return isEventFile(host, entry); }))
        return true;
    // Beside subfolders, a log is more likely that of a run somewhere below.
    return !filesOf(host, folder, entries, {}).logFile.isEmpty() &&
           std::ranges::find(entries, FileInfo::Folder, &FileInfo::kind) == entries.end();
}

RunFiles GenericTrainer::filesOf(const Host& /*host*/, const QString& folder, const QList<FileInfo>& entries,
                                 const QVariantMap& /*settings*/) const {
    return {.loggingDir = folder, .eventDirs = {folder}, .rowsFile = {}, .logFile = entryNamed(entries, u"run.log"_s)};
}

} // namespace tw
