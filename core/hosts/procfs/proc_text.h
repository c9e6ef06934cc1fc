#pragma once

#include "base/process.h"

namespace tw {

/// What the figures in /proc are counted in.
struct KernelUnits {
    qint64 ticksPerSecond = 100;
    qint64 pageBytes = 4096;
};

} // namespace tw

// Parsers for the files in Linux's /proc.
namespace tw::proc {

[[nodiscard]] QString pathOf(qint64 pid, const QString& name);

/// From /proc/PID/stat.
struct Stat {
    quint64 startTicks = 0;
    qint64 parent = 0;
    qint64 group = 0;
    qint64 foregroundGroup = 0; ///< Of its terminal.
    bool isFork = false;
    ProcessUsage::Activity activity = ProcessUsage::Normal;
    double cpuTicks = 0;
    qint64 residentPages = 0;
};

/// Nothing for a zombie, a kernel thread or a truncated text.
[[nodiscard]] std::optional<Stat> parseStat(const QByteArray& stat);
/// From /proc/PID/stat. Nothing unless the process with that start time has ended and awaits its parent.
[[nodiscard]] std::optional<int> waitStatusOfZombie(const QByteArray& stat, quint64 startTicks);
/// From /proc/PID/io.
[[nodiscard]] std::optional<qint64> writtenBytesIn(const QByteArray& io);
/// The values of a line of /proc/PID/status.
[[nodiscard]] QList<QByteArray> statusLine(const QByteArray& status, const QByteArray& name);
[[nodiscard]] QStringList splitAtNul(const QByteArray& bytes);
/// A link's target as its process names it: without the folder that is its root.
[[nodiscard]] QString insideRoot(const QString& target, const QString& root);

/// A line of /proc/PID/mountinfo: the folder `root` of a file system is visible at `point`.
struct Mount {
    QString device;
    QString root;
    QString point;

    bool operator==(const Mount&) const = default;
};

[[nodiscard]] QList<Mount> parseMounts(const QByteArray& mountInfo);

/// Takes a path of a process that has the mounts `theirs`. Gives the paths at which `ours` may show the same file.
[[nodiscard]] QStringList translatePath(const QString& path, const QList<Mount>& theirs, const QList<Mount>& ours);

} // namespace tw::proc
