#pragma once

#include "clusters/scheduler.h"
#include "discovery/task.h"

#include <QDeadlineTimer>

namespace tw {

constexpr int kDefaultGraceSeconds = 30;

/// A plain sentence, or empty if the task can be stopped. Only its owner and root may do that.
[[nodiscard]] QString obstacleToStop(const Host& host, const Task& task);
[[nodiscard]] inline bool mayStop(const Host& host, const Task& task) { return obstacleToStop(host, task).isEmpty(); }

struct StopProgress {
    enum Phase : quint8 { Asking, Forcing, Cancelling, Done };
    struct Survivor {
        Process process;
        bool wasRefused = false; ///< The system would not deliver the signal. Otherwise it is stuck in the kernel.
    };

    Phase phase = Asking;
    int secondsLeft = 0; ///< Of the grace.
    QList<Survivor> alive;
    std::optional<Problem> refusal = {}; ///< Why a scheduler's job was not cancelled.
    bool isJobLeft = false;              ///< It was cancelled, but the scheduler still lists it.

    [[nodiscard]] bool hasSucceeded() const { return phase == Done && alive.isEmpty() && !refusal && !isJobLeft; }
    /// Plain sentences on all that went wrong.
    [[nodiscard]] QStringList shortcomings() const;

    /// One plain-text line on a process that outlived the stop.
    [[nodiscard]] static QString describe(const Survivor& survivor);
};

/// Ends exactly the processes of one task, and the children that they start meanwhile. Each is signalled by pid and
/// start time: never by name, group or session, which a job shares with whatever launched it.
/// A whole job of a scheduler is cancelled through that instead.
class Stopper {
public:
    Stopper(HostPtr host, const Task& task, std::chrono::milliseconds grace);

    /// Sends whatever signals are due, and returns at once. Call it again until the phase is Done.
    [[nodiscard]] StopProgress advance(bool forceNow = false);

private:
    struct Target {
        Process process;
        std::optional<Signal> sent;
        bool wasRefused = false;
    };

    void refreshTargets();
    [[nodiscard]] StopProgress advanceJob(const ClusterJob& job);

    HostPtr m_host;
    QList<Target> m_targets; ///< Parents first, so that a launcher cannot restart a rank.
    std::chrono::milliseconds m_grace;
    std::optional<QDeadlineTimer> m_graceEnd; ///< From the first signal on, which may have to wait for the host.
    std::optional<QDeadlineTimer> m_forceEnd;
    std::optional<ClusterJob> m_job;
    std::shared_ptr<const Scheduler> m_scheduler; ///< Set once the job has been cancelled.
    std::optional<QDeadlineTimer> m_firstCheck;
};

} // namespace tw
