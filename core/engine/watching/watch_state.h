#pragma once

#include "engine/notices/notice.h"
#include "engine/stop_rules.h"
#include "model/host_path.h"
#include "model/run_status.h"

// What the Trainwatch programs of one user on one machine share, so that each notice is sent once and each guard acts
// once. Its file is described in docs/reference/stored-files.md.
namespace tw {

/// The last end of a run that was announced. Times are by the clock of the run's host.
struct ToldEnding {
    bool isRequeued = false;
    qint64 toldMs = 0;
    qint64 signMs = 0;   ///< RunSummary::lastSignMs at that time.
    qint64 launchMs = 0; ///< When the task that ended had started. 0 if none was seen.
    QString outcome;     ///< Differs between ends that a user can tell apart.

    bool operator==(const ToldEnding&) const = default;
};

/// What has been announced of one run. Times are by the clock of the run's host.
struct ToldNews {
    bool isLive = false;
    qint64 launchMs = 0; ///< When its newest task started. 0 if none was seen.
    qint64 signMs = 0;   ///< RunSummary::lastSignMs when it was first seen alive.
    QString taskKey;     ///< The key under which a program lists that task until it knows the task's folder.
    QStringList told;    ///< The findings and the user's rules that this launch has been announced for.
    std::optional<ToldEnding> ending;

    bool operator==(const ToldNews&) const = default;
};

/// The way of one notice to one webhook, or to the desktop.
struct NoticeDelivery {
    QString sender; ///< The id of the program that is sending it. Another may take over once that has gone.
    qint64 claimedMs = 0;
    int failures = 0;
    bool isDone = false; ///< Delivered, or refused for good.

    bool operator==(const NoticeDelivery&) const = default;
};

struct StoredNotice {
    Notice notice;
    QString runKey; ///< As in WatchState::runs. Empty if it is not about a run.
    QString place;  ///< The run's folder or else its log, as the text of a HostPath.
    qint64 createdMs = 0;
    bool isOnlyForWait = false;                    ///< The user's own stop is news only to whoever waits for that run.
    bool isAddressed = false;                      ///< A program has entered the destinations that it knows.
    QMap<QString, NoticeDelivery> deliveries = {}; ///< By the id of the destination.

    [[nodiscard]] bool isWaiting() const;
    bool operator==(const StoredNotice&) const = default;
};

struct StoredGuard {
    GuardRules rules;
    QString runId; ///< Of the task's run, as the text of a RunId.
    // These are set once it has been triggered.
    QString stopper = {};   ///< The id of the program that is stopping the task.
    QString reason = {};    ///< The kind of the finding. Empty after a checkpoint.
    qint64 triggeredMs = 0; ///< By the host's clock.

    QString place = {}; ///< The task's folder or else its log, as the text of a HostPath.

    bool operator==(const StoredGuard&) const = default;
};

struct WatchState {
    qint64 sinceMs = 0;                   ///< When the first program began to watch. Earlier ends are no news.
    QMap<QString, ToldNews> runs;         ///< By the text of the run's id.
    QList<StoredNotice> notices;          ///< The oldest first.
    QMap<QString, qint64> webhookSinceMs; ///< When each webhook of the environment was first given to a watcher.
    QMap<QString, StoredGuard> guards;    ///< By guardKeyOf().
    QStringList metDeviceRules;           ///< Each rule on free devices with a host, from its notice until it is unmet.
    /// When the user last turned the guards off, by the text of the folder that they named, which may be empty.
    QMap<QString, qint64> guardsClearedMs = {};

    /// True if the user has turned off the guards of that place since then.
    [[nodiscard]] bool wereGuardsClearedSince(qint64 ms, const HostPath& place) const;
    /// Gives the notice its id, and masks its secrets.
    void add(StoredNotice stored);
    /// Null if it is no longer stored.
    [[nodiscard]] StoredNotice* noticeWith(const QString& id);
    /// Removes what is too old to matter, and the notices beyond the limit.
    void prune(qint64 nowMs);
    bool operator==(const WatchState&) const = default;
};

/// Names a task in a way that all programs agree on, which a ProcessId does not. It is the text of a HostPath.
[[nodiscard]] QString guardKeyOf(const Task& task);

} // namespace tw
