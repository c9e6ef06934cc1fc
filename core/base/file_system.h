#pragma once

#include "base/problem.h"

#include <QStringList>

#include <span>

namespace tw {

/// The status of a file or folder, with links followed.
struct FileInfo {
    enum Kind : quint8 { File, Folder, Other };

    QString path;
    Kind kind = Other;
    qint64 size = 0;
    qint64 modifiedMs = 0;
    qint64 changedNs = 0; ///< The ctime: changes on every write, even if the modification time is reset.
    quint64 device = 0;
    quint64 inode = 0;

    [[nodiscard]] bool isSameFile(const FileInfo& other) const {
        return device == other.device && inode == other.inode;
    }
    bool operator==(const FileInfo&) const = default;
};

/// A byte range of a file.
struct Span {
    qint64 offset = 0;
    qint64 length = 0;
};

/// Selected lines from a byte range of a file.
struct FoundLines {
    QList<std::pair<qint64, QByteArray>> lines; ///< Each with its number, counted from 1 at the start of the range.
    qint64 lineEnds = 0;                        ///< The number of `\n` in the whole range.
};

/// Reads the files of one host. Every call may block, and may come from any thread. Paths are absolute.
/// No call leaves a file open, and none opens anything but a regular file or a folder.
class FileSystem {
public:
    FileSystem() = default;
    virtual ~FileSystem() = default;
    Q_DISABLE_COPY_MOVE(FileSystem)

    /// The time by the clock that stamps these files. Never blocks.
    [[nodiscard]] virtual qint64 nowMs() const = 0;

    /// Sorted by name. Dangling links are left out.
    virtual Result<QList<FileInfo>> list(const QString& folder) const = 0;
    /// Lists several folders, in one round trip on a remote host.
    [[nodiscard]] virtual QList<Result<QList<FileInfo>>> listAll(const QStringList& folders) const;
    /// One result for each path. Bypasses NFS's attribute cache.
    [[nodiscard]] virtual QList<Result<FileInfo>> statAll(const QStringList& paths) const = 0;
    /// Returns how many bytes were read: fewer than asked for only at the end of the file.
    virtual Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const = 0;
    /// Reads several ranges in one round trip.
    virtual Result<QList<QByteArray>> readSpans(const QString& path, const QList<Span>& spans) const;
    /// The number of `\n` from the span's start up to each multiple of `block` inside it, and last up to its end.
    virtual Result<QList<qint64>> countLinesByBlock(const QString& path, const Span& span, qint64 block) const;
    /// False only if the span surely has no match of an extended regular expression, whatever the case of its letters.
    [[nodiscard]] virtual bool mayHold(const QString& /*path*/, const Span& /*span*/,
                                       const QByteArray& /*regex*/) const {
        return true;
    }
    /// The lines of a log that hold one of the texts, with the tracebacks and progress bars next to them. Most of the
    /// drawings of a bar are left out. Nothing if the host cannot do that more cheaply than read() the whole span.
    [[nodiscard]] virtual std::optional<FoundLines> findLines(const QString& /*path*/, const Span& /*span*/,
                                                              const QByteArrayList& /*texts*/) const {
        return std::nullopt;
    }
    /// With links resolved as far as the path exists, so that one file has one name.
    [[nodiscard]] virtual QString canonical(const QString& path) const = 0;
    /// Resolves several entries of a folder whose own path is canonical, in one round trip.
    [[nodiscard]] virtual QStringList canonicalEntries(const QStringList& paths) const;
    /// The free space for an ordinary user on the file system of that path. A quota may allow less.
    [[nodiscard]] virtual std::optional<qint64> freeBytes(const QString& path) const = 0;

    Result<FileInfo> stat(const QString& path) const { return statAll({path}).first(); }
    [[nodiscard]] bool has(const QString& path, FileInfo::Kind kind) const;
    Result<QByteArray> readRange(const QString& path, qint64 offset, qint64 length) const;
    /// Refuses a file above `limit` without reading it.
    Result<QByteArray> readWhole(const QString& path, qint64 limit) const;
};

} // namespace tw
