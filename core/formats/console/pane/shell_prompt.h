#pragma once

#include "formats/console/pane/pane_lines.h"

#include <optional>

namespace tw::pane {

/// A command as the shell showed it when the user typed it.
struct TypedCommand {
    qsizetype end = 0; ///< The index of the first line after it.
    QString prompt;
    bool followsOutput = false; ///< Commands before it on its line may have printed something.
    bool isLast = false;        ///< No other command was entered to follow it.
};

/// Finds the command whose process has the arguments `argv`. Nothing unless it is at the last prompt of the lines.
[[nodiscard]] std::optional<TypedCommand> findTypedCommand(const QList<Line>& lines, const QStringList& argv);

/// True if the shell seems to have written the line: it has a prompt, or says that a job was suspended. tmux's own last
/// line counts too. `prompt` is an earlier prompt of that shell, or empty. Common prompts are recognised without one.
[[nodiscard]] bool isFromShell(const Line& line, const QString& prompt);

} // namespace tw::pane
