#pragma once

#include "analysis/compare/sweep.h"
#include "plots/chart_picture.h"

namespace tw {

class SeedMeans;

/// A line of a comparison's chart, before it is smoothed.
struct ComparedLine {
    QString key; ///< The same from one update to the next.
    ChartLine line;
    const RunDetail* run = nullptr; ///< Null for a mean.
    bool takesSmoothing = true;
};

/// The lines for one trace in one of Sweep::parts: a mean with a band for each group of seeds, and the runs that are
/// not averaged. If `means` is null, the means are computed here, however long that takes.
[[nodiscard]] QList<ComparedLine> comparedLinesOf(const Sweep& sweep, const Trace& trace, const QString& part,
                                                  XMode mode, SeedMeans* means);

} // namespace tw
