#pragma once

#include "compare/results_delegate.h"

#include <QTreeWidget>

namespace tw {

/// Shows a ResultsTable. New contents keep the current row, the expanded rows and the scroll position.
class ResultsTree final : public QTreeWidget {
    Q_OBJECT
public:
    ResultsTree();

    /// `columns` are the indices of those to show. If `keepsOrder`, rows that are there already do not move.
    void setTable(const SweepPtr& sweep, ResultsTable table, const QList<qsizetype>& columns, bool keepsOrder);
    /// Hides the rows in which no cell contains the text.
    void setSearch(const QString& text);
    /// Makes the run's own row the current one, and expands its group. False if no visible row is that run's.
    bool chooseRun(const RunId& id);
    /// The runs of the current row. Empty if no visible row is current.
    [[nodiscard]] RunIds currentIds() const { return idsOf(currentItem()); }
    /// The runs of the rows that the search leaves, from top to bottom.
    [[nodiscard]] RunIds listedIds() const;
    /// Makes the first row the current one and the only one that is expanded.
    void showFirstGroup();
    /// Asks to hide the current row's runs from the charts, or to show them again.
    void toggleCurrent() { toggleHidden(currentItem()); }
    [[nodiscard]] bool isRenaming() const { return state() == EditingState; }

signals:
    void hiddenChanged(const tw::RunIds& ids, bool areHidden);
    void renamed(const tw::RunId& id, const QString& name);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] static RunIds idsOf(const QTreeWidgetItem* item);
    [[nodiscard]] QList<QTreeWidgetItem*> allItems() const;
    void fillRow(QTreeWidgetItem* item, const Sweep& sweep, const ResultsTable& table, const ResultsTable::Row& row);
    void measureColumns();
    /// Shares the spare width among the columns.
    void fitColumns();
    void toggleHidden(const QTreeWidgetItem* item);
    /// Acts on a click on a row's arrow or colour. False for a click elsewhere.
    bool clickAt(const QPoint& pixel);

    ResultsDelegate* m_delegate = new ResultsDelegate(this);
    QList<qsizetype> m_columns;
    QList<int> m_leastWidths;
    QString m_search;
};

} // namespace tw
