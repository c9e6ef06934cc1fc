#include "formats/format.h"

// Declares and calls the function that a format's folder defines, so that the format needs no header.
#define FORMAT(function)                                                                                               \
    [] {                                                                                                               \
        extern Format function();                                                                                      \
        return function();                                                                                             \
    }()

namespace tw {

const std::vector<Format>& allFormats() {
    // clang-format off
    static const std::vector<Format> formats{
        FORMAT(eventsFormat),
        FORMAT(wandbFormat),
        FORMAT(swanlabFormat),
        FORMAT(mlflowFormat),
        FORMAT(databaseRunsFormat),
        FORMAT(trainerRowsFormat),
        FORMAT(plainRowsFormat),
        FORMAT(completionsFormat),
    };
    // clang-format on
    return formats;
}

const Format* formatOfRun(const FileSystem& files, const QList<FileInfo>& entries) {
    const auto found = std::ranges::find_if(
        allFormats(), [&](const Format& format) { return format.marksRun && format.marksRun(files, entries); });
    return found == allFormats().end() ? nullptr : &*found;
}

QStringList findRunFiles(const FileSystem& files, const QList<FileInfo>& entries, bool isNamed) {
    QStringList found;
    for (const Format& format : allFormats())
        found += format.findRunFiles ? format.findRunFiles(files, entries, isNamed) : QStringList();
    return found;
}

Records recordsAtStart(const FileSystem& files, const FormatFile& file, qint64 bytes) {
    const QByteArray start = files.readRange(file.path, 0, bytes).valueOr({});
    const std::unique_ptr<Parser> parser = file.makeParser();
    parser->resume(start.size(), nullptr);
    parser->feed(view(start));
    parser->pause(true);
    return parser->records({file.path});
}

} // namespace tw
