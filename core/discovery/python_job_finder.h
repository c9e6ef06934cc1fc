#pragma once

#include "discovery/folder_ties.h"
#include "discovery/job_probe.h"
#include "discovery/process_watch.h"
#include "discovery/ray_workers.h"
#include "model/run_catalog.h"

#include <future>

namespace tw {

/// Finds the Python jobs that train although no trainer knows their command lines, and ties them to their folders.
/// docs/reference/python-jobs.md gives the rules. Use it from one thread.
class PythonJobFinder {
public:
    /// What the scan knows so far.
    struct Scan {
        const QList<Process>& everyone;
        const QList<Task>& knownTasks;
        const ProcessWatch& watch;
        const RunCatalog& catalog;
        std::chrono::milliseconds timeLimit; ///< A later scan picks up the looks that take longer.
        bool isThorough = false;
    };

    PythonJobFinder(HostPtr host, Reasons reasons) : m_host(std::move(host)), m_reasons(std::move(reasons)) {}

    /// The jobs that train, or that the user has chosen to watch.
    [[nodiscard]] QList<Task> findTasks(const Scan& scan);
    /// The user's other jobs with a framework for machine learning at the latest scan, newest first.
    [[nodiscard]] const QList<Task>& otherJobs() const { return m_otherJobs; }
    /// The top processes of the tasks and of those other jobs.
    [[nodiscard]] QSet<qint64> topPids() const;
    /// The top processes of the jobs whose first look has not ended yet, and which may still prove to be tasks.
    [[nodiscard]] QList<ProcessId> unexamined() const;

private:
    struct Job {
        PythonJob processes;
        QList<Process> unmasked; ///< Its processes at the last scan.
        QList<Process> masked;   ///< The same without secrets, or empty until that is needed.
        std::shared_ptr<JobProbe> probe;
        std::future<JobSigns> pending;
        const Trainer* trainer = nullptr; ///< Set if a profile knows its command line.
        JobSigns signs;
        FolderTie tie;
        bool isTraining = false;
    };
    using Jobs = std::vector<Job*>;

    /// Returns the jobs that have a framework loaded, each after the job that started it.
    [[nodiscard]] Jobs lookAtJobs(const Scan& scan);
    [[nodiscard]] static QString earlierFolderOf(const Job& job, const RunCatalog& catalog);
    void startLook(Job& job, const Scan& scan);
    [[nodiscard]] bool ownsLogsText(const Job& job, const Jobs& jobs, const Scan& scan) const;
    [[nodiscard]] bool showsEvidence(const Job& job, const Jobs& jobs, const Scan& scan) const;
    [[nodiscard]] bool isAdvancing(const Job& kernel) const;
    [[nodiscard]] bool startsATask(const Job& job, const QList<Task>& tasks) const;
    /// With no folder, and without the processes of `tasks`.
    [[nodiscard]] Task taskOf(Job& job, const QList<Task>& tasks) const;

    HostPtr m_host;
    Reasons m_reasons;
    PythonJobGrouper m_grouper;
    RayWorkers m_rayWorkers;
    std::map<ProcessId, Job> m_jobs;
    QList<Task> m_otherJobs;
};

} // namespace tw
