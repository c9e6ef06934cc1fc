#pragma once

#include "base/paths.h"

namespace tw {

/// Where pip puts the programs of the environment that has this Python.
[[nodiscard]] inline QStringList programFoldersOf(const QString& python) {
    const QString folder = parentOf(python);
    return isWindowsPath(python) ? QStringList{folder, joinPath(folder, u"Scripts"_s)} : QStringList{folder};
}

} // namespace tw
