#pragma once

#include <QStringList>

namespace tw::pane {

/// A line that a terminal shows, with its wrapped rows joined. At least one of the two parts is not empty.
struct Line {
    QString bar;  ///< A whole drawing of a progress bar at the start of the line.
    QString text; ///< The rest, without pieces of bars that a resize has left there.
};

/// The lines of `tmux capture-pane -p -J` that are not blank.
[[nodiscard]] QList<Line> linesOf(const QString& capture);

/// A number that stands for the text, the same in every program and on every machine. It fits a JSON number.
[[nodiscard]] qint64 digestOf(const QString& text);

/// Equal for texts that differ only in their numbers and spacing.
[[nodiscard]] qint64 digestOfShape(QString text);

} // namespace tw::pane
