#pragma once

#include "base/problem.h"

#include <QStringList>

#include <optional>

// Has the system start the watcher when the user logs in.
namespace tw::platform {

[[nodiscard]] bool startsAtLogin();
/// Replaces the command that is started. An empty one turns it off.
[[nodiscard]] std::optional<Problem> setStartAtLogin(const QStringList& command);

} // namespace tw::platform
