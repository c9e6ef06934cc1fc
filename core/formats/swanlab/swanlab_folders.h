#pragma once

#include "formats/format.h"

// Before 0.6.2, SwanLab wrote a launch's points only to `logs/N/*.log`, a subfolder for each tag. The names of the tags
// and the launch's state are in the SQLite database `runs.swanlab`, beside the launches' folders.
namespace tw {

/// The launch folders of that kind whose entries these are.
[[nodiscard]] QStringList oldSwanlabFoldersOf(const FileSystem& files, const QList<FileInfo>& entries);

/// The first is the one that the others are parts of.
[[nodiscard]] QList<FormatFile> filesOfOldSwanlabFolder(const FileSystem& files, const QString& folder);

} // namespace tw
