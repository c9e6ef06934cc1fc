#include "platform/windows/file_names.h"

#include "base/paths.h"
#include "platform/files.h"
#include "platform/windows_names.h"

#include <QDeadlineTimer>

namespace tw::platform {
namespace {

constexpr DWORD kLongestPath = 32'000;

/// Resolves `runs`, `C:runs` and `\runs` by the current folders. It touches no file.
QString fullPathOf(const QString& path) {
    const QString native = toNativePath(path);
    std::wstring full(kLongestPath, L'\0');
    const DWORD length = ::GetFullPathNameW(wideTextOf(native), kLongestPath, full.data(), nullptr);
    return length > 0 && length < kLongestPath ? fromWindowsPath(QString::fromWCharArray(full.data(), length)) : path;
}

} // namespace

Result<QString> ntPathOf(const QString& path) {
    const QString plain = fromWindowsPath(path);
    if (plain.isEmpty() || plain.size() >= qsizetype(kLongestPath) || plain.contains(QChar::Null))
        return Problem{Problem::Missing, path};
    const bool isFull = rootLength(plain) == 3 || plain.startsWith(u"//");
    const QString full = isFull ? plain : fullPathOf(plain);
    if (isWindowsDevice(full))
        return Problem{Problem::NotRegular, path};
    if (const std::optional<QString> name = ntNameOf(full))
        return *name;
    return Problem{Problem::Missing, path};
}

std::optional<QString> realPathOf(HANDLE file) {
    std::wstring real(kLongestPath, L'\0');
    const DWORD length = ::GetFinalPathNameByHandleW(file, real.data(), kLongestPath, FILE_NAME_NORMALIZED);
    if (length == 0 || length >= kLongestPath)
        return std::nullopt;
    const QString path = fromWindowsPath(QString::fromWCharArray(real.data(), length));
    if (!path.startsWith(u"//"))
        return path;
    // Windows gives the names of a server and its share as they were typed.
    const QString share = path.section(u'/', 0, 3);
    return QDir::cleanPath(share.toLower() + path.mid(share.size()));
}

Problem problemFromError(const QString& path, DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_NO_MORE_FILES:
    case ERROR_DIRECTORY:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
    case ERROR_NOT_READY:
        return {Problem::Missing, path};
    case ERROR_ACCESS_DENIED:
        return {Problem::Denied, path};
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return {Problem::Busy, path};
    default:
        QString words = qt_error_string(int(error)).trimmed();
        if (words.endsWith(u'.') || words.endsWith(u'。'))
            words.chop(1);
        return {Problem::InputOutput, path, words};
    }
}

QString fromNativePath(const QString& native) { return fromWindowsPath(native); }

QString toNativePath(const QString& path) { return QDir::toNativeSeparators(path); }

QString absolutePath(const QString& typed) {
    // No name holds a quote. One is left where the shell took the end of "my run\" for an escaped quote.
    const QString path = withHome(fromWindowsPath(typed).remove(u'"'), QDir::homePath());
    return fullPathOf(path.isEmpty() ? u"."_s : fromUnixShellPath(path));
}

std::optional<qint64> freeBytesAt(const QString& path) {
    // The root of the drive or share is asked, because the call opens the folder that it is given.
    const QString full = fullPathOf(path);
    const QString root = toNativePath(full.startsWith(u"//") ? full.section(u'/', 0, 3) : full.left(2)) + u'\\';
    ULARGE_INTEGER available{};
    ULARGE_INTEGER capacity{};
    if (!statFile(path) || !::GetDiskFreeSpaceExW(wideTextOf(root), &available, &capacity, nullptr) ||
        capacity.QuadPart == 0)
        return std::nullopt;
    return qint64(available.QuadPart);
}

bool changeDespiteReaders(const std::function<bool()>& change) {
    constexpr DWORD kPauseMs = 7;
    for (const QDeadlineTimer end(std::chrono::seconds(2)); !change(); ::Sleep(kPauseMs)) {
        if (end.hasExpired())
            return false;
    }
    return true;
}

} // namespace tw::platform
