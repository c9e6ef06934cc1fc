#pragma once

#include "base/clock.h"
#include "engine/stop_supervisor.h"
#include "engine/watching/watch_sync.h"

namespace tw {

/// Keeps the guards in the shared state, so that they outlast the program in which they were set. Every program checks
/// those of the tasks that it sees, and the first to claim a triggered guard stops the task.
class StoredGuards : public QObject {
    Q_OBJECT
public:
    /// Whether the engine knows all the tasks of the host with that name.
    using KnowsTasks = std::function<bool(const QString& host)>;

    StoredGuards(Engine* engine, StopSupervisor* stops, WatchSync* sync, KnowsTasks knowsTasks);

    /// Rules that ask for nothing end the guard.
    void set(const Task& task, const GuardRules& rules);
    /// Adds these kinds of finding to the guard of each of the user's tasks, once, also for those that start later.
    void guardAll(const GuardRules& rules) { m_forAll = rules; }

signals:
    /// What StopSupervisor::guardOf() gives has changed.
    void changed();
    /// A task and the program that stopped it have both gone. The program may not have stored why the run ended.
    void stopWentUnrecorded(const tw::StoredGuard& guard);

private:
    void update();
    /// Brings the supervisor in line with a guard that is stored for the task. True if that changed its rules.
    [[nodiscard]] bool follow(const Task& task, const StoredGuard& guard);
    [[nodiscard]] bool addToGuard(const Task& task, GuardRules rules);
    void forgetEndedTasks(const QSet<QString>& live);
    /// `trigger` has the facts of a triggered guard. It counts only if the stored one is still as it was seen.
    void claim(const Task& task, StoredGuard trigger);
    void noteFolder(const Task& task);
    void remove(const QString& key);

    Engine* m_engine;
    StopSupervisor* m_stops;
    WatchSync* m_sync;
    KnowsTasks m_knowsTasks;
    GuardRules m_forAll;
    QSet<QString> m_added;    ///< The guards to which m_forAll has been added. The user may turn them off again.
    QSet<QString> m_stopping; ///< The guards whose tasks this program is stopping, or has just stopped.
    QHash<QString, Deadline> m_removals; ///< For the guards whose tasks are not in sight.
};

} // namespace tw
