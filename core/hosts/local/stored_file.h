#pragma once

#include "base/problem.h"

#include <optional>

// Trainwatch's own files on this machine.
namespace tw {

/// Problem::Missing if the file does not exist yet. Never blocks on a pipe or a device.
Result<QByteArray> readStored(const QString& path, qint64 limit);
/// Replaces the file atomically. Only the owner can read the file.
[[nodiscard]] std::optional<Problem> replaceStored(const QString& path, const QByteArray& bytes);
/// Renames a damaged file, and gives a Problem::StoreDamaged to report. Nothing if it could not be renamed.
[[nodiscard]] std::optional<Problem> setAside(const QString& path);

} // namespace tw
