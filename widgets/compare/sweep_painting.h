#pragma once

#include "analysis/compare/sweep.h"
#include "analysis/plots/axis.h"

#include <QPainter>

// What the views of a sweep's results have in common.
namespace tw {

/// The mark of the winner.
void paintStar(QPainter& painter, const QRectF& box, const QColor& colour);
/// The mark of a run that diverged.
void paintCross(QPainter& painter, const QPointF& centre);

/// For each of the setting's values, its place on an axis, from 0 to 1. Numbers are placed to scale, which is
/// logarithmic if they span a wide range. A few values that would then crowd are spaced evenly, as texts are.
[[nodiscard]] QList<double> placesOfValues(const SweepSetting& setting);
/// A value's text, shortened for an axis.
[[nodiscard]] QString axisLabelOf(const SweepSetting& setting, qsizetype value);
/// An axis over the best values of all the runs, or only of those that are drawn.
[[nodiscard]] Axis resultAxisOf(const Sweep& sweep, int maxTicks, bool coversAll);
/// The run's name and its best value with the step, as a tooltip.
[[nodiscard]] QString runToolTip(const Sweep& sweep, qsizetype member);

} // namespace tw
