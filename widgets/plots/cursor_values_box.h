#pragma once

#include "plots/chart_picture.h"

#include <QWidget>

namespace tw {

/// The box of values beside a chart's cursor. It floats over the window, so that it need not hide a small chart.
class CursorValuesBox : public QWidget {
    Q_OBJECT
public:
    struct Row {
        QString label;
        QString value = {};
        QColor colour = {}; ///< If valid, a swatch of this colour precedes the label.
    };

    explicit CursorValuesBox(QWidget* window);

    /// Shows the box beside the cursor if the chart has room, and otherwise below the chart. The first row is its
    /// heading.
    void showFor(const QWidget* chart, const QPoint& pointer, const QList<Row>& rows);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<Row> m_rows;
    int m_rowsAColumn = 1;
    int m_columnWidth = 0;
};

/// What is under the cursor: the step, then each line's value. A comparison's runs are sorted by their values.
/// Empty without a cursor. `leftOut` is how many more lines the chart has.
[[nodiscard]] QList<CursorValuesBox::Row> readOutRows(const QList<ChartLine>& lines, const PlotViewState& viewState,
                                                      qsizetype leftOut = 0);

/// All the lines if they are few. Otherwise the highlighted ones, and those that pass nearest to the pointer.
[[nodiscard]] QList<ChartLine> linesToReadOut(const QList<ChartLine>& lines, const ChartFrame& frame, double cursor,
                                              const std::optional<QPointF>& pointer);

} // namespace tw
