#pragma once

#include "discovery/process_watch.h"
#include "discovery/ray_workers.h"
#include "discovery/run_candidates.h"
#include "discovery/run_finder.h"
#include "discovery/scheduler_scanner.h"
#include "discovery/script_detector.h"
#include "model/run_catalog.h"

#include <future>
#include <map>

namespace tw {

/// Lists a host's tasks, each tied to its run and log. Use it from one thread at a time.
class TaskFinder {
public:
    /// A task whose files do not answer within `patience` is listed without them, or as it last was.
    explicit TaskFinder(HostPtr host, std::chrono::milliseconds patience = std::chrono::seconds(10))
        : m_host(std::move(host)), m_patience(patience), m_jobs(m_host) {}

    /// Newest first. `memory` keeps a task with the run that it was tied to when the evidence was clearer.
    /// Later scans take most of what has not visibly changed on trust, unless they are thorough.
    [[nodiscard]] QList<Task> scan(const RunCatalog& catalog = {}, bool isThorough = false);
    /// What the scheduler said at the latest scan.
    [[nodiscard]] SchedulerScanner& jobs() { return m_jobs; }

private:
    struct Reading {
        Task task;
        RunCandidates clues;
    };
    struct Known {
        QList<Process> processes; ///< As they were for the latest reading, unmasked.
        Reading latest;
        std::future<Reading> pending; ///< Still valid after a scan only if it is blocked.
        QString scriptsRun;
        QString runDir;        ///< That it was tied to at the last scan.
        bool isProven = false; ///< By its pid, so later scans read no folders for it.
    };

    [[nodiscard]] QList<JobTree> findJobs(const QList<Process>& everyone, const RunCatalog& catalog);

    HostPtr m_host;
    std::chrono::milliseconds m_patience;
    ProcessWatch m_processes;
    ScriptDetector m_scout;
    RayWorkers m_rayWorkers;
    SchedulerScanner m_jobs;
    std::map<ProcessId, Known> m_known;
};

} // namespace tw
