#include "base/paths.h"
#include "platform/files.h"

#include <filesystem>

namespace tw::platform {

Result<qint64> readOwnFile(const QString& path, qint64 offset, std::span<char> into) {
    return readFile(path, offset, into);
}

std::optional<QString> realPath(const QString& path) {
    std::error_code error;
    const auto real = std::filesystem::canonical(QFile::encodeName(path).toStdString(), error);
    return error ? std::nullopt : std::optional(QFile::decodeName(real.c_str()));
}

std::optional<qint64> freeBytesAt(const QString& path) {
    std::error_code error;
    const std::filesystem::space_info space = std::filesystem::space(QFile::encodeName(path).toStdString(), error);
    // Some mounts tell no size.
    return error || space.capacity == 0 ? std::nullopt : std::optional(qint64(space.available));
}

QString fromNativePath(const QString& native) { return native; }

QString toNativePath(const QString& path) { return path; }

QString absolutePath(const QString& typed) { return joinPath(QDir::currentPath(), typed); }

bool changeDespiteReaders(const std::function<bool()>& change) { return change(); }

} // namespace tw::platform
