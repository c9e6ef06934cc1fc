#pragma once

#include "model/series.h"

#include <QList>
#include <QPointF>

namespace tw {

/// One series against another, reduced for drawing.
struct XyPoints {
    QList<QPointF> points; ///< In the order of their steps. All are finite.
    QList<qint64> indexes; ///< Of each point in the two series.
    bool hasNonFinite = false;

    /// True if X only rises or only falls, so that a line through the points can be read.
    [[nodiscard]] bool isMonotonic() const;
};

/// Takes the points from `begin` up to `end` of two series that have the same steps. Of more than `most`, it takes an
/// even sample, and the lowest and highest X and Y of each of several stretches. The cost depends on `most` alone.
[[nodiscard]] XyPoints xyPointsOf(const Series& x, const Series& y, qint64 begin, qint64 end, qint64 most);

} // namespace tw
