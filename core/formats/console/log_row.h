#pragma once

#include <QByteArray>
#include <QList>

namespace tw {

/// A row of a collapsed log: a line of text, or a progress bar at the place where it was last drawn.
struct LogRow {
    enum Kind : quint8 {
        Text,
        Progress,
        Unfinished, ///< Text whose line end has not come yet.
    };

    QByteArray text; ///< UTF-8, with no control characters but tabs.
    qint64 line = 0; ///< The line number, counted by `\n`.
    /// Identifies the row, and increases down the log. It is the byte offset of the row's TerminalText, plus the number
    /// of earlier rows in that TerminalText.
    qint64 serial = 0;
    Kind kind = Text;

    /// The text as it is shown, with secrets masked.
    [[nodiscard]] QString display() const;
    bool operator==(const LogRow&) const = default;
};
using LogRows = QList<LogRow>;

/// The index of the first row whose serial is at least this.
[[nodiscard]] qsizetype firstRowFrom(const LogRows& rows, qint64 serial);

} // namespace tw
