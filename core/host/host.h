#pragma once

#include "host/process.h"
#include "text/problem.h"

#include <QStringList>

#include <chrono>
#include <memory>
#include <span>

namespace tw {

/// What a path leads to, with links followed.
struct FileInfo {
    enum Kind : quint8 { File, Folder, Other };

    QString path;
    Kind kind = Other;
    qint64 size = 0;
    qint64 modifiedMs = 0;
    qint64 changedNs = 0; ///< Moves on every write, also when the modification time is put back.
    quint64 device = 0;
    quint64 inode = 0;

    [[nodiscard]] bool isSameFile(const FileInfo& other) const {
        return device == other.device && inode == other.inode;
    }
    bool operator==(const FileInfo&) const = default;
};

struct HostMemory {
    qint64 totalBytes = 0;
    qint64 availableBytes = 0; ///< With the caches that the system would give up.
};

struct CommandResult {
    enum Outcome : quint8 { Succeeded, Failed, NotStarted, TimedOut };
    static constexpr qint64 kLargestOutput = 32 * kMiB; ///< Also in far_side.sh.

    Outcome outcome = NotStarted;
    QByteArray output = {}; ///< Standard output and error together, up to kLargestOutput.
};

/// A stretch of a file.
struct Span {
    qint64 offset = 0;
    qint64 length = 0;
};

/// Some lines of a stretch of a file.
struct FoundLines {
    QList<std::pair<qint64, QByteArray>> lines; ///< Each with its number, counted from 1 at the start of the stretch.
    qint64 lineEnds = 0;                        ///< The number of `\n` in the whole stretch.
};

/// A host is out of reach.
struct Outage {
    qint64 sinceMs = 0;
    QString reason = {};    ///< The last words of ssh, or whatever else stands between.
    bool needsUser = false; ///< Only Host::reconnect() tries again: a refused login must not be repeated blindly.

    bool operator==(const Outage&) const = default;
};

/// A place whose files and processes can be read. Every call may block, and may come from any thread.
/// Paths are absolute. No call leaves a file open, and none opens anything but a regular file or a folder.
///
/// A remote host's answers on files and processes may be half a second old. While it is out of reach its calls wait,
/// as on a hard NFS mount, so that a lost link never looks like a lost file or a dead job.
class Host {
public:
    Host() = default;
    virtual ~Host() = default;
    Q_DISABLE_COPY_MOVE(Host)

    // These never block.
    /// What the user calls it. Empty for this machine.
    [[nodiscard]] virtual QString place() const { return {}; }
    [[nodiscard]] bool isRemote() const { return !place().isEmpty(); }
    /// Tells its processes from those of other hosts. 0 for this machine.
    [[nodiscard]] int serial() const;
    [[nodiscard]] virtual std::optional<Outage> outage() const { return std::nullopt; }
    /// Its clock less ours, as of the latest contact.
    [[nodiscard]] virtual qint64 clockOffsetMs() const { return 0; }
    /// The time by its clock. The times of its files, processes, events and jobs are compared only with this.
    [[nodiscard]] qint64 nowMs() const;
    /// Tries at once, and may ask for a password.
    virtual void reconnect() const {}
    /// Ends the connection for good. Calls that wait, and all later ones, fail.
    virtual void close() const {}

    /// Waits for the first contact, and says why it failed.
    [[nodiscard]] virtual std::optional<Outage> reach() const { return std::nullopt; }
    [[nodiscard]] virtual QString homeFolder() const = 0;

    /// The name that programs there put into the names of their event files.
    [[nodiscard]] virtual QString machineName() const = 0;
    [[nodiscard]] virtual User currentUser() const = 0;

    /// Sorted by name. Dangling links are left out.
    virtual Result<QList<FileInfo>> list(const QString& folder) const = 0;
    /// In one round trip, where that matters.
    [[nodiscard]] virtual QList<Result<QList<FileInfo>>> listAll(const QStringList& folders) const;
    /// One answer a path, fresh even on NFS.
    [[nodiscard]] virtual QList<Result<FileInfo>> statAll(const QStringList& paths) const = 0;
    /// Returns how many bytes were read: fewer than asked for only at the end of the file.
    virtual Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const = 0;
    /// The same for several stretches, in one exchange.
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
    /// The same for entries of a folder whose own path is canonical, in one round trip.
    [[nodiscard]] virtual QStringList canonicalEntries(const QStringList& paths) const;
    /// The room that an ordinary user has on the file system of that path. A quota may allow less.
    [[nodiscard]] virtual std::optional<qint64> freeBytes(const QString& path) const = 0;

    /// Far cheaper than reading the processes.
    [[nodiscard]] virtual QList<qint64> pids() const = 0;
    /// Nothing for a zombie or a kernel thread.
    [[nodiscard]] virtual std::optional<Process> process(qint64 pid) const = 0;
    [[nodiscard]] virtual ProcessDetails inspect(const Process& process) const = 0;
    /// The regular file that the process's output reaches, directly or through `tee`.
    [[nodiscard]] virtual Output outputOf(const Process& process, const QList<Process>& everyone) const = 0;
    /// This host's name for a path of the process, which may be in a container. The path need not exist yet.
    [[nodiscard]] virtual QString pathOf(const Process& process, const QString& path) const = 0;
    /// False for a path from pathOf() that is valid only while its process lives.
    [[nodiscard]] virtual bool isLasting(const QString& path) const = 0;
    /// Signals the process only if the pid still has that start time.
    [[nodiscard]] virtual Delivery signal(const ProcessId& id, Signal signal) const = 0;
    /// Nothing once the process has gone.
    [[nodiscard]] virtual std::optional<ProcessUsage> usage(const ProcessId& id) const = 0;

    [[nodiscard]] virtual std::optional<HostMemory> memory() const = 0;
    /// Runs a short command with no shell and no input. At the time-out it is killed, with its children.
    [[nodiscard]] virtual CommandResult run(const QStringList& command, std::chrono::milliseconds timeout) const = 0;
    /// A function of a driver's shared library, which then stays loaded. Null if there is none, and always for a
    /// host that is another machine.
    [[nodiscard]] virtual QFunctionPointer driverFunction(const QString& library, const char* name) const = 0;

    [[nodiscard]] QList<Process> processes() const;
    Result<FileInfo> stat(const QString& path) const { return statAll({path}).first(); }
    [[nodiscard]] bool has(const QString& path, FileInfo::Kind kind) const;
    Result<QByteArray> readRange(const QString& path, qint64 offset, qint64 length) const;
    /// The number of `\n` in the first `bytes` bytes.
    Result<qint64> countLines(const QString& path, qint64 bytes) const;
    /// Refuses a file above `limit` without reading it.
    Result<QByteArray> readWhole(const QString& path, qint64 limit) const;
};
using HostPtr = std::shared_ptr<const Host>;

/// For Host::clockOffsetMs(), from the Unix time that a host has just given. Zero if that may be mere delay or
/// rounding.
[[nodiscard]] qint64 clockOffsetFrom(qint64 itsSeconds);
[[nodiscard]] Problem problemOf(const QString& place, const Outage& outage);

} // namespace tw
