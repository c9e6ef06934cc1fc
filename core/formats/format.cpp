#include "formats/format.h"

// Declares and calls the function that a format's folder defines, so that the format needs no header.
#define FORMAT(function)                                                                                               \
    [] {                                                                                                               \
        extern Format function();                                                                                      \
        return function();                                                                                             \
    }()

namespace tw {

const std::vector<Format>& allFormats() {
    static const std::vector<Format> formats{
        FORMAT(eventsFormat),
        FORMAT(trainerRowsFormat),
        FORMAT(completionsFormat),
    };
    return formats;
}

bool marksRun(const FileSystem& files, const QList<FileInfo>& entries) {
    return std::ranges::any_of(
        allFormats(), [&](const Format& format) { return format.marksRun && format.marksRun(files, entries); });
}

} // namespace tw
