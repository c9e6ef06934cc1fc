#pragma once

#include <QStringList>
#include <QVariant>

namespace tw {

/// A table that a run has logged, such as its prompts, completions and rewards.
struct LoggedTable {
    QStringList columns = {};
    /// A cell is null, a number, or a text with its secrets masked. A row may lack its last cells.
    QList<QVariantList> rows = {};
    /// For a table that grows at its end: how many rows have been dropped from its start.
    qint64 droppedRows = 0;

    /// Puts a value into the last row. The column is added if it is new.
    void setCell(const QString& column, const QVariant& cell);
};

/// Makes a cell of any JSON value. A conversation, which is logged as a list of messages, becomes lines of text.
[[nodiscard]] QVariant cellOf(const QVariant& logged);

/// About how much memory the row takes, in characters. Each cell counts too, so that empty texts cannot pile up.
[[nodiscard]] qint64 sizeOfRow(const QVariantList& row);

} // namespace tw
