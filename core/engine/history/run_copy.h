#pragma once

#include "model/run_snapshot.h"

// The stored form of a remote run, in two parts. It has what the window shows of a run whose host is out of reach.
namespace tw {

[[nodiscard]] QByteArray packSummary(const RunSummary& run);
/// The curves, arguments and results. A long curve keeps its peaks and its end.
[[nodiscard]] QByteArray packDetails(const RunDetail& run);

/// Null if the summary is damaged, or from another release. It is a RunDetail if the details can be read too.
[[nodiscard]] SummaryPtr unpackRun(const QByteArray& summary, const QByteArray& details);

} // namespace tw
