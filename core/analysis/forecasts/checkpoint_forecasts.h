#pragma once

#include "model/run_snapshot.h"

// Warnings about the checkpoints that a live run has yet to save. docs/reference/findings.md states the rules for
// users.
namespace tw {

/// The disk has room for the next checkpoint, but not for all that will be kept.
[[nodiscard]] std::optional<Finding> forecastFullDisk(const RunDetail& run);

/// A long run has no checkpoint, and its settings plan none before its end.
[[nodiscard]] std::optional<Finding> forecastNoCheckpoint(const RunDetail& run);

} // namespace tw
