#pragma once

#include "analysis/plots/xy_points.h"
#include "plots/cursor_values_box.h"

#include <QPixmap>
#include <QPointer>

namespace tw {

/// Shows lines whose X is a tag. The zoom and the cursor of the other charts choose its steps, and pointing at one of
/// its points moves their cursor to that step.
class XyChart : public QWidget {
    Q_OBJECT
public:
    XyChart(PlotViewState* viewState, QWidget* parent);
    ~XyChart() override { delete m_readOut; }
    Q_DISABLE_COPY_MOVE(XyChart)

    void setLines(const QList<ChartLine>& lines);

    [[nodiscard]] const QList<ChartLine>& lines() const { return m_lines; }
    /// As it was last painted.
    [[nodiscard]] const ChartPicture& picture() const { return m_picture; }

signals:
    void stepChosen(qint64 step);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { invalidate(); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void hideEvent(QHideEvent* /*event*/) override { forgetPoint(); }
    void focusOutEvent(QFocusEvent* /*event*/) override { forgetPoint(); }

private:
    struct Place {
        qsizetype line = 0;
        qint64 index = 0;
    };

    void invalidate();
    void drawLines();
    void pointAt(Place place);
    void forgetPoint();
    [[nodiscard]] QPointF valuesAt(Place place) const;

    PlotViewState* m_viewState;
    QList<ChartLine> m_lines;
    QList<XyPoints> m_shown;
    ChartPicture m_picture;
    QPixmap m_drawn; ///< All but the cursor. Null when it must be drawn again.
    std::optional<qint64> m_pointedStep;
    QPointer<CursorValuesBox> m_readOut; ///< The window owns it.
};

} // namespace tw
