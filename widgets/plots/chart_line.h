#pragma once

#include "analysis/plots/smoothing.h"
#include "analysis/plots/x_mapping.h"
#include "model/range.h"

#include <QColor>

#include <atomic>
#include <map>
#include <span>

namespace tw {

/// The eye cannot follow more lines than this. A chart with more draws them thinner, and leaves details out.
constexpr qsizetype kMostDistinctLines = 12;

/// One curve as it is to be drawn.
struct ChartLine {
    /// The spread around a line. Both series have the same steps.
    struct Band {
        Series lowest;
        Series highest;
    };

    /// How `smoothed` is to be made. smoothLines() does it, on a worker if that is much work.
    struct Smoothing {
        QString key;                  ///< Tells the chart's lines apart, so that an update costs only what is new.
        std::optional<double> weight; ///< Of the moving average. If unset, the trend is used.
        double trendWidth = 1;
    };

    QString label;
    QColor colour;
    Curve curve;
    std::optional<Series> smoothed; ///< If set, curve.line is drawn pale beneath it.
    bool showsPoints =
        false; ///< Draw rings while they are few enough to tell apart. When zoomed, other lines get dots.
    XMapping xMapping = {};
    bool isMember = false; ///< The line is one run of a comparison, and its label is that run's name.
    bool isDimmed = false;
    QList<Point> restarts = {}; ///< Those of the whole run, so that every chart marks them in the same place.
    bool isShare = false;       ///< Its values are shown as percentages.
    bool startsAtZero = false;  ///< It is an amount in use, which a linear axis shows from zero up.
    std::optional<Band> band = {};
    bool isDashed = false;
    std::optional<double> width = {}; ///< In pixels. If unset, it depends on how crowded the chart is.
    QString endLabel = {};            ///< If not empty, it follows a cross where the line ends or leaves the chart.
    bool widensYAxis = true;          ///< If false, the Y axis covers the line only if it has no other to cover.
    Series across = {};               ///< If not empty, the X of each point. See xy_picture.h.
    std::optional<Smoothing> smoothing = {};
    std::optional<Band> smoothedBand = {}; ///< If set, it is drawn in the place of `band`.

    /// The points at the position nearest to `x`. There are several if a step repeats. The line must not be empty.
    [[nodiscard]] IndexSpan pointsNear(double x) const;
    /// The last of pointsNear().
    [[nodiscard]] Point pointNear(double x) const { return curve.line.at(pointsNear(x).end - 1); }
};

/// Widens the range to cover all that would be drawn of the curve.
void cover(std::optional<Range>& range, const Curve& curve, const XMapping& xMapping);

/// The abandoned ends of the curve that a chart draws.
[[nodiscard]] std::span<const Series> shownTails(const Curve& curve);

/// Whether a few lines stand out because the others are dimmed.
[[nodiscard]] bool hasHighlightedLine(const QList<ChartLine>& lines);

using Smoothers = std::map<QString, Smoother>;

/// Gives `smoothed` to each line that asks for it. `smoothers` caches the work for the next call. Once `isCancelled` is
/// set, the remaining lines are skipped.
void smoothLines(QList<ChartLine>& lines, Smoothers& smoothers, const std::atomic<bool>& isCancelled = false);

} // namespace tw
