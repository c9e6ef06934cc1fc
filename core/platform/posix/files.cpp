#include "platform/files.h"

#include "base/paths.h"
#include "platform/posix/descriptor.h"

#include <algorithm>
#include <cerrno>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace tw::platform {
namespace {

// Should a pipe take the file's place between the check and the open, the open must not wait for a writer.
constexpr int kOpenFlags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;

FileInfo toInfo(const QString& path, const struct stat& status) {
#ifdef Q_OS_MACOS
    const timespec modified = status.st_mtimespec;
    const timespec changed = status.st_ctimespec;
#else
    const timespec modified = status.st_mtim;
    const timespec changed = status.st_ctim;
#endif
    return {.path = path,
            .kind = S_ISREG(status.st_mode)   ? FileInfo::File
                    : S_ISDIR(status.st_mode) ? FileInfo::Folder
                                              : FileInfo::Other,
            .size = status.st_size,
            .modifiedMs = modified.tv_sec * 1000 + modified.tv_nsec / 1'000'000,
            .changedNs = changed.tv_sec * 1'000'000'000 + changed.tv_nsec,
            .device = quint64(status.st_dev),
            .inode = status.st_ino};
}

Problem problemFromErrno(const QString& path) {
    const int code = errno;
    if (code == ENOENT || code == ENOTDIR)
        return {Problem::Missing, path};
    if (code == EACCES || code == EPERM)
        return {Problem::Denied, path};
    return {Problem::InputOutput, path, qt_error_string(code)};
}

} // namespace

Result<FileInfo> statFile(const QString& path) {
    const QByteArray name = QFile::encodeName(path);
    struct stat status {};
    if (::stat(name.constData(), &status) != 0)
        return problemFromErrno(path);
    if (S_ISREG(status.st_mode)) { // NFS caches sizes for up to a minute; opening the file asks the server.
        if (const Descriptor file(::open(name.constData(), kOpenFlags)); file)
            ::fstat(file.number(), &status);
    }
    return toInfo(path, status);
}

Result<QList<FileInfo>> listFolder(const QString& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(QFile::encodeName(folder).constData()), ::closedir);
    if (!stream)
        return problemFromErrno(folder);
    QList<FileInfo> entries;
    while (true) {
        errno = 0;
        const dirent* entry = ::readdir(stream.get());
        if (!entry)
            break;
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..")
            continue;
        const QString path = joinPath(folder, QFile::decodeName(entry->d_name));
        struct stat status {};
        if (::fstatat(::dirfd(stream.get()), entry->d_name, &status, 0) == 0)
            entries += toInfo(path, status);
        else if (errno != ENOENT && entry->d_type != DT_LNK) // It exists, and reading it will give the cause.
            entries += FileInfo{.path = path, .kind = entry->d_type == DT_DIR ? FileInfo::Folder : FileInfo::File};
    }
    if (errno != 0)
        return problemFromErrno(folder);
    std::ranges::sort(entries, {}, &FileInfo::path);
    return entries;
}

Result<qint64> readFile(const QString& path, qint64 offset, std::span<char> into) {
    const QByteArray name = QFile::encodeName(path);
    struct stat status {};
    if (::stat(name.constData(), &status) != 0)
        return problemFromErrno(path);
    if (!S_ISREG(status.st_mode))
        return Problem{Problem::NotRegular, path};
    const Descriptor file(::open(name.constData(), kOpenFlags));
    if (!file)
        return problemFromErrno(path);
    size_t done = 0;
    while (done < into.size()) {
        const ssize_t count = ::pread(file.number(), into.data() + done, into.size() - done, offset + qint64(done));
        if (count == 0)
            break;
        if (count > 0)
            done += size_t(count);
        else if (errno != EINTR)
            return problemFromErrno(path);
    }
    return qint64(done);
}

} // namespace tw::platform
