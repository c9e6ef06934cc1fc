#pragma once

#include "analysis/compare/sweep.h"
#include "analysis/run_figures.h"

// Which runs of a sweep a chart draws, and how. The window and the HTML export share these choices.
namespace tw {

/// Runs by their index in the sweep.
struct DrawnRuns {
    QList<QList<qsizetype>> seedsByLine; ///< Each line is one run, or the mean of several.
    QList<qsizetype> cutShort;           ///< Seeds that are left out of their mean.
    QList<qsizetype> diverged;
};

/// The runs that have points for the trace, in one part of the sweep, or in all of it if `part` is empty.
[[nodiscard]] DrawnRuns drawnRunsOf(const Sweep& sweep, const Trace& trace, const QString& part);
/// For a run that is drawn by itself. It names the seed if other runs differ only by that.
[[nodiscard]] QString ownLineLabel(const Sweep& sweep, qsizetype run);
/// What a seed has from the mean's last step on. Empty unless it is longer than the mean.
[[nodiscard]] Series restOfSeed(const Series& seed, const Series& mean);

} // namespace tw
