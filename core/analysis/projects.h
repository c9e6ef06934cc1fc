#pragma once

#include "model/run_snapshot.h"

// How lists group runs.
namespace tw {

/// Fewer runs with the same RunSummary::sweep are listed one by one.
constexpr qsizetype kLeastSweepRuns = 4;

/// The name of the folder in which the job was started. If that is not known, it is the one above the folder of outputs
/// in which the run lies, or else the run's parent folder.
[[nodiscard]] QString defaultProjectOf(const QString& workingFolder, const QString& runPath);

/// The same for runs whose paths differ only in their numbers, or that lie under a folder which is named as a sweep.
/// Empty if the run cannot be part of a sweep.
[[nodiscard]] QString sweepKeyOf(const QString& runPath);
/// A name for runs with the same key: the folder that holds them, or what their names have in common.
[[nodiscard]] QString sweepNameOf(const QList<SummaryPtr>& runs);

} // namespace tw
