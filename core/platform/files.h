#pragma once

#include "base/file_system.h"

// This machine's files. Each function keeps the promises of its counterpart in FileSystem.
namespace tw::platform {

Result<QList<FileInfo>> listFolder(const QString& folder);
Result<FileInfo> statFile(const QString& path);
Result<qint64> readFile(const QString& path, qint64 offset, std::span<char> into);

} // namespace tw::platform
