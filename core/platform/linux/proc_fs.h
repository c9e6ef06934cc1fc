#pragma once

#include <QStringList>

#include <optional>

// What a table of this machine's processes needs from Linux. Other systems need another ProcessTable, and none of this.
namespace tw::platform {

[[nodiscard]] QList<qint64> listPids();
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
