#pragma once

#include "discovery/closing_pane_watch.h"
#include "discovery/exit_watcher.h"
#include "discovery/process_watch.h"
#include "discovery/python_job_finder.h"
#include "discovery/ray_workers.h"
#include "discovery/run_candidates.h"
#include "discovery/scheduler_scanner.h"
#include "discovery/script_detector.h"
#include "model/run_catalog.h"

#include <future>
#include <map>

namespace tw {

/// Lists a host's tasks, each tied to its run and log. Use it from one thread at a time.
class TaskFinder {
public:
    static constexpr std::chrono::seconds kUsualTimeLimit{10};

    /// A task whose files do not answer within `timeLimit` is listed without them, or as it last was.
    /// If `reasons` is given, the scans add to it why they decide as they do.
    explicit TaskFinder(HostPtr host, std::chrono::milliseconds timeLimit = kUsualTimeLimit, Reasons reasons = {})
        : m_host(std::move(host)), m_timeLimit(timeLimit), m_reasons(std::move(reasons)) {}

    /// Newest first. `catalog` keeps a task with the run that it was tied to when the evidence was clearer.
    /// Unless a scan is thorough, it reads again only a share of the processes and tasks that have not visibly changed.
    [[nodiscard]] QList<Task> scan(const RunCatalog& catalog = {}, bool isThorough = false);
    /// What the scheduler said at the latest scan.
    [[nodiscard]] SchedulerScanner& jobs() { return m_jobs; }
    /// What the latest scan has found of the jobs whose commands no trainer knows.
    [[nodiscard]] const PythonJobFinder& pythonJobs() const { return m_pythonJobs; }
    /// How the latest tasks ended, where the system has told it.
    [[nodiscard]] const QList<TaskExit>& exits() const { return m_exits.exits(); }

private:
    struct Reading {
        Task task;
        RunCandidates candidates;
    };
    struct Known {
        QList<Process> processes; ///< As they were for the latest reading, unmasked.
        Reading latest;
        std::future<Reading> pending; ///< Valid after a scan only if the reading did not end in time.
        QString scriptsRun;           ///< JobTree::provenRun at the last scan.
        QString runDir;               ///< The folder that the task was tied to at the last scan.
        bool isProven = false;        ///< An event file with its pid ties the task, so no more folders are searched.
    };

    [[nodiscard]] QList<JobTree> findJobs(const QList<Process>& everyone, const RunCatalog& catalog);

    HostPtr m_host;
    std::chrono::milliseconds m_timeLimit;
    Reasons m_reasons;
    ProcessWatch m_processes;
    UnknownCommands m_unknownCommands;
    ScriptDetector m_scripts{m_reasons};
    RayWorkers m_rayWorkers;
    PythonJobFinder m_pythonJobs{m_host, m_reasons};
    ExitWatcher m_exits;
    ClosingPaneWatch m_closingPanes{m_host};
    SchedulerScanner m_jobs{m_host, m_reasons};
    std::map<ProcessId, Known> m_known;
};

} // namespace tw
