#pragma once

#include <QList>
#include <QRect>

// Where charts go in a grid that shows whole rows only. Sizes are in pixels.
namespace tw {

/// One stop of the scroll bar: a row of charts, the heading of a collapsed group, or a heading with its first row.
struct GridRow {
    qsizetype group = 0;
    bool hasHeading = false;
    qsizetype first = 0;   ///< The index of the row's first plot in its group.
    QList<int> spans = {}; ///< How many cells each of its plots takes.
    int cells = 1;         ///< Into how many equal cells the row's width is divided.
};

class GridLayout {
public:
    static constexpr int kLeastChartHeight = 160;
    static constexpr int kRowGap = 8;

    GridLayout() = default;
    /// One page of related charts. They are widened so that no cell stays empty.
    [[nodiscard]] static GridLayout ofKeyCharts(QSize size, qsizetype count);
    /// Groups of equal charts, with that many plots each. A collapsed group has 0. There are no headings if
    /// `headingHeight` is 0. If each plot is split into `parts` charts, those share a row where they fit.
    [[nodiscard]] static GridLayout ofGroups(QSize size, const QList<qsizetype>& counts, int headingHeight,
                                             int parts = 0);
    /// One plot that fills the grid.
    [[nodiscard]] static GridLayout ofOne(QSize size, qsizetype group, qsizetype plot);

    [[nodiscard]] const QList<GridRow>& rows() const { return m_rows; }
    /// How many rows fit in view, from that one downwards (1) or upwards (-1).
    [[nodiscard]] int rowsInView(int from, int direction = 1) const;
    /// The first row in view when the last one is in view.
    [[nodiscard]] int lastTop() const { return int(m_rows.size()) - rowsInView(int(m_rows.size()) - 1, -1); }

    struct Place {
        qsizetype group = 0;
        qsizetype plot = -1; ///< -1 for the group's heading.
        QRect box;
    };
    /// The headings and charts in view, in order. `width` leaves out the scroll bar.
    [[nodiscard]] QList<Place> placesFrom(int top, int width) const;

private:
    explicit GridLayout(QSize size) : m_size(size) {}
    [[nodiscard]] int mostColumns() const;
    [[nodiscard]] int mostChartRows() const;

    QSize m_size;
    int m_headingHeight = 0;
    int m_tallestRow = 440;
    QList<GridRow> m_rows;
};

} // namespace tw
