#pragma once

#include "engine/engine.h"
#include "engine/guard.h"

#include <QTimer>

#include <atomic>
#include <map>

namespace tw {

/// Checks the guards, and sees each stop through, whoever asked for it. It reports through the engine's signals.
class StopSupervisor : public QObject {
    Q_OBJECT
public:
    explicit StopSupervisor(Engine* engine);

    [[nodiscard]] GuardRules guardOf(const ProcessId& task) const;
    void setGuard(const ProcessId& task, const GuardRules& rules);

    /// The answer to guardProven(), once it is certain that no other program stops the task.
    void stopForGuard(const Task& task, const StopRules& rules, const QString& reason);
    /// `reason` is the kind of finding for which a guard does it. A task that is being stopped is left to that stop.
    void stop(const Task& task, const StopRules& rules, const QString& reason = {});
    void force(const ProcessId& task);
    /// Blocks until the stops under way are over. A stop whose host is out of reach is not waited for.
    void waitForStops();

signals:
    /// The task's guard has seen what it waited for, and has ended. `reason` is empty if that was a checkpoint.
    void guardProven(const tw::Task& task, const tw::StopRules& rules, const QString& reason);
    /// The first signals have gone out, or the stop is over. Never for a job that its scheduler refused to cancel.
    void signalled(const tw::Task& task, const QString& reason);

private:
    /// What this object shares with the thread that carries a stop out.
    struct RunningStop {
        HostPtr host;
        std::atomic<bool> isForced = false;
        std::atomic<bool> mayQuit = false; ///< It is done, or a scheduler has been asked and goes on by itself.
    };

    void checkGuards();

    Engine* m_engine;
    std::map<ProcessId, Guard> m_guards;
    std::map<ProcessId, std::shared_ptr<RunningStop>> m_stops;
    QTimer m_guardTimer{this};
};

} // namespace tw
