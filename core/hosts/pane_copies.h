#pragma once

#include "hosts/host.h"

// The copies of tmux panes are stored on this machine, whichever host has the pane. Every host shows its copies among
// its own files, so that they are read like any other log.
namespace tw {

/// The folder on this machine with the host's copies.
[[nodiscard]] QString paneFolderOf(const Host& host);
/// The path under which the host shows a file of that folder.
[[nodiscard]] QString shownPanePath(const Host& host, const QString& stored);
/// The reverse. Empty if the path is not that of a copy.
[[nodiscard]] QString storedPanePath(const Host& host, const QString& shown);
[[nodiscard]] inline bool isPaneCopy(const Host& host, const QString& shown) {
    return !storedPanePath(host, shown).isEmpty();
}

} // namespace tw
