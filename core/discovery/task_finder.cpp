#include "discovery/task_finder.h"

#include "base/executor.h"
#include "discovery/job_view.h"
#include "discovery/pane_copying.h"

namespace tw {
namespace {

/// Gives the tasks the folders and logs that the user has attached to them.
void applyChoices(QList<Task>& tasks, const RunCatalog& catalog, const Reasons& reasons) {
    for (Task& task : tasks) {
        const JobChoice* choice = catalog.choiceOn(task.id);
        if (choice && !choice->logFile.isEmpty()) {
            reasons.onLog(task.id.pid, "You have attached that log to it.");
            task.output = {Output::File, choice->logFile};
        }
        if (choice && !choice->folder.isEmpty() && std::ranges::count(tasks, choice->folder, &Task::runDir) == 0) {
            reasons.onFolder(task.id.pid, "You have attached that folder to it.");
            task.runDir = choice->folder;
            task.sharesRunDir = false;
        }
        if (choice && task.runDir == choice->folder)
            task.isFolderGuessed = false;
        if (choice && !choice->folder.isEmpty())
            task.problems.removeIf([](const Problem& problem) { return problem.kind == Problem::SeveralFoldersFit; });
    }
}

void noteSharedLogs(QList<Task>& tasks, const QList<Task>& otherJobs) {
    const QList<Task> jobs = tasks + otherJobs;
    for (Task& task : tasks) {
        task.sharesLog = std::ranges::any_of(
            jobs, [&](const Task& other) { return other.id != task.id && other.output.sharesFileWith(task.output); });
    }
}

} // namespace

QList<JobTree> TaskFinder::findJobs(const QList<Process>& everyone, const RunCatalog& catalog) {
    const auto inspect = [this](const Process& process) { return m_host->processes()->inspect(process); };
    if (m_unknownCommands.size() > 2 * everyone.size()) // Most of them have ended.
        m_unknownCommands.clear();
    QList<JobTree> jobs = findJobTrees(everyone, inspect, {}, m_reasons, &m_unknownCommands);
    QSet<qint64> taken;
    for (const JobTree& job : std::as_const(jobs)) {
        for (const Process& process : job.processes)
            taken += process.id.pid;
    }
    const QList<ProvenScript> scripts = m_scripts.look(m_host, everyone, taken, m_processes, catalog, m_timeLimit / 4);
    if (!scripts.isEmpty())
        jobs = findJobTrees(everyone, inspect, scripts, m_reasons, &m_unknownCommands);
    m_rayWorkers.addToJobs(*m_host, everyone, jobs, m_reasons);
    qCDebug(discoveryLog) << "scanned" << everyone.size() << "processes and found" << jobs.size() << "jobs";
    return jobs;
}

QList<Task> TaskFinder::scan(const RunCatalog& catalog, bool isThorough) {
    /// While a task is younger than this, every scan looks for better evidence of its folder.
    constexpr qint64 kSettlingMs = 60'000;
    if (isThorough)
        m_processes = {};
    QSet<qint64> tops;
    for (const auto& [id, known] : m_known)
        tops += id.pid;
    tops += m_pythonJobs.topPids();
    const QList<Process> everyone = m_processes.look(*m_host, tops);
    updatePaneCopies(m_host, everyone); // What a job has printed may show that it trains.
    const qint64 nowMs = m_host->nowMs();
    std::map<ProcessId, Known> living;
    std::map<ProcessId, std::chrono::steady_clock::time_point> deadlines;
    for (const JobTree& tree : findJobs(everyone, catalog)) {
        const ProcessId id = tree.top.process.id;
        Known& known = living[id] = std::move(m_known[id]);
        // A script has proved to be a Trainer, or has gone on to another run.
        if ((known.latest.task.trainer != tree.top.trainer->name() || known.scriptsRun != tree.provenRun) &&
            !known.pending.valid())
            known = {.scriptsRun = tree.provenRun};
        const bool isSettled =
            known.isProven || (!known.runDir.isEmpty() && nowMs - tree.top.process.startedMs > kSettlingMs);
        const bool isSame = std::exchange(known.processes, tree.processes) == tree.processes;
        if (isSame && isSettled && !isThorough && !m_processes.isTurnOf(id.pid))
            continue;
        const JobView job(m_host, tree, m_reasons);
        if (!known.latest.task.trainer.isEmpty())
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
        known.pending =
            executor().submit([host = m_host, job, everyone, flags,
                               proven = known.isProven ? std::optional(known.latest.candidates) : std::nullopt] {
                const Task task = job.describe(everyone, flags);
                return Reading{task, proven ? *proven : findRunCandidates(*host, job.query(task))};
            });

        deadlines[id] = std::chrono::steady_clock::now() + m_timeLimit;
    }
    m_known = std::move(living);

    QList<RunCandidates> candidates;
    for (auto& [id, known] : m_known) {
        if (known.pending.valid() && known.pending.wait_until(deadlines[id]) == std::future_status::ready) {
            known.latest = known.pending.get();
        } else if (known.pending.valid()) {
            qCDebug(discoveryLog) << "task" << id.pid << "- its files have not answered yet";
            m_reasons.onFolder(id.pid, "Its folders did not answer in time.");
        }
        RunCandidates& own = candidates.emplaceBack(known.latest.candidates);
        own.pid = id.pid;
        // An earlier tie does not bind a script, which may have gone on to another run.
        const RunRecord* record = catalog.recordOf(known.latest.task.processes.value(0));
        const QString before = known.runDir.isEmpty() && record ? record->location.folder : known.runDir;
        if (!before.isEmpty() &&
            (own.byArguments.isEmpty() ? known.scriptsRun.isEmpty() : own.byArguments.contains(before)))
            own.byEarlierTie = {before};
    }
    const QStringList runs = assignRuns(candidates, m_reasons);
    QList<Task> tasks;
    for (qsizetype number = 0; auto& [id, known] : m_known) {
        Task task = known.latest.task;
        task.runDir = runs[number++];
        known.isProven = known.latest.candidates.byPid == QStringList{task.runDir};
        if (std::exchange(known.runDir, task.runDir) != task.runDir)
            qCDebug(discoveryLog).noquote()
                << "task" << id.pid << "- folder:" << task.runDir << "log:" << task.output.path;
        task.sharesRunDir = !task.runDir.isEmpty() && runs.count(task.runDir) > 1;
        for (qsizetype other = 0; const auto& [otherId, job] : m_known) {
            if (runs[other++].isEmpty() && !known.isProven &&
                job.latest.candidates.byArguments == QStringList{task.runDir})
                task.rivals += otherId.pid;
        }

        if (task.processes.size() > 1 || m_host->processes()->process(id.pid).value_or(Process()).id == id)
            tasks += task;
        else
            m_reasons.onProcess(id.pid, "It ended while it was being read.");
    }
    tasks += m_pythonJobs.findTasks({everyone, tasks, m_processes, catalog, m_timeLimit / 2, isThorough});
    applyChoices(tasks, catalog, m_reasons);
    noteSharedLogs(tasks, m_pythonJobs.otherJobs());
    // A job that is no longer listed has its last words in its log.
    m_closingPanes.watch(updatePaneCopies(m_host, everyone, tasks), everyone);
    m_exits.update(*m_host, tasks);
    std::ranges::sort(tasks, std::greater(),
                      [](const Task& task) { return std::pair(task.id.startTicks, task.id.pid); });
    return m_jobs.join(tasks, everyone, catalog, m_timeLimit);
}

} // namespace tw
