#pragma once

#include "plots/chart_frame.h"

#include <QPolygonF>

namespace tw {

/// Everything that a chart draws for its lines. Its size depends on the chart's width, not on the number of points.
struct ChartPicture {
    struct Stroke {
        QList<QPointF> shares; ///< Fractions of the area's width and height. A NaN breaks the line.
        QColor colour;
        double width = 1;
        bool isDashed = false;
        bool isHighlighted = false;
    };
    struct Fill {
        QPolygonF outline; ///< In pixels, and inside the area.
        QColor colour;
    };
    struct Label {
        QPointF pixel;
        QString text;
    };
    struct Mark {
        QPointF pixel;
        QColor colour;
        bool isHighlighted = false;
    };

    ChartFrame frame;
    QColor page = {}; ///< The colour behind the chart.
    QList<Fill> bands = {};
    QList<Stroke> strokes = {};
    QList<Label> endLabels = {};
    QList<Mark> dots = {};
    QList<Mark> rings = {};        ///< The points of evaluations.
    QList<Mark> offChart = {};     ///< On the top or the bottom edge, where values lie beyond it.
    QList<QPointF> nonFinite = {}; ///< X in pixels, rising; y is the NaN or infinity.
    bool isBlank = false;          ///< There are no points in the zoomed range.
    QList<double> restarts = {};   ///< In pixels.
    QList<std::pair<double, StepMarker::Kind>> landmarks = {};
};

/// The lines must have been through smoothLines(). Any thread may call it.
[[nodiscard]] ChartPicture pictureOf(const QList<ChartLine>& lines, const ViewSnapshot& view,
                                     const ChartGeometry& geometry);
/// Smooths the lines too, and keeps nothing for a next time.
[[nodiscard]] ChartPicture pictureOf(QList<ChartLine> lines, const PlotViewState& viewState,
                                     const ChartGeometry& geometry);

} // namespace tw
