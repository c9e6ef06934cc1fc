#pragma once

#include "metrics/axis.h"
#include "metrics/curve.h"

#include <QGraphicsView>

#include <optional>

class QChart;
class QXYSeries;

namespace tw {

/// One curve as it is to be drawn.
struct ChartLine {
    QString label;
    QColor colour;
    Curve curve;
    std::optional<Series> smoothed; ///< Index for index with curve.line, which is then drawn pale beneath it.
    bool showsPoints = false;       ///< While they are few enough to tell apart.
};

struct StepRange {
    qint64 first = 0;
    qint64 last = 0;

    /// Widens the range to cover all that would be drawn of the curve.
    static void cover(std::optional<StepRange>& range, const Curve& curve);
};

/// Draws lines against steps. This is the only place that knows Qt Charts, and it gives it a few points a pixel column.
class ChartView : public QGraphicsView {
    Q_OBJECT
public:
    explicit ChartView(QWidget* parent = nullptr);

    void setLines(const QList<ChartLine>& lines, const std::optional<StepRange>& sharedSteps);
    /// The line that marks where the pointer is, in this chart or another.
    void setCursorStep(std::optional<double> step);
    /// What is shown under the pointer: the step, then each line's value. Empty without a cursor.
    [[nodiscard]] QStringList readOut() const;

signals:
    void pointerMoved(std::optional<double> step);

protected:
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    void rebuild();
    void layOutAxes();
    void addStroke(const QList<QPointF>& path, const QColor& colour, double width);
    [[nodiscard]] QPointF toPixel(double step, double value) const;

    QChart* m_chart;
    QList<QXYSeries*> m_strokes;
    qsizetype m_usedStrokes = 0;
    QList<ChartLine> m_lines;
    std::optional<StepRange> m_sharedSteps;
    Axis m_steps;
    Axis m_values;
    QRectF m_area;
    QList<std::pair<QPointF, QColor>> m_dots;
    QList<QPointF> m_nonFinite;
    QList<double> m_restarts;
    std::optional<double> m_cursor;
    std::optional<QPointF> m_pointer;
};

} // namespace tw
