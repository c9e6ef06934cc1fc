#pragma once

#include "base/process.h"

// The texts of Linux's /proc.
namespace tw::proc {

[[nodiscard]] QString pathOf(qint64 pid, const QString& name);

/// From /proc/PID/stat.
struct Stat {
    quint64 startTicks = 0;
    qint64 parent = 0;
    bool isFork = false;
    ProcessUsage::Activity activity = ProcessUsage::Normal;
    double cpuTicks = 0;
    qint64 residentPages = 0;
};

/// Nothing for a zombie, a kernel thread or a text that is cut.
[[nodiscard]] std::optional<Stat> parseStat(const QByteArray& stat);
/// The values of a line of /proc/PID/status.
[[nodiscard]] QList<QByteArray> statusLine(const QByteArray& status, const QByteArray& name);
[[nodiscard]] QStringList splitAtNul(const QByteArray& bytes);
/// A link's target as its process names it: without the folder that is its root.
[[nodiscard]] QString insideRoot(const QString& target, const QString& root);

} // namespace tw::proc
