#pragma once

#include "base/problem.h"

#include <QStringList>

#include <optional>

// Has the system start the watcher when the user logs in.
namespace tw::platform {

/// Tests set this variable, to leave the user's own entry alone. It replaces the registry key that holds `Run` on
/// Windows, and the folder of launch agents on macOS. On Linux, XDG_CONFIG_HOME does the same.
constexpr const char* kLoginPlaceVariable = "TRAINWATCH_LOGIN_PLACE";

[[nodiscard]] bool startsAtLogin();
/// Replaces the command that is started. An empty one turns it off.
[[nodiscard]] std::optional<Problem> setStartAtLogin(const QStringList& command);

} // namespace tw::platform
