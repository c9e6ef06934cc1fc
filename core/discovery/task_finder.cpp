#include "discovery/task_finder.h"

#include "discovery/job_view.h"
#include "host/patient.h"

#include <QDateTime>

namespace tw {
namespace {

/// Start times count in hundredths of a second, and programs differ by a millisecond in when they think the boot was.
constexpr qint64 kSameStartMs = 4;
/// Until then, better evidence for a task's folder is looked for at every scan.
constexpr qint64 kSettlingMs = 60'000;

} // namespace

QList<JobTree> TaskFinder::findJobs(const QList<Process>& everyone) {
    const auto inspect = [this](const Process& process) { return m_host->inspect(process); };
    QList<JobTree> jobs = findJobTrees(everyone, inspect);
    QSet<qint64> taken;
    for (const JobTree& job : std::as_const(jobs)) {
        for (const Process& process : job.processes)
            taken += process.id.pid;
    }
    const QList<ProvenScript> scripts = m_scout.look(m_host, everyone, taken, m_processes, m_patience / 4);
    if (!scripts.isEmpty())
        jobs = findJobTrees(everyone, inspect, scripts);
    m_rayWorkers.adopt(*m_host, everyone, jobs);
    return jobs;
}

QList<Task> TaskFinder::scan(const Memory& memory, bool isThorough) {
    if (isThorough)
        m_processes = {};
    QSet<qint64> tops;
    for (const auto& [id, known] : m_known)
        tops += id.pid;
    const QList<Process> everyone = m_processes.look(*m_host, tops);
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    std::map<ProcessId, Known> living;
    std::map<ProcessId, std::chrono::steady_clock::time_point> deadlines;
    for (const JobTree& tree : findJobs(everyone)) {
        const ProcessId id = tree.top.process.id;
        Known& known = living[id] = std::move(m_known[id]);
        // A script has proved to be a Trainer, or has gone on to another run.
        if ((known.latest.task.trainer != tree.top.trainer || known.scriptsRun != tree.provenRun) &&
            !known.pending.valid())
            known = {.scriptsRun = tree.provenRun};
        const bool isSettled = known.isProven || (known.isTied && nowMs - tree.top.process.startedMs > kSettlingMs);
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
        known.pending = startErrand(
            [host = m_host, job, everyone, proven = known.isProven ? std::optional(known.latest.clues) : std::nullopt] {
                const Task task = job.describe(everyone);
                return Reading{task, proven ? *proven : gatherClues(*host, job.query(task))};
            });

        deadlines[id] = std::chrono::steady_clock::now() + m_patience;
    }
    m_known = std::move(living);

    QList<RunClues> clues;
    for (auto& [id, known] : m_known) {
        if (known.pending.valid() && known.pending.wait_until(deadlines[id]) == std::future_status::ready)
            known.latest = known.pending.get();
        RunClues& own = clues.emplaceBack(known.latest.clues);
        std::ranges::copy_if(own.byArguments, std::back_inserter(own.byMemory),
                             [&, startedMs = known.latest.task.startedMs](const QString& folder) {
                                 return qAbs(memory.runs.value(folder).taskSeenMs - startedMs) <= kSameStartMs;
                             });
    }
    const QStringList runs = assignRuns(clues);
    QList<Task> tasks;
    for (qsizetype number = 0; auto& [id, known] : m_known) {
        Task task = known.latest.task;
        task.runDir = runs[number++];
        known.isProven = known.latest.clues.byPid == QStringList{task.runDir};
        known.isTied = !task.runDir.isEmpty();
        // A lone process that ended while it was being read is no task.
        if (task.processes.size() > 1 || m_host->process(id.pid).value_or(Process()).id == id)
            tasks += task;
    }
    std::ranges::sort(tasks, std::greater(),
                      [](const Task& task) { return std::pair(task.id.startTicks, task.id.pid); });
    return m_jobs.join(tasks, everyone, memory, m_patience);
}

} // namespace tw
