#pragma once

#include <QByteArray>
#include <QList>

namespace tw {

/// A row of a folded log: a line of text, or a progress bar where it was last drawn.
struct LogRow {
    enum Kind : quint8 {
        Text,
        Progress,
        Unfinished, ///< Text whose line end has not come yet.
    };

    QByteArray text; ///< UTF-8, with no control characters but tabs.
    qint64 line = 0; ///< Counting `\n`.
    /// Names the row, and rises down the log: the offset of its piece, plus the rows before it in that piece.
    qint64 serial = 0;
    Kind kind = Text;

    /// As it is shown: with secrets masked.
    [[nodiscard]] QString display() const;
    bool operator==(const LogRow&) const = default;
};
using LogRows = QList<LogRow>;

/// The index of the first row whose serial is at least this.
[[nodiscard]] qsizetype firstRowFrom(const LogRows& rows, qint64 serial);

} // namespace tw
