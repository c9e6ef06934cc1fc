#pragma once

#include "base/clock.h"
#include "discovery/run_candidates.h"
#include "hosts/clusters/scheduler.h"
#include "model/run_catalog.h"

#include <future>

namespace tw {

/// Adds a scheduler's jobs to the tasks of its host. Use it from one thread at a time.
class SchedulerScanner {
public:
    explicit SchedulerScanner(HostPtr host, Reasons reasons = {})
        : m_host(std::move(host)), m_reasons(std::move(reasons)), m_scheduler(schedulerOf(m_host)) {}

    /// A job whose processes are among `tasks` becomes one task with them. A job whose files do not answer within
    /// `timeLimit` is listed without them, or as it last was.
    [[nodiscard]] QList<Task> join(QList<Task> tasks, const QList<Process>& everyone, const RunCatalog& catalog,
                                   std::chrono::milliseconds timeLimit);
    /// The next join() asks the scheduler, even if its last answer is recent.
    void askAnew() { m_freshness = Scheduler::Now; }

    /// As of the latest join(): the jobs that have ended, the latest first.
    [[nodiscard]] const QList<ClusterJob>& ended() const { return m_ended; }
    [[nodiscard]] const std::optional<Problem>& problem() const { return m_problem; }
    [[nodiscard]] bool hasScheduler() const { return m_hasScheduler; }

private:
    struct Known {
        std::optional<qint64> startMs;
        RunCandidates candidates;
        std::future<RunCandidates> search;
        Deadline due;
    };

    [[nodiscard]] Task taskOf(const ClusterJob& job) const;
    void tieToRuns(QList<Task>& tasks, const RunCatalog& catalog, std::chrono::milliseconds timeLimit);

    HostPtr m_host;
    Reasons m_reasons;
    std::shared_ptr<const Scheduler> m_scheduler;
    Scheduler::Freshness m_freshness = Scheduler::Recent;
    std::map<QString, Known> m_known; ///< By the job's id.
    QList<ClusterJob> m_ended;
    std::optional<Problem> m_problem;
    bool m_hasScheduler = true;
};

/// Without the Ray jobs whose drivers are tasks of this machine, through which they can be read and stopped.
[[nodiscard]] QList<Task> withoutLocalDrivers(QList<Task> tasks);

} // namespace tw
