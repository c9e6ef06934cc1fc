#pragma once

#include "engine/notices/user_rules.h"
#include "engine/watching/watch_state.h"

namespace tw {

/// A run as one program sees it. Times are by the clock of the run's host.
struct RunSighting {
    SummaryPtr run;
    QString key = {};     ///< The text of the id under which a window lists the run.
    QString id = {};      ///< For the notice.
    QString taskKey = {}; ///< As in ToldNews.
    qint64 launchMs = 0;  ///< When the run's last known task started. 0 if none is known.
    qint64 nowMs = 0;
    qint64 watchedSinceMs = 0; ///< WatchState::sinceMs
    bool wasLive = false;      ///< This program saw it so before, like the next.
    bool wasQueued = false;
    bool wasOpened = false; ///< The user has just opened it, and can see for themselves how it ended.
    QList<UserRule> rules = {};
};

/// What is news about the run, which is then entered into `news`. However many programs call this with the same `news`,
/// and however late some of them see the run change, each thing is returned once.
[[nodiscard]] QList<Notice> detectNews(ToldNews& news, const RunSighting& seen);
/// True if the run was interrupted or stopped, other than by a guard.
[[nodiscard]] bool isUsersOwnStop(const RunSummary& run);

} // namespace tw
