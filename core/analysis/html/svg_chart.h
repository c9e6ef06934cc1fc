#pragma once

#include "analysis/html/html.h"
#include "model/curve.h"
#include "model/range.h"

namespace tw {

/// One line of a chart in an HTML file.
struct SvgLine {
    QString label;
    int colour = 0;
    Curve curve = {};
    Series across = {}; ///< If not empty, the X of each point. Otherwise X is the step.
    Series lowest = {}; ///< If not empty, a band reaches from it to `highest`.
    Series highest = {};
    bool isSmoothed = false;
    bool showsPoints = false;
    bool isThin = false;
    bool hasDiverged = false;
};

/// The classes that give an element a line's colour.
[[nodiscard]] QString colourClasses(int colour);
/// The values that the Y axis must cover. Lines that diverged count only if there are no others.
[[nodiscard]] Extent valueExtentOf(const QList<SvgLine>& lines);
/// Each line is reduced to the lowest and highest value of each column, so the size does not depend on its length.
[[nodiscard]] Html svgChartOf(const QString& title, const QList<SvgLine>& lines, const Extent& values);

} // namespace tw
