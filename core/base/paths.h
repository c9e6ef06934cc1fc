#pragma once

#include "base/literals.h"

#include <QDir>

// Paths as text, with `/` between the names on every system. They belong to a Host, so nothing here may touch this
// machine's files, or depend on this machine's system as QDir::isAbsolutePath() does.
namespace tw {

/// 1 for `/runs`, `//server/share` and `\\server\share`, 3 for `C:/runs` and `C:\runs`, and 0 for a relative path.
[[nodiscard]] qsizetype rootLength(const QString& path);

[[nodiscard]] inline bool isAbsolute(const QString& path) { return rootLength(path) > 0; }

[[nodiscard]] inline bool isRoot(const QString& path) { return isAbsolute(path) && rootLength(path) == path.size(); }

/// True for an absolute path that only Windows has: `C:/runs`, `C:\runs` or `\\server\share`. In such a path the
/// functions here take a backslash for a slash.
[[nodiscard]] bool isWindowsPath(const QString& path);

[[nodiscard]] QString baseName(const QString& path);

/// A root is its own parent.
[[nodiscard]] QString parentOf(const QString& path);

/// `name` under `folder`, or `name` itself when it is absolute. Under a folder of Windows, `name` is read as Windows
/// reads it: `out\a` has two parts, and `/out` lies on the folder's drive.
[[nodiscard]] QString joinPath(const QString& folder, const QString& name);

/// Replaces a leading `~` by `home`.
[[nodiscard]] QString withHome(const QString& path, const QString& home);

/// A path as Windows spells it, in the program's form: `\\?\c:\runs` gives `C:/runs`, and `\\?\UNC\server\share` gives
/// `//server/share`. A relative path stays relative.
[[nodiscard]] QString fromWindowsPath(const QString& path);

/// QDir::cleanPath(), except that a backslash in a Linux host's path stays part of a name even on Windows.
[[nodiscard]] QString cleanPath(const QString& path);

/// QDir::cleanPath() for a path that a run's files or log name, which may have been written on any system.
[[nodiscard]] QString cleanWrittenPath(const QString& path);

/// A path as its user would type or paste it: with backslashes if it is one of Windows. Other text stays as it is.
[[nodiscard]] QString shownPath(const QString& path);

/// True for the folder itself too, and false for `lr1e-5-long` under `lr1e-5`.
[[nodiscard]] inline bool isWithin(const QString& path, const QString& folder) {
    return !folder.isEmpty() && (path == folder || path.startsWith(joinPath(folder, {})));
}

/// Replaces the leading folder `from` of `path` by `to`.
[[nodiscard]] QString rebase(const QString& path, const QString& from, const QString& to);

[[nodiscard]] inline bool isProfilerTrace(const QString& path) {
    return path.endsWith(u".pt.trace.json") || path.endsWith(u".pt.trace.json.gz");
}

} // namespace tw
