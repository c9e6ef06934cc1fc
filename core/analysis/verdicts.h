#pragma once

#include "model/run_snapshot.h"

#include <QDateTime>

// docs/reference/verdicts.md states these rules for users.
namespace tw {

/// Every page, list, notice and command takes a run's verdict from here.
[[nodiscard]] Verdict verdictOf(const RunSummary& run, qint64 nowMs = QDateTime::currentMSecsSinceEpoch());
/// What the verdict rests on, including what could not be checked. The failed checks come first.
[[nodiscard]] QList<VerdictCheck> checksOf(const RunSummary& run, qint64 nowMs = QDateTime::currentMSecsSinceEpoch());
/// The earliest finding that shows the weights to be beyond saving. The user may dismiss any but a NaN, which is no
/// matter of judgement. Null if there is none.
[[nodiscard]] const Finding* ruinOf(const RunSummary& run);

/// Fills in the fields of the summary that are derived from the curves and checkpoints. The findings must be there.
void addVerdictFacts(RunDetail& run);

} // namespace tw
