#pragma once

#include "model/media_content.h"
#include "theme/controls.h"

#include <QAbstractScrollArea>
#include <QImage>

namespace tw {

struct CaptionedImage {
    QImage image;
    QString caption;
};

/// Decodes the images of an item, which takes a while. One that cannot be decoded adds a problem instead.
[[nodiscard]] QList<CaptionedImage> decodeImages(MediaContent& content, const MediaItem& item);

/// The images of one step in a grid, each with its caption. They fit the view until the user zooms in.
class ImageGallery final : public Translated<QAbstractScrollArea> {
    Q_OBJECT

public:
    ImageGallery();

    /// Keeps the zoom and the scroll position, so that a detail can be watched over the steps.
    void setImages(const QList<CaptionedImage>& images);
    [[nodiscard]] const QList<CaptionedImage>& images() const { return m_images; }
    void zoomIn() { zoomBy(kZoomStep, viewport()->rect().center()); }
    void zoomOut() { zoomBy(1 / kZoomStep, viewport()->rect().center()); }
    void fit() { zoomBy(0, {}); }
    [[nodiscard]] bool isZoomed() const { return m_zoom > 1; }
    /// The size on the screen of one pixel of an image.
    [[nodiscard]] double scale() const { return m_fittingScale * m_zoom; }

signals:
    void scaleChanged();

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    static constexpr double kZoomStep = 1.5;

    void zoomBy(double factor, const QPointF& pivot);
    void arrange();
    [[nodiscard]] int captionHeight() const;
    [[nodiscard]] QSizeF cellSize() const;
    /// Of an image with its caption, in the viewport.
    [[nodiscard]] QRectF cellAt(qsizetype index) const;

    QList<CaptionedImage> m_images;
    QList<QImage> m_reduced; ///< The images at the size at which they were last drawn, if that is smaller.
    QSize m_largest{1, 1};
    int m_columns = 1;
    double m_fittingScale = 1;
    double m_zoom = 1;
    QPoint m_dragStart;
};

} // namespace tw
