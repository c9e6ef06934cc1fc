#pragma once

#include "base/process.h"

#include <QStringList>

#include <functional>
#include <optional>

// What a table of this machine's processes needs from Linux. Other systems need another ProcessTable, and none of this.
namespace tw::platform {

/// The entries of a folder whose names are numbers above 0: pids, threads or descriptors.
[[nodiscard]] QList<qint64> listNumbers(const QString& folder);
/// For a link /proc/PID/fd/N.
[[nodiscard]] bool isOpenForWriting(const QString& link);
/// Holds on to a process. The result gives its wait status once its parent has collected that, on Linux 6.15 or later.
[[nodiscard]] std::function<std::optional<int>()> watchWaitStatus(qint64 pid);
/// Reads a file whose size is not known beforehand. Empty if it cannot be read.
[[nodiscard]] QByteArray readProcFile(const QString& path);
/// Empty if the path is not a link.
[[nodiscard]] QString readLink(const QString& path);
/// The machine's name in the namespace that a file /proc/PID/ns/uts stands for. Only root can learn it.
[[nodiscard]] std::optional<QString> machineNameIn(const QString& namespaceFile);

[[nodiscard]] qint64 bootTimeMs();
[[nodiscard]] qint64 ticksPerSecond();
[[nodiscard]] qint64 pageBytes();

} // namespace tw::platform
