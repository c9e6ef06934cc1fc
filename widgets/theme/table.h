#pragma once

#include <QTreeWidget>
#include <optional>

namespace tw {

/// A small table of plain text. New contents keep its selection and its scroll position, and Ctrl+C copies rows.
class Table : public QTreeWidget {
    Q_OBJECT
public:
    explicit Table(const QString& name, QWidget* parent = nullptr);

    /// Columns after the first `textColumns` hold figures, and are aligned right.
    void setContents(const QStringList& titles, const QList<QStringList>& rows, int textColumns = 1);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

/// A table of live figures that is as tall as its rows, so that several can share one scroll bar.
class FittedTable : public Table {
    Q_OBJECT
public:
    /// The last of the columns takes the spare width.
    FittedTable(const QString& name, int columns);

protected:
    /// Shows outside text as it is, on one line.
    static void setCell(QTreeWidgetItem* item, int column, const QString& text, const QString& toolTip = {});
    static void setFigure(QTreeWidgetItem* item, int column, const QString& text);
    /// Columns only ever widen, so that they do not jump when figures change.
    void fit();
    void changeEvent(QEvent* event) override;

private:
    void forgetWidths();
};

/// The value and its unit, or a dash if it is not known.
[[nodiscard]] QString wholeOrDash(std::optional<double> value, const QString& unit);

/// Makes or deletes rows at the end, so that the others stay selected.
void setRowCount(QTreeWidget* tree, qsizetype count);

} // namespace tw
