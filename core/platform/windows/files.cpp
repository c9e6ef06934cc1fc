#include "platform/files.h"

#include "base/paths.h"
#include "platform/replaced_files.h"
#include "platform/windows/file_names.h"
#include "platform/windows/yielding_handle.h"

#include <QDateTime>
#include <QDeadlineTimer>

#include <algorithm>
#include <vector>

// MinGW's headers lack these two, which the Windows Driver Kit documents.
extern "C" {
NTSTATUS NTAPI NtQueryFullAttributesFile(POBJECT_ATTRIBUTES, PFILE_NETWORK_OPEN_INFORMATION);
NTSTATUS NTAPI NtQueryDirectoryFile(HANDLE, HANDLE, PIO_APC_ROUTINE, PVOID, PIO_STATUS_BLOCK, PVOID, ULONG,
                                    FILE_INFORMATION_CLASS, BOOLEAN, PUNICODE_STRING, BOOLEAN);
}

// A file is opened only to read its bytes. Its size and times are asked for by name, which needs no handle and, unlike
// a listing, is up to date while a writer has the file open. Its identity comes from the listing of its folder.
namespace tw::platform {
namespace {

constexpr DWORD kBusyPauseMs = 5;

struct FolderEntry {
    QString name;
    quint64 id = 0;
    DWORD attributes = 0;
};

struct FolderContents {
    QList<FolderEntry> entries;
    quint64 volume = 1; ///< Never 0, which marks a run in a database.
    bool yields = false;
};

/// With `only`, just the entry of that name.
Result<FolderContents> contentsOf(const QString& folder, const QString& only = {}) {
    const Result<QString> ntPath = ntPathOf(folder);
    if (!ntPath)
        return ntPath.problem();
    const YieldingHandle handle(*ntPath, YieldingHandle::Folder);
    if (!handle)
        return problemFromError(folder, handle.error());
    FolderContents contents{.yields = handle.yields()};
    if (BY_HANDLE_FILE_INFORMATION about{}; ::GetFileInformationByHandle(handle.get(), &about))
        contents.volume += about.dwVolumeSerialNumber;
    std::vector<quint64> buffer(size_t(only.isEmpty() ? 64 * kKiB : kKiB) / sizeof(quint64));
    NtName mask(only);
    do {
        IO_STATUS_BLOCK outcome{};
        NTSTATUS status = ::NtQueryDirectoryFile(handle.get(), nullptr, nullptr, nullptr, &outcome, buffer.data(),
                                                 ULONG(buffer.size() * sizeof(quint64)), FileIdBothDirectoryInformation,
                                                 !only.isEmpty(), only.isEmpty() ? nullptr : mask.text(), FALSE);
        if (status == NTSTATUS(STATUS_PENDING)) {
            ::WaitForSingleObject(handle.get(), INFINITE);
            status = outcome.Status;
        }
        const DWORD error = errorFromStatus(status);
        if (error == ERROR_NO_MORE_FILES || error == ERROR_FILE_NOT_FOUND || (status >= 0 && outcome.Information == 0))
            break;
        if (status < 0)
            return problemFromError(folder, error);
        for (const auto* next = reinterpret_cast<const char*>(buffer.data()); next;) {
            const auto* entry = reinterpret_cast<const FILE_ID_BOTH_DIR_INFO*>(next);
            const QString name = QString::fromWCharArray(entry->FileName, entry->FileNameLength / sizeof(wchar_t));
            if (name != u'.' && name != ".."_L1)
                contents.entries += {name, quint64(entry->FileId.QuadPart), entry->FileAttributes};
            next = entry->NextEntryOffset > 0 ? next + entry->NextEntryOffset : nullptr;
        }
    } while (only.isEmpty());
    return contents;
}

/// Of a link, this describes the link itself.
Result<FILE_NETWORK_OPEN_INFORMATION> attributesOf(const QString& path) {
    const Result<QString> ntPath = ntPathOf(path);
    if (!ntPath)
        return ntPath.problem();
    NtName name(*ntPath);
    FILE_NETWORK_OPEN_INFORMATION attributes{};
    const NTSTATUS status = ::NtQueryFullAttributesFile(name.object(), &attributes);
    if (status >= 0)
        return attributes;
    return problemFromError(path, errorFromStatus(status));
}

FileInfo::Kind kindOf(DWORD attributes) {
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileInfo::Folder : FileInfo::File;
}

FileInfo toInfo(const QString& path, const FILE_NETWORK_OPEN_INFORMATION& attributes) {
    constexpr qint64 kUnixEpoch = 116'444'736'000'000'000; // Windows counts in 100 ns from the year 1601.
    const qint64 written = attributes.LastWriteTime.QuadPart - kUnixEpoch;
    const qint64 changed = attributes.ChangeTime.QuadPart - kUnixEpoch; // FAT has no such time.
    return {.path = path,
            .kind = kindOf(attributes.FileAttributes),
            .size = attributes.EndOfFile.QuadPart,
            .modifiedMs = written / 10'000,
            .changedNs = qint64(quint64(changed > 0 ? changed : written) * 100),
            .device = 1};
}

/// Where a link or junction leads. The handle has no access to data, so it fetches no file that is kept in the cloud.
Result<QString> targetOf(const QString& link) {
    const QString name = ntPathOf(link).valueOr({}).replace(0, 4, uR"(\\?\)"_s);
    const Handle target(
        ::CreateFileW(wideTextOf(name), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                      OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | SECURITY_SQOS_PRESENT | SECURITY_ANONYMOUS, nullptr));
    if (!target)
        return problemFromError(link, ::GetLastError());
    if (::GetFileType(target.get()) != FILE_TYPE_DISK)
        return Problem{Problem::NotRegular, link};
    return realPathOf(target.get()).value_or(link);
}

/// `folder` holds the file's entry if that is at hand.
Result<FileInfo> infoOf(const QString& path, std::optional<FolderContents> folder = {}) {
    auto attributes = attributesOf(path);
    QString real = QDir::cleanPath(path);
    if (attributes && (attributes->FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
        const Result<QString> target = targetOf(path);
        if (!target)
            return target.problem().kind == Problem::NotRegular ? Result(FileInfo{.path = path}) : target.problem();
        real = *target;
        attributes = attributesOf(real);
        folder.reset();
    }
    if (!attributes)
        return attributes.problem().kind == Problem::NotRegular ? Result(FileInfo{.path = path}) : attributes.problem();
    FileInfo info = toInfo(path, *attributes);
    if (!folder && !baseName(real).isEmpty())
        folder = contentsOf(parentOf(real), baseName(real)).valueOr({});
    if (folder && !folder->entries.isEmpty()) {
        info.device = folder->volume;
        info.inode = folder->entries.first().id;
    }
    return info;
}

/// Where no handle can yield, keeps away from a file that its writer may be about to replace or delete.
std::optional<Problem> waitUntilStill(const QString& path) {
    static ReplacedFiles& files = *new ReplacedFiles; // Never destroyed, because a reader may outlive main().
    const auto attributes = attributesOf(path);
    if (!attributes)
        return attributes.problem();
    FileInfo file = toInfo(path, *attributes);
    if (file.kind != FileInfo::File)
        return Problem{Problem::NotRegular, path};
    const bool isDraft = ReplacedFiles::isInDraftFolder(path);
    if ((!isDraft && QDateTime::currentMSecsSinceEpoch() - file.modifiedMs > ReplacedFiles::kLongStillMs) ||
        path.startsWith(u"//wsl", Qt::CaseInsensitive)) // A reader hinders no writer on Linux.
        return std::nullopt;
    const FolderContents folder = contentsOf(parentOf(path), baseName(path)).valueOr({});
    if (folder.yields)
        return std::nullopt;
    if (isDraft)
        return Problem{Problem::Busy, path};
    file.inode = folder.entries.value(0).id;
    const QDeadlineTimer end(files.msToWaitFor(file, QDateTime::currentMSecsSinceEpoch()));
    for (qint64 modifiedMs = file.modifiedMs; !end.hasExpired();) {
        ::Sleep(kBusyPauseMs);
        const auto later = attributesOf(path);
        if (!later)
            return later.problem();
        const qint64 laterMs = toInfo(path, *later).modifiedMs;
        if (std::exchange(modifiedMs, laterMs) != laterMs && infoOf(path).valueOr({}).inode != file.inode) {
            files.noteReplaced(path);
            return Problem{Problem::Busy, path};
        }
    }
    files.noteStill(file);
    return std::nullopt;
}

Result<qint64> readOnce(const QString& path, qint64 offset, std::span<char> into) {
    const Result<QString> ntPath = ntPathOf(path);
    if (!ntPath)
        return ntPath.problem();
    const YieldingHandle file(*ntPath, YieldingHandle::File);
    if (!file)
        return infoOf(path).valueOr({}).kind == FileInfo::Folder ? Problem{Problem::NotRegular, path}
                                                                 : problemFromError(path, file.error());
    if (::GetFileType(file.get()) != FILE_TYPE_DISK)
        return Problem{Problem::NotRegular, path};
    const Handle finished(::CreateEventW(nullptr, TRUE, FALSE, nullptr));
    qint64 done = 0;
    while (done < std::ssize(into)) {
        OVERLAPPED request{};
        request.Offset = DWORD(offset + done);
        request.OffsetHigh = DWORD((offset + done) >> 32);
        request.hEvent = finished.get();
        const auto wanted = DWORD(qMin(std::ssize(into) - done, 16 * kMiB));
        DWORD count = 0;
        const bool isRead = (::ReadFile(file.get(), into.data() + done, wanted, nullptr, &request) ||
                             ::GetLastError() == ERROR_IO_PENDING) &&
                            ::GetOverlappedResult(file.get(), &request, &count, TRUE);
        if (!isRead && ::GetLastError() != ERROR_HANDLE_EOF)
            return problemFromError(path, ::GetLastError());
        if (count == 0)
            break;
        done += count;
    }
    return done;
}

} // namespace

Result<FileInfo> statFile(const QString& path) { return infoOf(path); }

Result<QList<FileInfo>> listFolder(const QString& folder) {
    const Result<FolderContents> contents = contentsOf(folder);
    if (!contents)
        return contents.problem();
    QList<FileInfo> entries;
    for (const FolderEntry& entry : contents->entries) {
        const QString path = joinPath(folder, entry.name);
        if (const auto info = infoOf(path, FolderContents{{entry}, contents->volume}))
            entries += *info;
        else if (info.problem().kind != Problem::Missing && (entry.attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
            entries += FileInfo{.path = path, .kind = kindOf(entry.attributes)}; // Reading it will give the cause.
    }
    std::ranges::sort(entries, {}, &FileInfo::path);
    return entries;
}

Result<qint64> readOwnFile(const QString& path, qint64 offset, std::span<char> into) {
    // Most programs that lock a file or a part of it do so only for a moment.
    for (const QDeadlineTimer end(std::chrono::milliseconds(300));; ::Sleep(kBusyPauseMs)) {
        Result<qint64> count = readOnce(path, offset, into);
        if (count || count.problem().kind != Problem::Busy || end.hasExpired())
            return count;
    }
}

Result<qint64> readFile(const QString& path, qint64 offset, std::span<char> into) {
    if (const std::optional<Problem> problem = waitUntilStill(path))
        return *problem;
    return readOwnFile(path, offset, into);
}

std::optional<QString> realPath(const QString& path) {
    const auto attributes = attributesOf(path);
    if (!attributes)
        return std::nullopt;
    if (kindOf(attributes->FileAttributes) == FileInfo::Folder) {
        const YieldingHandle folder(*ntPathOf(path), YieldingHandle::Folder);
        return folder ? realPathOf(folder.get()) : std::nullopt;
    }
    if ((attributes->FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
        const Result<QString> target = targetOf(path);
        return target ? std::optional(*target) : std::nullopt;
    }
    const QString plain = QDir::cleanPath(path);
    const std::optional<QString> parent = realPath(parentOf(plain));
    const QList<FolderEntry> entries = contentsOf(parentOf(plain), baseName(plain)).valueOr({}).entries;
    return parent && !entries.isEmpty() ? std::optional(joinPath(*parent, entries.first().name)) : std::nullopt;
}

} // namespace tw::platform
