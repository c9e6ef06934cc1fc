#include "plots/line_layer.h"

#include "analysis/plots/line_raster.h"
#include "plots/chart_painting.h"

#include <QTransform>

namespace tw {
namespace {

/// Removes and returns the items that are not highlighted.
template <typename Item>
QList<Item> takeUnhighlighted(QList<Item>& items) {
    const auto first =
        std::stable_partition(items.begin(), items.end(), [](const Item& item) { return item.isHighlighted; });
    const qsizetype kept = first - items.begin();
    QList<Item> taken = items.mid(kept);
    items.resize(kept);
    return taken;
}

void paintLayerStrokes(QImage& layer, const ChartPicture& picture, double ratio) {
    const QRectF& area = picture.frame.area;
    const QRect clip = QRectF(area.topLeft() * ratio, area.size() * ratio).toAlignedRect() & layer.rect();
    if (clip.isEmpty())
        return;
    LineRaster raster({reinterpret_cast<quint32*>(layer.bits()), size_t(layer.sizeInBytes()) / sizeof(quint32)},
                      layer.width(), clip);
    QPainter painter(&layer);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
    std::vector<QPointF> path;
    for (auto stroke = picture.strokes.rbegin(); stroke != picture.strokes.rend(); ++stroke) {
        if (stroke->isDashed) {
            paintStroke(painter, area, *stroke);
            continue;
        }
        path.clear();
        for (const QPointF& share : stroke->shares)
            path.push_back(picture.frame.pixelOfShare(share) * ratio);
        raster.drawBeneath(path, stroke->width * ratio, qPremultiply(stroke->colour.rgba()));
    }
    paintBands(painter, picture);
}

/// From the pixels of one frame to those of another with the same Y axis.
QTransform stretchBetween(const ChartFrame& drawn, const ChartFrame& shown) {
    const double left = shown.pixelOfShare({shown.x.fraction(drawn.x.low), 0}).x();
    const double right = shown.pixelOfShare({shown.x.fraction(drawn.x.high), 0}).x();
    return QTransform::fromTranslate(left, shown.area.top())
        .scale((right - left) / qMax(1.0, drawn.area.width()), shown.area.height() / qMax(1.0, drawn.area.height()))
        .translate(-drawn.area.left(), -drawn.area.top());
}

} // namespace

QImage takeLineLayer(ChartPicture& picture, const ChartGeometry& geometry) {
    QImage layer((QSizeF(geometry.size) * geometry.pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
    if (layer.isNull())
        return layer;
    layer.setDevicePixelRatio(geometry.pixelRatio);
    layer.fill(Qt::transparent);
    ChartPicture taken{.frame = picture.frame,
                       .page = picture.page,
                       .bands = std::exchange(picture.bands, {}),
                       .strokes = takeUnhighlighted(picture.strokes),
                       .dots = takeUnhighlighted(picture.dots),
                       .rings = takeUnhighlighted(picture.rings),
                       .offChart = takeUnhighlighted(picture.offChart)};
    paintLayerStrokes(layer, taken, geometry.pixelRatio);
    QPainter painter(&layer);
    painter.setRenderHint(QPainter::Antialiasing);
    paintPointMarks(painter, taken);
    painter.end();
    return layer;
}

void paintLineLayer(QPainter& painter, const QImage& layer, const ChartFrame& drawn, const ChartFrame& shown) {
    if (layer.isNull())
        return;
    if (drawn.area == shown.area && drawn.x.range() == shown.x.range()) {
        painter.drawImage(QPointF(), layer);
        return;
    }
    const QTransform stretch = stretchBetween(drawn, shown);
    const QRectF target = stretch.mapRect(drawn.area) & shown.area;
    const QRectF source = stretch.inverted().mapRect(target);
    const double ratio = layer.devicePixelRatio();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false); // With it, Qt takes a much slower way.
    if (!target.isEmpty())
        painter.drawImage(target, layer, QRectF(source.topLeft() * ratio, source.size() * ratio));
    painter.restore();
}

ChartPicture stretchedTo(const ChartFrame& shown, ChartPicture picture) {
    const ChartFrame drawn = std::exchange(picture.frame, shown);
    const QTransform stretch = stretchBetween(drawn, shown);
    // Each moves its argument, and is true if that has left the chart.
    const auto movesOut = [&](double& x) {
        x = stretch.map(QPointF(x, 0)).x();
        return !(x >= shown.area.left() && x <= shown.area.right());
    };
    const auto markMovesOut = [&](auto& mark) {
        mark.pixel.setY(stretch.map(mark.pixel).y());
        return movesOut(mark.pixel.rx());
    };
    const auto moveAll = [](auto& items, auto leaves) {
        for (auto item : std::exchange(items, {})) {
            if (!leaves(item))
                items += item;
        }
    };
    picture.bands.clear();
    for (QList<ChartPicture::Mark>* marks : {&picture.dots, &picture.rings, &picture.offChart})
        moveAll(*marks, markMovesOut);
    moveAll(picture.endLabels, markMovesOut);
    moveAll(picture.restarts, movesOut);
    moveAll(picture.landmarks, [&](auto& landmark) { return movesOut(landmark.first); });
    moveAll(picture.nonFinite, [&](QPointF& mark) { return movesOut(mark.rx()); });
    for (ChartPicture::Stroke& stroke : picture.strokes) {
        moveAll(stroke.shares, [&](QPointF& share) {
            share.setX(shown.x.fraction(drawn.x.valueAt(share.x())));
            return !Range{-1, 2}.holds(share.x());
        });
    }
    return picture;
}

} // namespace tw
