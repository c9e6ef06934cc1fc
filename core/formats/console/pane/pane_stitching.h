#pragma once

#include <QStringList>

// Joins successive captures of a terminal into the log of one job. docs/reference/tmux.md gives the rules.
namespace tw::pane {

/// What a terminal showed at one moment, with the rows that have scrolled out of view.
struct Capture {
    QString text;
    bool isLastLineOpen = false; ///< The cursor has not left the last line that has text, so that may still change.
    bool wasTypedIn = false;     ///< Keys have been pressed in it since the capture before.
};

/// What is known of how the job was started.
struct JobStart {
    QStringList argv;             ///< Of the process that the shell started: the job, or a script that runs it.
    bool isScript = false;        ///< It is such a script, which may go on to other commands.
    bool isAtOnce = true;         ///< The job began with that process, so no earlier work has printed anything.
    bool hasOtherWriters = false; ///< A program in the background has the terminal too, and may have printed.
    QString paneCommand = {};     ///< Set if tmux started that process itself.
    QStringList scriptNames = {}; ///< The Python files that a traceback of the job would name.
};

/// What one capture must pass on to the next. It holds no text of another command.
struct Position {
    QList<qint64> lastLines; ///< The digests of the last lines that were seen, whoever printed them.
    qint64 ownLines = 0;     ///< How many lines the log has.
    QString prompt;
    bool endsAtPrompt = false; ///< All that follows, up to the next prompt, is the job's.
    bool isLost = false;       ///< Others have had the terminal, so nothing that it shows now counts as the job's.
    QStringList scriptNames;
    QString drawing;      ///< The log's unfinished last line, which is a bar or a status that the job redraws.
    QString lastBar;      ///< The latest bar in the log.
    qint64 openShape = 0; ///< Of the line that the cursor was on.
    qint64 openDigest = 0;
    bool mayHoldTyping = false; ///< What the user typed may still end up in the next lines.

    bool operator==(const Position&) const = default;
};

struct Stitched {
    Position position;
    QString text;        ///< To be appended to the log.
    bool hasGap = false; ///< Some of the job's output before `text` may be missing.
};

/// For the first capture. The job must have had the terminal when it was taken.
[[nodiscard]] Stitched stitchFirst(const Capture& capture, const JobStart& start);
/// For a later capture, on the same condition.
[[nodiscard]] Stitched stitchNext(const Position& before, const Capture& capture);
/// For a capture after the job's end. `isSoon` says that the capture before it is only seconds old.
[[nodiscard]] Stitched stitchLast(const Position& before, const Capture& capture, bool isSoon);

} // namespace tw::pane
