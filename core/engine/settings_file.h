#pragma once

#include "hosts/local/stored_file.h"

#include <QSettings>

#include <functional>

// Checks and safe writing for the INI file that holds the window's settings.
namespace tw {

[[nodiscard]] QString settingsPath();
/// The names of the hosts that the window remembers. Nothing if the file cannot be read.
[[nodiscard]] std::optional<QStringList> rememberedHosts(const QString& path);

/// Reads the file itself, because QSettings reports damage only to the first reader in a process and then overwrites
/// the file.
[[nodiscard]] std::optional<Problem> problemWithSettingsFile(const QString& path);
/// A damaged file is renamed, and `edit` then gets a new one. A file from a newer release is not written.
[[nodiscard]] SaveOutcome updateSettingsFile(const QString& path,
                                             const std::function<void(QSettings&, bool isNew)>& edit);

} // namespace tw
