#pragma once

#include "formats/console/pane/pane_lines.h"

// A terminal does not record who wrote a line. These tell a job's lines from others by their text.
namespace tw::pane {

/// How many of the lines reach to the end of the last traceback that passes through one of the scripts.
[[nodiscard]] qsizetype lengthThroughTraceback(const QList<Line>& lines, const QStringList& scriptNames);

/// The index of the first line that reports a loss as a training does, again and again or just now. Else their count.
[[nodiscard]] qsizetype firstLossLine(const QList<Line>& lines);

/// Clears the texts that read like a shell command. True if there were any.
bool clearCommands(QList<Line>& lines);

/// Clears every text that the user may have typed into: all but dicts, a traceback through one of the scripts, and
/// lines that differ only in their numbers from another of the `shown` ones. True if there were any.
bool clearUnfamiliar(QList<Line>& lines, const QList<Line>& shown, const QStringList& scriptNames);

} // namespace tw::pane
