#pragma once

#include "base/problem.h"

#include <optional>

// Trainwatch's own files on this machine.
namespace tw {

/// Problem::Missing if there is none yet. Never blocks on a pipe or a device.
Result<QByteArray> readStored(const QString& path, qint64 limit);
/// Leaves either the old bytes or the new, whatever happens. Only the owner can read the file.
[[nodiscard]] std::optional<Problem> replaceStored(const QString& path, const QByteArray& bytes);
/// Moves a damaged file to another name, and gives the Problem::StoreDamaged that tells of it. Nothing if that failed.
[[nodiscard]] std::optional<Problem> setAside(const QString& path);

} // namespace tw
