#include "media/image_gallery.h"

#include "base/secrets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

constexpr int kImageGap = 12;
constexpr double kLargestImageScale = 256;
constexpr double kNarrowestCell = 96; ///< More images than fit at this width are scrolled to.

} // namespace

QList<CaptionedImage> decodeImages(MediaContent& content, const MediaItem& item) {
    QList<CaptionedImage> images;
    for (const LoggedImage& logged : std::exchange(content.images, {})) {
        if (const QImage image = QImage::fromData(logged.bytes, logged.format.constData()); image.isNull())
            content.problems += {Problem::NotImage, item.path, {}, item.step};
        else
            images += {image.convertToFormat(QImage::Format_ARGB32_Premultiplied), maskSecrets(logged.caption)};
    }
    return images;
}

ImageGallery::ImageGallery() {
    setFrameShape(QFrame::NoFrame);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    retranslate();
}

void ImageGallery::retranslate() { setAccessibleName(tr("Images")); }

void ImageGallery::setImages(const QList<CaptionedImage>& images) {
    m_images = images;
    m_reduced = QList<QImage>(images.size());
    m_largest = {1, 1};
    QStringList captions;
    for (const CaptionedImage& each : images) {
        m_largest = m_largest.expandedTo(each.image.size());
        captions += each.caption;
    }
    setAccessibleDescription(captions.join(u'\n').trimmed());
    arrange();
}

int ImageGallery::captionHeight() const {
    return std::ranges::all_of(m_images, &QString::isEmpty, &CaptionedImage::caption) ? 0 : fontMetrics().height() + 4;
}

QSizeF ImageGallery::cellSize() const {
    // A narrow image leaves its caption the whole width of a column.
    const double share = double(maximumViewportSize().width() + kImageGap) / m_columns - kImageGap;
    const double least = captionHeight() > 0 ? share : qMin(share, kNarrowestCell);
    return {qMax(least, std::floor(m_largest.width() * scale())),
            std::floor(m_largest.height() * scale()) + captionHeight()};
}

void ImageGallery::arrange() {
    const QSizeF room = QSizeF(maximumViewportSize()) + QSizeF(kImageGap, kImageGap);
    const auto count = int(qMax<qsizetype>(1, m_images.size()));
    const auto rowsOf = [&](int columns) { return (count + columns - 1) / columns; };
    const auto widthScale = [&](int columns) { return (room.width() / columns - kImageGap) / m_largest.width(); };
    const auto scaleWith = [&](int columns) {
        return qMin(widthScale(columns),
                    (room.height() / rowsOf(columns) - kImageGap - captionHeight()) / m_largest.height());
    };
    const int mostColumns = std::clamp(int((room.width() - kImageGap) / (kNarrowestCell + kImageGap)), 1, count);
    m_columns = 1;
    for (int columns = 2; columns <= mostColumns; ++columns)
        m_columns = scaleWith(columns) > scaleWith(m_columns) ? columns : m_columns;
    const double smallest = count > 1 ? kNarrowestCell / qMax(m_largest.width(), m_largest.height()) : 1e-4;
    m_fittingScale = qMin(qMax(scaleWith(m_columns), smallest), kLargestImageScale / 4);
    m_zoom = qMin(m_zoom, kLargestImageScale / m_fittingScale);

    const QSizeF cell = cellSize() + QSizeF(kImageGap, kImageGap);
    const auto setExtent = [](QScrollBar* bar, double whole, double page, int shown) {
        bar->setRange(0, whole <= page + 0.5 ? 0 : int(whole) - kImageGap - shown);
        bar->setPageStep(shown);
        bar->setSingleStep(24);
    };
    setExtent(horizontalScrollBar(), m_columns * cell.width(), room.width(), viewport()->width());
    setExtent(verticalScrollBar(), rowsOf(m_columns) * cell.height(), room.height(), viewport()->height());
    viewport()->setCursor(isZoomed() ? Qt::OpenHandCursor : Qt::ArrowCursor);
    viewport()->update();
    emit scaleChanged();
}

