#pragma once

#include "compare/parallel_axes.h"

#include <QWidget>

namespace tw {

/// Parallel coordinates: a line for each run, through its settings to its result. Dragging along an axis, clicking a
/// value or pressing the arrow keys asks for a filter.
class ParallelChart final : public QWidget {
    Q_OBJECT
public:
    ParallelChart();

    /// Takes null, or a sweep that relates its results to settings.
    void setSweep(const SweepPtr& sweep);
    [[nodiscard]] const ParallelAxes& axes() const { return m_axes; }

signals:
    void filterChanged(const tw::SweepFilter& filter);
    /// ParallelAxes::omittedCount() may have changed.
    void laidOut();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { setSweep(SweepPtr(m_axes.sweep())); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Keeps only the value that was clicked, unless it is the only one kept. A click elsewhere clears the axis.
    void clickAt(double y);
    /// Moves the filter of the current axis to the next value above (-1) or below (1), or widens it to that value.
    void stepFilter(int direction, bool widens);
    [[nodiscard]] QString toolTipAt(const QPointF& pixel) const;

    ParallelAxes m_axes;
    qsizetype m_axis = 0;              ///< The one that the drag or the keys act on.
    std::optional<double> m_pressedAt; ///< The height at which the button went down.
    std::optional<Range> m_dragged;
};

} // namespace tw
