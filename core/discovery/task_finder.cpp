#include "discovery/task_finder.h"

#include "base/executor.h"
#include "discovery/job_view.h"

namespace tw {
namespace {

/// Until then, better evidence for a task's folder is looked for at every scan.
constexpr qint64 kSettlingMs = 60'000;

} // namespace

QList<JobTree> TaskFinder::findJobs(const QList<Process>& everyone, const RunCatalog& catalog) {
    const auto inspect = [this](const Process& process) { return m_host->processes()->inspect(process); };
    QList<JobTree> jobs = findJobTrees(everyone, inspect);
    QSet<qint64> taken;
    for (const JobTree& job : std::as_const(jobs)) {
        for (const Process& process : job.processes)
            taken += process.id.pid;
    }
    const QList<ProvenScript> scripts = m_scout.look(m_host, everyone, taken, m_processes, catalog, m_patience / 4);
    if (!scripts.isEmpty())
        jobs = findJobTrees(everyone, inspect, scripts);
    m_rayWorkers.adopt(*m_host, everyone, jobs);
    return jobs;
}

QList<Task> TaskFinder::scan(const RunCatalog& catalog, bool isThorough) {
    if (isThorough)
        m_processes = {};
    QSet<qint64> tops;
    for (const auto& [id, known] : m_known)
        tops += id.pid;
    const QList<Process> everyone = m_processes.look(*m_host, tops);
    const qint64 nowMs = m_host->nowMs();
    std::map<ProcessId, Known> living;
    std::map<ProcessId, std::chrono::steady_clock::time_point> deadlines;
    for (const JobTree& tree : findJobs(everyone, catalog)) {
        const ProcessId id = tree.top.process.id;
        Known& known = living[id] = std::move(m_known[id]);
        // A script has proved to be a Trainer, or has gone on to another run.
        if ((known.latest.task.trainer != tree.top.trainer || known.scriptsRun != tree.provenRun) &&
            !known.pending.valid())
            known = {.scriptsRun = tree.provenRun};
        const bool isSettled =
            known.isProven || (!known.runDir.isEmpty() && nowMs - tree.top.process.startedMs > kSettlingMs);
        const bool isSame = std::exchange(known.processes, tree.processes) == tree.processes;
        if (isSame && isSettled && !isThorough && !m_processes.isTurnOf(id.pid))
            continue;
        const JobView job(m_host, tree);
        if (known.latest.task.trainer)
            known.latest.task.processes = job.processes();
        else
            known.latest.task = job.outline();
        if (known.pending.valid())
            continue;
        std::optional<Flags> flags;
        if (const RunRecord* record = catalog.recordOf(tree.top.process); !known.latest.task.lacksConfigFile)
            flags = known.latest.task.flags;
        else if (record && !record->startedWith.lacksConfigFile &&
                 record->startedWith.command == known.latest.task.command)
            flags = record->startedWith.flags;
        known.pending = executor().submit([host = m_host, job, everyone, flags,
                                           proven = known.isProven ? std::optional(known.latest.clues) : std::nullopt] {
            const Task task = job.describe(everyone, flags);
            return Reading{task, proven ? *proven : gatherClues(*host, job.query(task))};
        });

        deadlines[id] = std::chrono::steady_clock::now() + m_patience;
    }
    m_known = std::move(living);

    QList<RunCandidates> clues;
    for (auto& [id, known] : m_known) {
        if (known.pending.valid() && known.pending.wait_until(deadlines[id]) == std::future_status::ready)
            known.latest = known.pending.get();
        RunCandidates& own = clues.emplaceBack(known.latest.clues);
        // A script may go on to another run, and is tied by what it writes now.
        const RunRecord* record = catalog.recordOf(known.latest.task.processes.value(0));
        const QString before = known.runDir.isEmpty() && record ? record->location.folder : known.runDir;
        if (!before.isEmpty() &&
            (own.byArguments.isEmpty() ? known.scriptsRun.isEmpty() : own.byArguments.contains(before)))
            own.byMemory = {before};
    }
    const QStringList runs = assignRuns(clues);
    QList<Task> tasks;
    for (qsizetype number = 0; auto& [id, known] : m_known) {
        Task task = known.latest.task;
        task.runDir = runs[number++];
        known.isProven = known.latest.clues.byPid == QStringList{task.runDir};
        known.runDir = task.runDir;
        task.sharesRunDir = !task.runDir.isEmpty() && runs.count(task.runDir) > 1;
        for (qsizetype other = 0; const auto& [otherId, job] : m_known) {
            if (runs[other++].isEmpty() && !known.isProven && job.latest.clues.byArguments == QStringList{task.runDir})
                task.rivals += otherId.pid;
        }
        // A lone process that ended while it was being read is no task.
        if (task.processes.size() > 1 || m_host->processes()->process(id.pid).value_or(Process()).id == id)
            tasks += task;
    }
    std::ranges::sort(tasks, std::greater(),
                      [](const Task& task) { return std::pair(task.id.startTicks, task.id.pid); });
    return m_jobs.join(tasks, everyone, catalog, m_patience);
}

} // namespace tw
