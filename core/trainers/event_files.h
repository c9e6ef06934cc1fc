#pragma once

#include "trainers/trainer.h"

namespace tw {

/// True for a regular file that a writer named, or that has `tfevents` in its name and starts like an event file.
[[nodiscard]] bool isEventFile(const FileSystem& host, const FileInfo& file);

/// Launches that each get a new folder may all be given one logging folder. The Trainer starts an event file with its
/// arguments, which name the run. Nothing if the file does not say, or not yet.
[[nodiscard]] std::optional<bool> isEventFileOfRun(const FileSystem& host, const Trainer& trainer, const QString& run,
                                                   const QString& file);

} // namespace tw
