#pragma once

#include "media/logged_table_model.h"
#include "theme/controls.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeView>

#include <array>

namespace tw {

/// A logged table that can be sorted and searched. Two texts of the chosen row are shown whole below it: those of its
/// first columns of prose, such as the prompt and the completion, or that of the cell that was clicked.
class LoggedTableView final : public Translated<> {
    Q_OBJECT

public:
    /// `search` is the field in which the user types. It lies outside this widget.
    explicit LoggedTableView(const QLineEdit* search);

    /// Keeps the sorting, the widths and the number of the chosen row if the columns are the same as before.
    void setTable(const LoggedTable& table);
    /// See LoggedTableModel::followTable().
    void followTable(const LoggedTable& table);

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Pane {
        ElidedLabel* caption = new ElidedLabel(Tone::Muted);
        QPlainTextEdit* text = new QPlainTextEdit;
    };

    /// Sorts and sizes the columns afresh if they are other ones than before.
    void adoptColumns();
    void fitColumns();
    void showChosen();

    LoggedTableModel* m_model = new LoggedTableModel(this);
    LoggedTableFilter* m_filter = new LoggedTableFilter(m_model, this);
    QTreeView* m_view = named("loggedTable", new QTreeView);
    QLabel* m_count = named("rowCount", makeLabel(Tone::Muted));
    std::array<Pane, 2> m_panes;
    QStringList m_fittedColumns;
};

} // namespace tw