QRectF ImageGallery::cellAt(qsizetype index) const {
    const QSizeF cell = cellSize();
    const qsizetype row = index / m_columns;
    return {QPointF(double(index % m_columns) * (cell.width() + kImageGap) - horizontalScrollBar()->value(),
                    double(row) * (cell.height() + kImageGap) - verticalScrollBar()->value()),
            cell};
}

void ImageGallery::zoomBy(double factor, const QPointF& pivot) {
    const QPointF before = pivot + QPointF(horizontalScrollBar()->value(), verticalScrollBar()->value());
    const QSizeF gaps(kImageGap, kImageGap);
    const QSizeF cellBefore = cellSize() + gaps;
    m_zoom = m_zoom * factor < 1.01 ? 1 : m_zoom * factor;
    arrange();
    const QSizeF cell = cellSize() + gaps;
    horizontalScrollBar()->setValue(int(before.x() * cell.width() / cellBefore.width() - pivot.x()));
    verticalScrollBar()->setValue(int(before.y() * cell.height() / cellBefore.height() - pivot.y()));
}

void ImageGallery::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    for (qsizetype index = 0; index < m_images.size(); ++index) {
        const QRectF cell = cellAt(index);
        if (!cell.intersects(viewport()->rect()))
            continue;
        const auto& [image, caption] = m_images.at(index);
        const QSize size = QSize(int(image.width() * scale()), int(image.height() * scale())).expandedTo({1, 1});
        const QRect place(cell.topLeft().toPoint(), size);
        const QSize pixels = size * devicePixelRatioF();
        const bool isReduced = pixels.width() < image.width();
        if (isReduced && m_reduced[index].size() != pixels)
            m_reduced[index] = image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        // Much enlarged, an image shows its pixels as squares: each may be one value, as in a map of attention.
        painter.setRenderHint(QPainter::SmoothPixmapTransform, scale() < 2);
        if (image.hasAlphaChannel())
            painter.fillRect(place, Qt::white); // Figures with no background have black lines.
        painter.drawImage(place, isReduced ? m_reduced[index] : image);
        painter.setPen(Theme::current().hairline);
        painter.drawRect(place.adjusted(0, 0, -1, -1));
        painter.setPen(Theme::current().mutedText);
        painter.drawText(QRectF(cell.left(), place.bottom() + 5, cell.width(), fontMetrics().height()),
                         Qt::AlignVCenter,
                         fontMetrics().elidedText(caption.simplified(), Qt::ElideMiddle, int(cell.width())));
    }
}

void ImageGallery::resizeEvent(QResizeEvent* /*event*/) { arrange(); }

void ImageGallery::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomBy(std::pow(kZoomStep, event->angleDelta().y() / 120.0), event->position());
    else
        Translated::wheelEvent(event);
}

void ImageGallery::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal)
        zoomIn();
    else if (event->key() == Qt::Key_Minus)
        zoomOut();
    else if (event->key() == Qt::Key_0)
        fit();
    else
        Translated::keyPressEvent(event);
}

void ImageGallery::mousePressEvent(QMouseEvent* event) {
    m_dragStart = event->pos() + QPoint(horizontalScrollBar()->value(), verticalScrollBar()->value());
}

void ImageGallery::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::LeftButton)
        return;
    horizontalScrollBar()->setValue(m_dragStart.x() - event->pos().x());
    verticalScrollBar()->setValue(m_dragStart.y() - event->pos().y());
}

void ImageGallery::mouseDoubleClickEvent(QMouseEvent* event) {
    zoomBy(isZoomed() ? 0 : kZoomStep * kZoomStep, event->position());
    mousePressEvent(event);
}

bool ImageGallery::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return Translated::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    for (qsizetype index = 0; index < m_images.size(); ++index) {
        const auto& [image, caption] = m_images.at(index);
        if (cellAt(index).contains(help->pos()))
            text = plainToolTip(u"%1 × %2\n%3"_s.arg(image.width()).arg(image.height()).arg(caption).trimmed());
    }
    QToolTip::showText(help->globalPos(), text, viewport());
    return true;
}

} // namespace tw
