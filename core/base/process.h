#pragma once

#include <QMap>
#include <QStringList>

#include <compare>
#include <optional>

namespace tw {

struct User {
    qint64 id = -1;
    QString name;
    bool isAdministrator = false;

    bool operator==(const User&) const = default;
};

/// Pids are reused; a pid with its start time is not.
struct ProcessId {
    qint64 pid = 0;
    quint64 startTicks = 0;
    int host = 0; ///< Host::serial()

    auto operator<=>(const ProcessId&) const = default;
};

struct Process {
    ProcessId id;
    qint64 parent = 0;
    qint64 startedMs = 0;
    qint64 userId = -1;
    bool isFork = false; ///< The process still runs its parent's program, as a loader worker does.
    QStringList argv;

    bool operator==(const Process&) const = default;
};

/// The host name that a process sees. A container has its own, which only root can read.
struct MachineName {
    QString name;
    bool isCertain = true;
};

/// Facts about a process that are slower to read, and may be hidden from other users.
struct ProcessDetails {
    User owner;
    bool isReadable = false;
    bool isContained = false; ///< The process has its own mount or pid namespace.
    MachineName machineName;
    qint64 ownPid = 0;     ///< The pid inside that namespace.
    QString workingFolder; ///< The path inside that namespace.
    QString executable;
    QString outputKey; ///< Equal for processes that share their standard error.
    QMap<QString, QString> environment;
};

/// Values that change all the time. They are kept out of Process, which is compared to notice changes.
struct ProcessUsage {
    enum Activity : quint8 { Normal, Suspended, InDiskSleep };

    Activity activity = Normal;
    double cpuSeconds = 0; ///< Of all its threads since it started, without its children.
    qint64 residentBytes = 0;
};

/// What a process is doing and has done, as far as the system shows it.
struct ProcessActivity {
    QStringList threadNames;
    QStringList writtenFiles;           ///< Open for writing, by the paths that the process knows.
    std::optional<qint64> writtenBytes; ///< To files, pipes and terminals together, since it started.
};

/// How a process ended.
struct ProcessExit {
    int code = 0;
    int signal = 0;           ///< The number of the signal that killed it, or 0 if it exited by itself.
    bool isOfWindows = false; ///< The code then has 32 bits, and never stands for a signal.

    bool operator==(const ProcessExit&) const = default;
};

/// Decodes the status that wait() gives, which Linux and macOS lay out alike.
[[nodiscard]] inline ProcessExit exitOfWaitStatus(int status) {
    const int signal = status & 0x7F;
    return signal != 0 ? ProcessExit{.signal = signal} : ProcessExit{.code = (status >> 8) & 0xFF};
}

/// The exit code of a process that Trainwatch has ended by force on Windows. The system uses it too, at a log-off.
constexpr int kWindowsForcedExit = 0x40010004;

struct Output {
    enum Kind : quint8 { Unknown, File, Terminal, Pipe, Discarded };

    Kind kind = Unknown;
    QString path;           ///< For File, as the host sees it.
    QString otherPath = {}; ///< Where standard output goes, if that is another file.

    [[nodiscard]] bool sharesFileWith(const Output& other) const {
        const auto isOthers = [&](const QString& file) {
            return !file.isEmpty() && (file == other.path || file == other.otherPath);
        };
        return isOthers(path) || isOthers(otherPath);
    }
    bool operator==(const Output&) const = default;
};

enum class Signal : quint8 { Polite, Force };
enum class Delivery : quint8 { Sent, Gone, Refused };

} // namespace tw
