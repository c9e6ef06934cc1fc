#pragma once

#include "base/problem.h"

#include <QStringList>

#include <optional>

// Starting `trainwatch-cli watch` so that it outlives whoever asks for it.
namespace tw {

/// The command of a watcher that speaks the current language.
[[nodiscard]] QStringList watcherCommand(const QString& program, const QStringList& options = {});

/// Where a watcher in the background prints its warnings.
[[nodiscard]] QString watcherLogIn(const QString& watchFolder);
/// Starts it with no terminal. Gives its pid.
Result<qint64> startInBackground(const QStringList& command, const QString& watchFolder);

[[nodiscard]] bool watchesAtLogin();
/// Has the system run that command whenever the user logs in. An empty one turns this off.
[[nodiscard]] std::optional<Problem> setWatchAtLogin(const QStringList& command);

} // namespace tw
