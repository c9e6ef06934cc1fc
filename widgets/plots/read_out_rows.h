#pragma once

#include "plots/chart_picture.h"
#include "plots/read_out.h"

namespace tw {

/// What is under the cursor: the step, then each line's value. A comparison's runs are sorted by their values.
/// Empty without a cursor.
[[nodiscard]] QList<ReadOut::Row> readOutRows(const QList<ChartLine>& lines, const PlotViewState& viewState);

} // namespace tw
