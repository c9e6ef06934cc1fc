#pragma once

#include <QStringList>

namespace tw {

/// The hosts that an SSH configuration and the files that it includes name outright.
[[nodiscard]] QStringList sshAliases(const QString& configFile);

} // namespace tw
