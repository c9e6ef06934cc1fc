#pragma once

#include "plots/cursor_values_box.h"

#include <QGraphicsView>
#include <QPointer>

class QChart;
class QXYSeries;

namespace tw {

/// Draws lines with the shared zoom and style. This is the only class that uses Qt Charts, which gets just a few points
/// per pixel column. InteractiveChart handles the mouse and the keys.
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

    [[nodiscard]] const QList<ChartLine>& lines() const { return m_lines; }
    [[nodiscard]] const ChartPicture& picture() const { return m_picture; }
    [[nodiscard]] const ChartFrame& frame() const { return m_picture.frame; }

protected:
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

    PlotViewState* m_viewState;

private:
    void rebuild();
    void showCursor();

    QChart* m_chart;
    QList<QXYSeries*> m_strokes;
    QList<ChartLine> m_lines;
    ChartGeometry m_setting;
    bool m_wasLogY = false;
    ChartPicture m_picture;
    QRectF m_box;
    std::optional<QPointF> m_pointer;
    QPointer<CursorValuesBox> m_readOut; ///< The window owns it.
};

} // namespace tw
