#pragma once

#include <QList>
#include <QString>

#include <optional>

namespace tw {

/// What a thread waits for, as far as the system shows it.
enum class KernelWait : quint8 {
    Unknown,
    Running,
    Suspended, ///< By a signal or a debugger.
    Disk,      ///< Or a driver. Such a wait cannot be interrupted.
    Timer,     ///< A sleep. Python before 3.11 sleeps in select(), so that call counts as one too.
    Lock,      ///< Which is also how a rank waits for a collective on the CPU.
    Pipe,
    Poll, ///< For any of several pipes or sockets.
    Network,
    Child,
};

/// How much work a process has done since it started, and what its main thread waits for.
struct ProcessCounters {
    QString name;                           ///< Of its main thread, such as `pt_data_worker`.
    double cpuSeconds = 0;                  ///< Of all its threads.
    std::optional<qint64> transferredBytes; ///< Read and written, through files, pipes and terminals.
    KernelWait wait = KernelWait::Unknown;
    QString waitChannel; ///< The kernel's own name for the wait. Empty if there is none, or if it is hidden.
};

/// What could wake a process that does nothing.
struct WakeSources {
    QList<KernelWait> threadWaits;
    bool holdsDevice = false; ///< It has a GPU or another accelerator open.
    /// The two ends of each of its TCP connections, its own first. Equal texts are equal addresses.
    QList<std::pair<QString, QString>> connections;
};

} // namespace tw
