#pragma once

#include "base/clock.h"
#include "base/executor.h"
#include "engine/save_watch.h"
#include "engine/stop_rules.h"
#include "hosts/clusters/scheduler.h"

namespace tw {

/// A plain sentence, or empty if the task can be stopped. Only its owner and an administrator may do that.
[[nodiscard]] QString obstacleToStop(const Host& host, const Task& task);
[[nodiscard]] inline bool mayStop(const Host& host, const Task& task) { return obstacleToStop(host, task).isEmpty(); }

/// The processes of a task that train: its ranks, or its only process. The others are the launchers above them, and the
/// loader workers and other helpers below them. Parents must come before their children.
[[nodiscard]] QList<ProcessId> trainingProcesses(const QList<Process>& processes);

/// Ends exactly the processes of one task, and the children that they start meanwhile. Each is signalled by pid and
/// start time: never by name, group or session, which a job shares with whatever launched it.
/// A whole job of a scheduler is cancelled through that instead.
///
/// Where the training processes handle the polite signal, as they do in order to save, only they get it at first. A
/// loader worker would die of it and take its trainer along, and a launcher would kill its ranks after a time of its
/// own. Everything else gets it once they have ended.
///
/// On Windows the whole job gets Ctrl-C instead. If that cannot be sent, there is no grace period.
class Stopper {
public:
    Stopper(HostPtr host, const Task& task, const StopRules& rules);

    /// Sends whatever signals are due, and returns at once. Call it again until the phase is Done.
    [[nodiscard]] StopProgress advance(bool forceNow = false);

private:
    struct Target {
        Process process;
        std::optional<Signal> sent;
        bool wasRefused = false;
        bool trains = false;
        bool isAskedFirst = false;
    };

    void refreshTargets();
    void findTrainers();
    /// Returns the grace period.
    [[nodiscard]] std::chrono::milliseconds interruptIfPossible(bool forceNow) const;
    /// Keeps m_saves up to date, and never waits long for a file system. The look that decides whether to wait for a
    /// save is given longer.
    void lookForSaves(bool isDeciding);
    /// Call once the grace is over.
    [[nodiscard]] bool awaitsSave();
    [[nodiscard]] StopProgress advanceJob(const ClusterJob& job);

    HostPtr m_host;
    QList<Target> m_targets; ///< Parents first, so that a launcher cannot restart a rank.
    bool m_isOnWindows;
    std::chrono::milliseconds m_grace;
    std::optional<Deadline> m_graceEnd; ///< From the first signal on, which may have to wait for the host.
    std::optional<Deadline> m_forceEnd;
    std::shared_ptr<SaveWatch> m_saveWatch; ///< Null if a late save is to be killed.
    std::future<QStringList> m_saveLooks;
    Deadline m_nextLook;
    QStringList m_saves;                       ///< In progress at the last look.
    std::optional<QStringList> m_awaitedSaves; ///< Those that were in progress when the grace ended.
    Deadline m_saveEnd;                        ///< Moves on while one of those is.
    Deadline m_lastSaveEnd;
    std::optional<ClusterJob> m_job;
    std::shared_ptr<const Scheduler> m_scheduler; ///< Set once the job has been cancelled.
    std::optional<Deadline> m_firstCheck;
};

} // namespace tw
