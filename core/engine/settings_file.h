#pragma once

#include "hosts/local/stored_file.h"

#include <QSettings>

#include <functional>

// Checks and safe writing for the INI file that holds the window's settings.
namespace tw {

/// Reads the file itself, because QSettings reports damage only to the first reader in a process and then overwrites
/// the file.
[[nodiscard]] std::optional<Problem> problemWithSettingsFile(const QString& path);
/// A damaged file is renamed, and `edit` then gets a new one. A file from a newer release is not written.
[[nodiscard]] SaveOutcome updateSettingsFile(const QString& path,
                                             const std::function<void(QSettings&, bool isNew)>& edit);

} // namespace tw
