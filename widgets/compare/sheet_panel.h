#pragma once

#include "compare/choice_menu.h"
#include "compare/comparison_view.h"
#include "compare/results_tree.h"

#include <QLineEdit>

namespace tw {

/// The table of results under a comparison's charts, with its controls and the commands on its rows.
class SheetPanel final : public Translated<> {
    Q_OBJECT
public:
    /// `title` goes at the start of the controls.
    explicit SheetPanel(QWidget* title);

    /// For the context menu. The actions apply to the current row.
    void addRowActions(const QList<QAction*>& actions);
    /// `chosenId` is the run that commands act on.
    void setSweep(const SweepPtr& sweep, const ComparisonView& view, const RunId& chosenId);
    /// Lets go of the runs.
    void clear();
    /// Clears the search if it hides the row.
    void setCurrent(const RunId& id);
    /// Empty unless the current row is one run's.
    [[nodiscard]] RunId currentId() const;
    /// A row for each run, as the user has sorted and filtered them.
    [[nodiscard]] ScoreSheet shownSheet() const;

signals:
    void viewChanged(const tw::ComparisonView& view);
    void rowChosen(const RunId& id);
    /// currentId() may have changed for another reason than a click.
    void rowsChanged();
    void openWanted(const RunId& id);
    /// An empty name gives the run back its automatic one.
    void renamed(const RunId& id, const QString& name);

protected:
    void retranslate() override;
    /// Sorts the rows, which held still under the pointer.
    void leaveEvent(QEvent* event) override;

private:
    void addRowCommands();
    void connectTable();
    void showTable(bool keepsOrder);
    void showRowCommands();
    void fillColumnMenu();
    void sortBy(const QString& key);
    [[nodiscard]] bool isShown(const ResultsTable::Column& column) const;
    /// The column's key and whether it descends. Unless the user has chosen, the best result comes first.
    [[nodiscard]] std::pair<QString, bool> sortOrder() const;
    [[nodiscard]] bool isCurrentHighlighted() const;

    SweepPtr m_sweep;
    ComparisonView m_view;
    ScoreSheet m_sheet;
    ResultsTable m_table;
    QList<qsizetype> m_shownColumns;
    bool m_isUpdating = false;
    bool m_hasShownLeader = false; ///< The first group was expanded once the runs were read, and is now left alone.
    bool m_isRearranged = false;   ///< The next update answers a click, so rows may move under the pointer.
    ResultsTree* m_tree = new ResultsTree;
    ElidedLabel* m_count = named("sheetCount", new ElidedLabel(Tone::Muted));
    QLineEdit* m_search = named("sheetFilter", new QLineEdit);
    ChoiceMenu* m_bestIs = new ChoiceMenu("bestIs");
    QToolButton* m_columns = named("sheetColumns", makeMenuButton());
    IconButton* m_rowMenu = named("rowCommands", new IconButton(u"more"_s));
    QAction* m_open = named("openRow", new QAction(this));
    QAction* m_hide = named("hideRow", new QAction(this));
    QAction* m_highlight = named("highlight", new QAction(this));
    QAction* m_baseline = named("baseline", new QAction(this));
    QAction* m_rename = named("rename", new QAction(this));
};

} // namespace tw
