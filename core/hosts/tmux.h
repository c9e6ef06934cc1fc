#pragma once

#include "hosts/host.h"

namespace tw {

/// Where a job's variables say that it was started. They are inherited, so that alone proves nothing.
struct TmuxPane {
    QString program; ///< The server's own, since a client of another version may be refused.
    QString socket;
    QString id; ///< Such as `%3`.
};

struct TmuxCapture {
    QString terminal; ///< Such as `/dev/pts/4`.
    qint64 pid = 0;   ///< Of the process that tmux started in the pane.
    QString command;  ///< Of that process. Empty for the default shell.
    bool showsFullScreenProgram = false;
    bool isLastLineOpen = false;          ///< The cursor is not below the last text.
    qint64 lastKeyTime = 0;               ///< Of the last key that was pressed in the pane's session, in seconds.
    bool isActive = false;                ///< Keys go to this pane of the session.
    std::optional<ProcessExit> exit = {}; ///< Of its process, if tmux keeps dead panes (`remain-on-exit`).
    QString text;
};

/// Nothing unless the variables name a pane.
[[nodiscard]] std::optional<TmuxPane> tmuxPaneIn(const Host& host, const QMap<QString, QString>& environment);

/// Reads the pane with the last `historyRows` rows that have scrolled out of view, or with all of them. It changes
/// nothing there. Gives nothing if the socket is not our user's, or the pane is gone, or tmux does not answer.
[[nodiscard]] std::optional<TmuxCapture> captureTmuxPane(const Host& host, const TmuxPane& pane,
                                                         std::optional<int> historyRows = std::nullopt);

/// Tells how the process ended if tmux started it, and keeps its pane. Call it while the process lives.
[[nodiscard]] ExitWatch watchPaneExit(const Host& host, const Process& process);

} // namespace tw
