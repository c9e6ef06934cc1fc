#include "plots/grid_layout.h"

#include <algorithm>

namespace tw {
namespace {

constexpr int kGridColumnGap = 20;
constexpr int kLeastGridRow = GridLayout::kLeastChartHeight + GridLayout::kRowGap;

} // namespace

int GridLayout::mostColumns() const {
    const auto fitting = [this](int least) { return (m_size.width() + kGridColumnGap) / (least + kGridColumnGap); };
    return std::max({std::clamp(fitting(220), 1, 3), std::min(fitting(255), 4), std::min(fitting(370), 6)});
}

int GridLayout::mostChartRows() const {
    constexpr int kRoomyRow = 210; // More than two rows are shown only if they can be this tall.
    return std::clamp(m_size.height() / kLeastGridRow, 1, std::max(2, m_size.height() / kRoomyRow));
}

GridLayout GridLayout::ofKeyCharts(QSize size, qsizetype count) {
    GridLayout layout(size);
    if (count == 0)
        return layout;
    const auto plots = int(count);
    int columns = layout.mostColumns();
    const int rows = std::max((plots + columns - 1) / columns, plots > 2 ? std::min(2, layout.mostChartRows()) : 1);
    const bool areAllInView = rows <= layout.mostChartRows();
    if (areAllInView)
        columns = (plots + rows - 1) / rows;
    // In a grid that scrolls, a wider first chart pushes others out of view, so it gets one more cell at most.
    const int widening = std::min(rows * columns - plots, areAllInView ? columns - 1 : columns > 3 ? 1 : 0);
    for (int first = 0; first < plots;) {
        const int extra = first == 0 ? widening : 0;
        const int inRow = std::min(columns - extra, plots - first);
        GridRow row{
            .first = std::exchange(first, first + inRow), .spans = QList<int>(inRow, 1), .cells = inRow + extra};
        row.spans.first() += extra;
        layout.m_rows += row;
    }
    return layout;
}

GridLayout GridLayout::ofGroups(QSize size, const QList<qsizetype>& counts, int headingHeight, int parts) {
    GridLayout layout(size);
    layout.m_headingHeight = headingHeight;
    layout.m_tallestRow = 320;
    const auto fitting = [&](int least) {
        return std::max(1, (size.width() + kGridColumnGap) / (least + kGridColumnGap));
    };
    const int columns =
        parts == 0 ? layout.mostColumns() : std::min(fitting(130), parts * std::max(1, fitting(280) / parts));
    for (qsizetype group = 0; group < counts.size(); ++group) {
        for (qsizetype first = 0; first == 0 || first < counts[group]; first += columns)
            layout.m_rows += GridRow{group, first == 0 && headingHeight > 0, first,
                                     QList<int>(std::min<qsizetype>(columns, counts[group] - first), 1), columns};
    }
    return layout;
}

GridLayout GridLayout::ofOne(QSize size, qsizetype group, qsizetype plot) {
    GridLayout layout(size);
    layout.m_tallestRow = size.height();
    layout.m_rows = {{.group = group, .first = plot, .spans = {1}}};
    return layout;
}

int GridLayout::rowsInView(int from, int direction) const {
    int count = 0;
    int chartRows = 0;
    int headings = 0;
    for (int index = from; index >= 0 && index < m_rows.size(); index += direction) {
        chartRows += m_rows[index].spans.isEmpty() ? 0 : 1;
        headings += m_rows[index].hasHeading ? m_headingHeight : 0;
        if (count > 0 && (chartRows > mostChartRows() || headings + chartRows * kLeastGridRow > m_size.height()))
            break;
        ++count;
    }
    return count;
}

QList<GridLayout::Place> GridLayout::placesFrom(int top, int width) const {
    const QList<GridRow> shown = m_rows.mid(top, rowsInView(top));
    const auto headings = int(std::ranges::count(shown, true, &GridRow::hasHeading));
    const auto chartRows = int(std::ranges::count_if(shown, [](const GridRow& row) { return !row.spans.isEmpty(); }));
    const int rowHeight =
        std::min(m_tallestRow, (m_size.height() - headings * m_headingHeight) / std::max(1, chartRows));
    QList<Place> places;
    for (int y = 0; const GridRow& row : shown) {
        if (row.hasHeading)
            places += Place{row.group, -1, {0, std::exchange(y, y + m_headingHeight), width, m_headingHeight - 2}};
        const auto edge = [&](int cell) { return cell * (width + kGridColumnGap) / row.cells; };
        int cell = 0;
        for (qsizetype plot = row.first; const int span : row.spans) {
            places += Place{row.group,
                            plot++,
                            {edge(cell), y, edge(cell + span) - edge(cell) - kGridColumnGap, rowHeight - kRowGap}};
            cell += span;
        }
        y += row.spans.isEmpty() ? 0 : rowHeight;
    }
    return places;
}

} // namespace tw
