#pragma once

#include "theme/table.h"

namespace tw {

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

} // namespace tw
