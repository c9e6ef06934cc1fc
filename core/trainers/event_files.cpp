#include "trainers/event_files.h"

#include "base/paths.h"
#include "formats/events/event_contents.h"
#include "formats/events/records.h"
#include "formats/inflater.h"
#include "model/event_name.h"

namespace tw {

bool isEventFile(const FileSystem& host, const FileInfo& file) {
    const QString name = baseName(file.path);
    if (file.kind != FileInfo::File || !mayBeEventFile(name))
        return false;
    if (isWritersName(name))
        return true;
    const QByteArray start = host.readRange(file.path, 0, RecordScanner::kHeaderSize).valueOr({});
    return RecordScanner::startsWithHeader(view(start)) || Inflater::looksCompressed(view(start));
}

std::optional<bool> isEventFileOfRun(const FileSystem& host, const Trainer& trainer, const QString& run,
                                     const QString& file) {
    if (isWithin(file, run) || trainer.versionOf(baseName(run)).isEmpty())
        return true;
    const QByteArray start = host.readRange(file, 0, 64 * kKiB).valueOr({});
    const qsizetype key = start.indexOf("\"output_dir\"");
    const qsizetype end = start.indexOf("\",", key + 13);
    if (key < 0 || end < 0)
        return std::nullopt;
    // Only the end of the path is the same inside a container, and the text may spell other letters as escapes.
    const QByteArray parent = baseName(parentOf(run)).toUtf8();
    const bool isPlain =
        std::ranges::all_of(parent, [](quint8 c) { return c > ' ' && c < 0x80 && c != '"' && c != '\\'; });
    const QByteArray named = start.left(end);
    return named.endsWith(baseName(run).toUtf8()) &&
           (!isPlain || named.chopped(baseName(run).size() + 1).endsWith(parent));
}

} // namespace tw
