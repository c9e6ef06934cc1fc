#pragma once

#include "hosts/host.h"
#include "model/job.h"

namespace tw {

struct JobList {
    QList<ClusterJob> jobs;
    std::optional<Problem> problem = {}; ///< If set, `jobs` are from the last good answer.
    bool isAbsent = false;               ///< The scheduler's programs are not installed.
};

/// The job scheduler of a cluster. Every call may block, and may come from any thread.
class Scheduler {
public:
    enum Freshness : quint8 {
        Recent, ///< A cached answer will do.
        Now,    ///< Asks the scheduler, as after an action of the user.
    };

    Scheduler() = default;
    virtual ~Scheduler() = default;
    Q_DISABLE_COPY_MOVE(Scheduler)

    /// The user's jobs. `awaited` were last seen alive: those that have left the queue are included, with their end.
    [[nodiscard]] virtual JobList jobs(Freshness freshness, const QList<ClusterJob>& awaited) const = 0;
    /// Cancels the job, unless its id now belongs to another one.
    [[nodiscard]] virtual std::optional<Problem> cancel(const ClusterJob& job) const = 0;
};

/// Ray for a dashboard, else Slurm, which has no jobs where it is not installed.
[[nodiscard]] std::shared_ptr<const Scheduler> schedulerOf(const HostPtr& host);

} // namespace tw
