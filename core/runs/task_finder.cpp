#include "runs/task_finder.h"

#include "runs/job_view.h"

#include <thread>

namespace tw {
namespace {

/// Start times count in hundredths of a second, and programs differ by a millisecond in when they think the boot was.
constexpr qint64 kSameStartMs = 4;

} // namespace

QList<Task> TaskFinder::scan(const Memory& memory) {
    const QList<Process> everyone = m_host->processes();
    std::map<ProcessId, Known> living;
    std::map<ProcessId, std::chrono::steady_clock::time_point> deadlines;
    for (const JobTree& tree :
         findJobTrees(everyone, [this](const Process& process) { return m_host->inspect(process); })) {
        const JobView job(m_host, tree);
        const ProcessId id = tree.top.process.id;
        Known& known = living[id] = std::move(m_known[id]);
        if (known.latest.task.trainer)
            known.latest.task.processes = job.outline().processes;
        else
            known.latest.task = job.outline();
        if (known.pending.valid())
            continue;
        std::packaged_task<Reading()> reading(
            [host = m_host, job, everyone, proven = known.isProven ? std::optional(known.latest.clues) : std::nullopt] {
                const Task task = job.describe(everyone);
                return Reading{task, proven ? *proven : gatherClues(*host, job.query(task))};
            });
        known.pending = reading.get_future();
        deadlines[id] = std::chrono::steady_clock::now() + m_patience;
        std::thread(std::move(reading)).detach();
    }
    m_known = std::move(living);

    QList<RunClues> clues;
    for (auto& [id, known] : m_known) {
        if (known.pending.wait_until(deadlines[id]) == std::future_status::ready)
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
        // A lone process that ended while it was being read is no task.
        const auto top = m_host->process(id.pid);
        if (task.processes.size() > 1 || (top && top->id == id))
            tasks += task;
    }
    std::ranges::sort(tasks, std::greater(),
                      [](const Task& task) { return std::pair(task.id.startTicks, task.id.pid); });
    return tasks;
}

} // namespace tw
