#pragma once

#include "plots/chart_picture.h"

#include <QImage>
#include <QPainter>

// A chart with many lines keeps them in a transparent image, which is cheap to paint again.
namespace tw {

/// Paints the bands, lines and dots into an image of the chart's size, and removes them from the picture. Those of a
/// highlighted line stay. Any thread may call it.
[[nodiscard]] QImage takeLineLayer(ChartPicture& picture, const ChartGeometry& geometry);

/// Paints a layer that was drawn for the frame `drawn`, stretched to `shown` if that has another X range or area.
void paintLineLayer(QPainter& painter, const QImage& layer, const ChartFrame& drawn, const ChartFrame& shown);

/// The picture stretched in the same way. It stands in until the exact one is drawn.
[[nodiscard]] ChartPicture stretchedTo(const ChartFrame& shown, ChartPicture picture);

} // namespace tw
