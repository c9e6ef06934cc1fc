#include "hosts/local/local_host.h"
#include "platform/posix.h"

#include "base/paths.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace tw {
namespace {

using posix::Descriptor;
using posix::problemFromErrno;
using posix::toNative;

// Should a pipe take the file's place between the check and the open, the open must not wait for a writer.
constexpr int kOpenFlags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;

FileInfo toInfo(const QString& path, const struct stat& status) {
    return {.path = path,
            .kind = S_ISREG(status.st_mode)   ? FileInfo::File
                    : S_ISDIR(status.st_mode) ? FileInfo::Folder
                                              : FileInfo::Other,
            .size = status.st_size,
            .modifiedMs = status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1'000'000,
            .changedNs = status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec,
            .device = status.st_dev,
            .inode = status.st_ino};
}

Result<FileInfo> statOne(const QString& path) {
    const QByteArray name = toNative(path);
    struct stat status {};
    if (::stat(name.constData(), &status) != 0)
        return problemFromErrno(path);
    if (S_ISREG(status.st_mode)) { // NFS caches sizes for up to a minute; opening the file asks the server.
        if (const Descriptor file(::open(name.constData(), kOpenFlags)); file)
            ::fstat(file.number(), &status);
    }
    return toInfo(path, status);
}

} // namespace

Result<QList<FileInfo>> LocalHost::list(const QString& folder) const {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(toNative(folder).constData()), ::closedir);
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
        const QString path = joinPath(folder, posix::fromNative(name));
        struct stat status {};
        if (::fstatat(::dirfd(stream.get()), entry->d_name, &status, 0) == 0)
            entries += toInfo(path, status);
        else if (errno != ENOENT && entry->d_type != DT_LNK) // Still there: whoever reads it will learn the cause.
            entries += FileInfo{.path = path, .kind = entry->d_type == DT_DIR ? FileInfo::Folder : FileInfo::File};
    }
    if (errno != 0)
        return problemFromErrno(folder);
    std::ranges::sort(entries, {}, &FileInfo::path);
    return entries;
}

QList<Result<FileInfo>> LocalHost::statAll(const QStringList& paths) const {
    QList<Result<FileInfo>> answers;
    answers.reserve(paths.size());
    for (const QString& path : paths)
        answers += statOne(path);
    return answers;
}

Result<qint64> LocalHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    const QByteArray name = toNative(path);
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

QString LocalHost::homeFolder() const { return QDir::homePath(); }

std::optional<qint64> LocalHost::freeBytes(const QString& path) const {
    struct statvfs status {};
    if (::statvfs(toNative(path).constData(), &status) != 0 || status.f_blocks == 0) // Some mounts tell no size.
        return std::nullopt;
    return qint64(status.f_bavail * status.f_frsize);
}

QString LocalHost::canonical(const QString& path) const {
    if (!isLasting(path)) // /proc/PID/root reads as "/", which would lead out of the container.
        return QDir::cleanPath(path);
    const std::unique_ptr<char, void (*)(void*)> real(::realpath(toNative(path).constData(), nullptr), std::free);
    if (real)
        return posix::fromNative(real.get());
    const QString parent = parentOf(path);
    return parent.isEmpty() || parent == path ? path : QDir::cleanPath(joinPath(canonical(parent), baseName(path)));
}

} // namespace tw
