#pragma once

#include "plots/chart_picture.h"

#include <QPainter>

// Paints the parts of a chart. `area` is the plot area, and positions are in pixels.
namespace tw {

/// The grid and the labels of both axes.
void paintAxes(QPainter& painter, const QRectF& area, const Axis& across, const Axis& values);
/// The axes, the restarts, the landmarks and the bands.
void paintBehindLines(QPainter& painter, const ChartPicture& picture);
void paintBands(QPainter& painter, const ChartPicture& picture);
/// One line, cut off at the area's edges.
void paintStroke(QPainter& painter, const QRectF& area, const ChartPicture::Stroke& stroke);
/// The part of paintOverLines() that needs neither a font nor the theme.
void paintPointMarks(QPainter& painter, const ChartPicture& picture);
/// The dots, the labels at the ends of lines, and the marks for values that are off the chart or not finite.
void paintOverLines(QPainter& painter, const ChartPicture& picture);
[[nodiscard]] QPen penOf(const ChartPicture::Stroke& stroke);
void paintVerticalLine(QPainter& painter, const QRectF& area, double x, const QPen& pen);
void paintDot(QPainter& painter, const QPointF& centre, const QColor& colour, double radius);
void paintRing(QPainter& painter, const QPointF& centre, const QColor& colour);
/// The mark of a checkpoint.
void paintDiamond(QPainter& painter, const QPointF& centre, const QColor& colour);
void paintBox(QPainter& painter, const QRectF& box);

} // namespace tw
