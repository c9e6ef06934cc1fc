#pragma once

#include <QString>

#include <optional>

// What names mean to Windows. These functions are pure, and take paths in the form of base/paths.h.
namespace tw::platform {

/// True for `//./pipe/x`, `//?/GLOBALROOT/...`, `//server/pipe/x`, `C:/runs/NUL` and the like.
[[nodiscard]] bool isWindowsDevice(const QString& path);
/// `\??\C:\runs` or `\??\UNC\server\share\runs`, with `.` and `..` resolved. Nothing unless the path is absolute and
/// could name a file: a colon would name a stream inside one, and a server alone is no folder.
[[nodiscard]] std::optional<QString> ntNameOf(const QString& path);
/// `C:/runs` for Git Bash's `/c/runs`, Cygwin's `/cygdrive/c/runs` and WSL's `/mnt/c/runs`. Other paths stay as they
/// are.
[[nodiscard]] QString fromUnixShellPath(const QString& path);

} // namespace tw::platform
