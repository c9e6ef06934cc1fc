#pragma once

#include "base/literals.h"

#include <QDir>

// Paths as text, with `/` between the names on every system. They belong to a Host, so nothing here may touch this
// machine's files, or depend on this machine's system as QDir::isAbsolutePath() does.
namespace tw {

/// 1 for `/runs`, 3 for `C:/runs` and `C:\runs`, and 0 for a relative path.
[[nodiscard]] inline qsizetype rootLength(const QString& path) {
    if (path.startsWith(u'/'))
        return 1;
    const bool hasDrive = path.size() >= 3 && path[0].unicode() < 128 && path[0].isLetter() && path[1] == u':';
    return hasDrive && (path[2] == u'/' || path[2] == u'\\') ? 3 : 0;
}

[[nodiscard]] inline bool isAbsolute(const QString& path) { return rootLength(path) > 0; }

[[nodiscard]] inline bool isRoot(const QString& path) { return isAbsolute(path) && rootLength(path) == path.size(); }

[[nodiscard]] inline QString baseName(const QString& path) { return path.mid(path.lastIndexOf(u'/') + 1); }

/// A root is its own parent.
[[nodiscard]] inline QString parentOf(const QString& path) {
    const qsizetype slash = path.lastIndexOf(u'/');
    return slash < 0 ? QString() : path.left(qMax(slash, rootLength(path)));
}

/// `name` under `folder`, or `name` itself when it is absolute.
[[nodiscard]] inline QString joinPath(const QString& folder, const QString& name) {
    if (isAbsolute(name))
        return name;
    return folder.endsWith(u'/') ? QString(folder + name) : QString(folder + u'/' + name);
}

/// Replaces a leading `~` by `home`.
[[nodiscard]] inline QString withHome(const QString& path, const QString& home) {
    return path == u'~' || path.startsWith("~/"_L1) ? QString(home + path.mid(1)) : path;
}

/// True for the folder itself too, and false for `lr1e-5-long` under `lr1e-5`.
[[nodiscard]] inline bool isWithin(const QString& path, const QString& folder) {
    return !folder.isEmpty() && (path == folder || path.startsWith(joinPath(folder, {})));
}

/// Replaces the leading folder `from` of `path` by `to`.
[[nodiscard]] inline QString rebase(const QString& path, const QString& from, const QString& to) {
    return QDir::cleanPath(to + u'/' + path.mid(from.size()));
}

[[nodiscard]] inline bool isProfilerTrace(const QString& path) {
    return path.endsWith(u".pt.trace.json") || path.endsWith(u".pt.trace.json.gz");
}

} // namespace tw
