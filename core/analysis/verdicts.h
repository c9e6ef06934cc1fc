#pragma once

#include "model/run_snapshot.h"

#include <QDateTime>

// docs/reference/verdicts.md states these rules for users.
namespace tw {

/// Every page, list, notice and command takes a run's verdict from here.
[[nodiscard]] Verdict verdictOf(const RunSummary& run, qint64 nowMs = QDateTime::currentMSecsSinceEpoch());
/// What the verdict rests on, including what could not be checked. The failed checks come first.
[[nodiscard]] QList<VerdictCheck> checksOf(const RunSummary& run, qint64 nowMs = QDateTime::currentMSecsSinceEpoch());

/// Fills in the fields of the summary that are derived from the curves and checkpoints. The findings must be there.
void addVerdictFacts(RunDetail& run);

} // namespace tw
