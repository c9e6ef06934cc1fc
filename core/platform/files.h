#pragma once

#include "base/file_system.h"

#include <functional>
#include <optional>

// This machine's files. Each function keeps the promises of its counterpart in FileSystem.
namespace tw::platform {

Result<QList<FileInfo>> listFolder(const QString& folder);
Result<FileInfo> statFile(const QString& path);
Result<qint64> readFile(const QString& path, qint64 offset, std::span<char> into);
/// readFile() for a file of Trainwatch's own, whose writers try again when a reader is in their way.
Result<qint64> readOwnFile(const QString& path, qint64 offset, std::span<char> into);
/// With links resolved, and on Windows with each name in the case that it has on disk. Nothing if there is no such
/// file.
[[nodiscard]] std::optional<QString> realPath(const QString& path);
[[nodiscard]] std::optional<qint64> freeBytesAt(const QString& path);

/// A path that the system or another process gave, in the form of base/paths.h. It touches no file.
[[nodiscard]] QString fromNativePath(const QString& native);
/// The opposite, for the command line of another program.
[[nodiscard]] QString toNativePath(const QString& path);
/// The absolute path that the user means by `typed`. On Windows that takes in what a POSIX shell would have expanded.
[[nodiscard]] QString absolutePath(const QString& typed);

/// Calls `change`, which replaces, renames or removes a file of Trainwatch's own, and returns its result. On Windows
/// any reader makes that fail, even a virus scanner, so there it is repeated for up to two seconds.
bool changeDespiteReaders(const std::function<bool()>& change);

} // namespace tw::platform
