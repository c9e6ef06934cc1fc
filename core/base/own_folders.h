#pragma once

#include <QString>

namespace tw {

/// The path of a file in Trainwatch's configuration folder, or in its data folder. On every system, XDG_CONFIG_HOME and
/// XDG_DATA_HOME move those folders.
[[nodiscard]] QString configPath(const QString& name);
[[nodiscard]] QString dataPath(const QString& name);

} // namespace tw
