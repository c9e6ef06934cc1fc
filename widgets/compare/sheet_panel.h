#pragma once

#include "compare/comparison_view.h"
#include "compare/sheet_model.h"
#include "theme/controls.h"

#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTableView>

namespace tw {

/// The table under a comparison's charts, which is also their legend.
class SheetPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit SheetPanel(QWidget* parent = nullptr);

    /// For the context menu. The actions apply to the current row.
    void addRowActions(const QList<QAction*>& actions);
    void setComparison(const Comparison& comparison, const ComparisonView& view, const RunId& chosenId);
    /// Clears the filter if it hides the row.
    void setCurrent(const RunId& id);
    /// Empty if the filter leaves no row.
    [[nodiscard]] RunId currentId() const;
    [[nodiscard]] SheetModel* model() const { return m_model; }
    /// The rows as the user has sorted and filtered them.
    [[nodiscard]] ScoreSheet shownSheet() const;

signals:
    void viewChanged(const tw::ComparisonView& view);
    void rowChosen(const RunId& id);
    /// currentId() may have changed for another reason than a click.
    void rowsChanged();

protected:
    void retranslate() override;

private:
    [[nodiscard]] QModelIndex rowOf(const RunId& id) const;
    void sortRows();

    ComparisonView m_view;
    bool m_isUpdating = false;
    SheetModel* m_model = new SheetModel(this);
    QSortFilterProxyModel* m_matching = new QSortFilterProxyModel(this);
    QTableView* m_table = named("sheet", new QTableView);
    QLineEdit* m_filter = named("sheetFilter", new QLineEdit);
    QLabel* m_title = makeTitle(TextSize::Normal);
    QAction* m_highlight = new QAction(this);
    QAction* m_baseline = new QAction(this);
    QAction* m_rename = new QAction(this);
};

} // namespace tw
