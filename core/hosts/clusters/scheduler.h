#pragma once

#include "hosts/host.h"
#include "model/job.h"

namespace tw {

struct JobList {
    QList<ClusterJob> jobs;
    std::optional<Problem> problem = {}; ///< The jobs are then as they last were.
    bool isAbsent = false;               ///< Its programs were not found.
};

/// What runs jobs on a cluster. Every call may block, and may come from any thread.
class Scheduler {
public:
    enum Freshness : quint8 {
        Recent, ///< It is asked only so often.
        Now,    ///< For what the user has just done.
    };

    Scheduler() = default;
    virtual ~Scheduler() = default;
    Q_DISABLE_COPY_MOVE(Scheduler)

    /// The user's jobs, with those that have just ended. `awaited` were last seen alive: their end is looked up.
    [[nodiscard]] virtual JobList jobs(Freshness freshness, const QList<ClusterJob>& awaited) const = 0;
    /// Cancels that job, if it is still the one that was shown.
    [[nodiscard]] virtual std::optional<Problem> cancel(const ClusterJob& job) const = 0;
};

/// Ray for a dashboard, else Slurm, which has no jobs where it is not installed.
[[nodiscard]] std::shared_ptr<const Scheduler> schedulerOf(const HostPtr& host);

} // namespace tw
