#pragma once

#include "plots/chart_view.h"

#include <QTimer>

namespace tw {

/// A chart that takes the mouse and the keys: pointing, zooming, panning and choosing a point. docs/reference/charts.md
/// lists the gestures.
class InteractiveChart : public ChartView {
    Q_OBJECT
public:
    InteractiveChart(PlotViewState* viewState, QWidget* parent);

    /// If false, the wheel scrolls the page, and zooms only with Ctrl.
    void setWheelZooms(bool zooms) { m_wheelZooms = zooms; }
    /// Zooms around the cursor, or around the middle if there is no cursor. A factor below 1 zooms in.
    void zoomBy(double factor);
    /// Emits stepChosen() for the point under the cursor, or else for the last point.
    void choosePoint();

signals:
    void stepChosen(qint64 step);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    enum class Drag : quint8 { None, Undecided, Box, Pan };

    void pointAt(const QPointF& pixel);
    void panBy(double share);
    /// Moves the cursor by this many points along the longest line, and pans to keep it in view.
    void walk(qint64 points);
    /// The zoom box from the drag's start to `pixel`. A nearly flat box is extended to the full height.
    [[nodiscard]] QRectF boxTo(const QPointF& pixel) const;
    [[nodiscard]] std::optional<qint64> stepAtCursor() const;

    bool m_wheelZooms = true;
    Drag m_drag = Drag::None;
    QPointF m_dragStart;
    qint64 m_clickedStep = 0;
    QTimer m_clickDelay; ///< A click on a zoomed chart may be the first half of a double-click.
};

} // namespace tw
