#pragma once

#include "analysis/compare/plotted_runs.h"
#include "analysis/plots/xy_points.h"
#include "plots/chart_picture.h"

// Charts whose X is a tag, and so need not rise.
namespace tw {

/// A line for each trace and visible run, with ChartLine::across.
[[nodiscard]] QList<ChartLine> xyLinesOf(const Plot& plot, const PlottedRuns& runs, const PlotViewState& viewState);
/// For each line, the points to draw. They are those whose steps lie in the zoom that all charts share.
[[nodiscard]] QList<XyPoints> shownXyPoints(const QList<ChartLine>& lines, const PlotViewState& viewState);
/// A line whose X goes one way is joined. Any other is drawn as dots, which are paler the older they are.
[[nodiscard]] ChartPicture xyPictureOf(const QList<ChartLine>& lines, const PlotViewState& viewState, QSize size);

} // namespace tw
