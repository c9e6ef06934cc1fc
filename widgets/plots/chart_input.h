#pragma once

#include "plots/chart_view.h"

#include <QTimer>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace tw {

/// What the mouse and the keys do on a chart: point, zoom, pan, and choose a point. docs/guide.md lists the gestures.
class ChartInput : public QObject {
    Q_OBJECT
public:
    ChartInput(ChartView* chart, PlotViewState* viewState);

    /// If not, the wheel scrolls the page, and zooms only with Ctrl.
    void setWheelZooms(bool zooms) { m_wheelZooms = zooms; }
    /// Around the cursor, or else the middle. Below 1 is closer.
    void zoomBy(double factor);
    /// The point under the cursor, or else the last one.
    void choosePoint();

signals:
    void stepChosen(qint64 step);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag : quint8 { None, Undecided, Box, Pan };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    bool turnWheel(const QWheelEvent& event);
    bool pressKey(const QKeyEvent& event);
    void pointAt(const QPointF& pixel);
    void panBy(double share);
    /// Moves the cursor along the longest line, and the zoom with it.
    void walk(qint64 points);
    /// A flat box takes the whole height.
    [[nodiscard]] QRectF boxTo(const QPointF& pixel) const;
    [[nodiscard]] std::optional<qint64> stepAtCursor() const;

    ChartView* m_chart;
    PlotViewState* m_viewState;
    bool m_wheelZooms = true;
    Drag m_drag = Drag::None;
    QPointF m_dragStart;
    qint64 m_clickedStep = 0;
    QTimer m_clickDelay; ///< A click on a zoomed chart may be the first half of a reset.
};

} // namespace tw
