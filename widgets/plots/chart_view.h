#pragma once

#include "plots/chart_drawer.h"
#include "plots/cursor_values_box.h"

#include <QDeadlineTimer>
#include <QGraphicsView>
#include <QPointer>
#include <QTimer>

class QChart;
class QXYSeries;

namespace tw {

/// Draws lines with the shared zoom and style. This is the only class that uses Qt Charts, which gets just a few points
/// per pixel column. Many lines are drawn into an image on a worker instead, and the last image is stretched until the
/// next one is ready. InteractiveChart handles the mouse and the keys.
class ChartView : public QGraphicsView {
    Q_OBJECT
public:
    ChartView(PlotViewState* viewState, QWidget* parent);
    ~ChartView() override { delete m_readOut; }
    Q_DISABLE_COPY_MOVE(ChartView)

    void setLines(const QList<ChartLine>& lines, const std::optional<Range>& shared);
    /// Gives the charts one Y range, which follows the zoom and the style. Call it again after any of them gets new
    /// lines. A list of one chart gives that chart its own range back.
    static void shareYAxis(const QList<ChartView*>& charts);
    /// From the next setLines() on.
    void setMarksCheckpoints(bool marks) { m_setting.marksCheckpoints = marks; }
    /// Overrides the Y range until the zoom is reset or the axis changes.
    void setValueRange(const Range& values);
    /// The box that is being dragged, or a null one.
    void setBox(const QRectF& box);
    /// Where the user points, or nothing to hide the read-out.
    void setPointer(const std::optional<QPointF>& pointer);

    /// False while a worker's picture is still to be shown.
    [[nodiscard]] bool isExact() const { return m_drawer.isIdle() && !m_repaint.isActive(); }
    /// Whether that holds for every chart in the window.
    [[nodiscard]] static bool areAllExact(const QWidget* window);
    /// Makes the picture exact at once, without waiting for a worker.
    void finish();

    [[nodiscard]] const QList<ChartLine>& lines() const { return m_lines; }
    [[nodiscard]] const ChartPicture& picture() const { return m_picture; }
    [[nodiscard]] const ChartFrame& frame() const { return m_picture.frame; }

signals:
    /// A worker's picture has other landmarks than the one before.
    void landmarksChanged();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

    PlotViewState* m_viewState;

private:
    [[nodiscard]] ChartRequest currentRequest();
    void rebuild();
    void takeFromWorker(const ChartDrawing& drawing);
    /// Sets m_picture to the last drawing, stretched if the zoom or the size has changed since.
    void fitDrawing();
    void makeChart();
    void showStrokes();
    void showCursor();

    ChartDrawer m_drawer;
    ChartDrawing m_drawing;
    int m_runsVersion = -1;
    QDeadlineTimer m_nextFrame{0}; ///< Until then, the screen could not show another picture.
    QTimer m_repaint;
    QTimer m_zooming; ///< While it runs, the long read-out of many lines is hidden, since it would cover the charts.
    QChart* m_chart = nullptr; ///< Made when it first has a line to draw.
    QList<QXYSeries*> m_strokes;
    bool m_areStrokesNew = false;
    QList<ChartLine> m_lines;
    ChartGeometry m_setting;
    bool m_wasLogY = false;
    ChartPicture m_picture;
    QList<ChartLine> m_linesAtCursor; ///< Those that get a dot.
    QRectF m_box;
    std::optional<QPointF> m_pointer;
    QPointer<CursorValuesBox> m_readOut; ///< The window owns it.
};

} // namespace tw
