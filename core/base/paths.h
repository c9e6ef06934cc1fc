#pragma once

#include "base/literals.h"

#include <QDir>

// Paths as text. They belong to a Host, so nothing here may touch this machine's files.
namespace tw {

[[nodiscard]] inline QString baseName(const QString& path) { return path.mid(path.lastIndexOf(u'/') + 1); }

[[nodiscard]] inline QString parentOf(const QString& path) {
    const qsizetype slash = path.lastIndexOf(u'/');
    return slash < 0 ? QString() : path.left(qMax<qsizetype>(slash, 1));
}

/// `name` under `folder`, or `name` itself when it is absolute.
[[nodiscard]] inline QString joinPath(const QString& folder, const QString& name) {
    if (name.startsWith(u'/'))
        return name;
    return folder.endsWith(u'/') ? QString(folder + name) : QString(folder + u'/' + name);
}

/// With `home` in the place of a leading `~`.
[[nodiscard]] inline QString withHome(const QString& path, const QString& home) {
    return path == u'~' || path.startsWith("~/"_L1) ? QString(home + path.mid(1)) : path;
}

/// True for the folder itself too, and false for `lr1e-5-long` under `lr1e-5`.
[[nodiscard]] inline bool isWithin(const QString& path, const QString& folder) {
    return !folder.isEmpty() && (path == folder || path.startsWith(joinPath(folder, {})));
}

/// Where `path`, which is within `from`, lies once that folder is called `to`.
[[nodiscard]] inline QString rebase(const QString& path, const QString& from, const QString& to) {
    return QDir::cleanPath(to + u'/' + path.mid(from.size()));
}

} // namespace tw
