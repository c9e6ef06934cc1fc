#pragma once

#include "base/file_system.h"

// This machine's files. Each function keeps the promises of its counterpart in FileSystem.
namespace tw::platform {

Result<QList<FileInfo>> listFolder(const QString& folder);
Result<FileInfo> statFile(const QString& path);
Result<qint64> readFile(const QString& path, qint64 offset, std::span<char> into);
[[nodiscard]] std::optional<qint64> freeBytes(const QString& path);
/// With links resolved. Empty if the path does not exist.
[[nodiscard]] QString realPath(const QString& path);

} // namespace tw::platform
