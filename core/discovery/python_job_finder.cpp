#include "discovery/python_job_finder.h"

#include "base/executor.h"
#include "base/secrets.h"

#include <set>

namespace tw {
namespace {

/// Until a job is this old, it is looked at in every scan, and later only in some: while it may still import a
/// framework, and while it may still load its model and data.
constexpr qint64 kImportingMs = 60'000;
constexpr qint64 kLoadingMs = 600'000;
/// A kernel's run advances if it was written just now, or lately and the kernel is busy.
constexpr qint64 kJustWrittenMs = 10'000;
constexpr qint64 kLatelyWrittenMs = 600'000;

/// The trainer whose command line this is. Null for most, since such a job is usually a task before it comes here.
const Trainer* trainerOfCommand(const Process& top) {
    const std::optional<KnownCommand> known = recogniseCommand(top.argv);
    return known && known->invocation.namesNoFolder ? known->trainer : nullptr;
}

} // namespace

QString PythonJobFinder::earlierFolderOf(const Job& job, const RunCatalog& catalog) {
    const RunRecord* record = catalog.recordOf(job.processes.tree.top.process);
    return job.tie.run.folder.isEmpty() && record ? record->location.folder : job.tie.run.folder;
}

void PythonJobFinder::startLook(Job& job, const Scan& scan) {
    const TrainerProcess& top = job.processes.tree.top;
    const qint64 ageMs = m_host->nowMs() - job.processes.own.mid(0, 2).last().startedMs;
    const bool isFull = !job.probe || scan.isThorough || scan.watch.isTurnOf(top.process.id.pid);
    const bool isChanging = job.signs.task ? isKernel(top.program) || (ageMs < kLoadingMs && !job.tie.run.isProven())
                                           : ageMs < kImportingMs;
    if (job.pending.valid() || !(isFull || isChanging))
        return;
    if (!job.probe)
        job.probe = std::make_shared<JobProbe>(m_host, m_reasons);
    const QString earlier = earlierFolderOf(job, scan.catalog);
    job.pending = executor().submit([probe = job.probe, processes = job.processes, everyone = scan.everyone, earlier,
                                     isFull] { return probe->look(processes, everyone, earlier, isFull); });
}

PythonJobFinder::Jobs PythonJobFinder::lookAtJobs(const Scan& scan) {
    QSet<qint64> taken;
    for (const Task& task : scan.knownTasks) {
        for (const Process& process : task.processes)
            taken += process.id.pid;
    }
    auto before = std::exchange(m_jobs, {});
    Jobs jobs;
    QList<JobTree> trees;
    for (const PythonJob& found : m_grouper.group(*m_host, scan.everyone, taken)) {
        const ProcessId& id = found.tree.top.process.id;
        Job& job = m_jobs[id] = std::move(before[id]);
        if (job.processes.tree.top.program != found.tree.top.program) { // It is new, or has executed another program.
            job = {};
            job.trainer = trainerOfCommand(found.tree.top.process);
        }
        job.processes = found;
        jobs.push_back(&job);
        trees += found.tree;
    }
    m_rayWorkers.addToJobs(*m_host, scan.everyone, trees, m_reasons);
    std::set<Job*> begun;
    for (qsizetype index = 0; Job * job : jobs) {
        job->processes.own += trees[index].processes.mid(job->processes.tree.processes.size());
        job->processes.tree = trees[index++];
        if (std::exchange(job->unmasked, job->processes.tree.processes) != job->unmasked)
            job->masked.clear();
        if (!job->pending.valid())
            begun.insert(job);
        startLook(*job, scan);
    }
    const auto deadline = std::chrono::steady_clock::now() + scan.timeLimit;
    for (Job* job : jobs) {
        const qint64 pid = job->processes.tree.top.process.id.pid;
        if (!job->pending.valid())
            continue;
        if (job->pending.wait_until(begun.contains(job) ? deadline : decltype(deadline)()) != std::future_status::ready)
            m_reasons.onProcess(pid, "Its folders did not answer in time.");
        else if (job->signs = job->pending.get(); !job->signs.task)
            m_reasons.onProcess(pid,
                                "It is not seen to have loaded PyTorch, JAX, TensorFlow or another such framework.");
    }
    std::erase_if(jobs, [](const Job* job) { return !job->signs.task; });
    return jobs;
}

bool PythonJobFinder::ownsLogsText(const Job& job, const Jobs& jobs, const Scan& scan) const {
    const Task& own = *job.signs.task;
    const auto isKnownRival = [&](const Task& other) { return own.output.sharesFileWith(other.output); };
    const auto isRival = [&](const Job* other) {
        // A script that starts trainings passes on their output. Two jobs of one script train, or neither does.
        const bool sharesPane = !job.signs.terminal.isEmpty() && other->signs.terminal == job.signs.terminal;
        return other->signs.logShowsTraining() && (sharesPane || isKnownRival(*other->signs.task)) &&
               (other->isTraining || other->signs.hasAutogradThread ||
                other->processes.tree.top.process.id.pid != job.processes.starter) &&
               scriptNameOf(other->signs.task->command) != scriptNameOf(own.command);
    };
    if (std::ranges::none_of(scan.knownTasks, isKnownRival) && std::ranges::none_of(jobs, isRival))
        return true;
    m_reasons.onProcess(own.id.pid, "Its log shows training, but another job prints to the same file.");
    return false;
}

bool PythonJobFinder::showsEvidence(const Job& job, const Jobs& jobs, const Scan& scan) const {
    const TrainerProcess& top = job.processes.tree.top;
    const qint64 pid = top.process.id.pid;
    if (runsTests(launchedBy(top.program).value_or(top.program))) {
        m_reasons.onProcess(pid, "It runs tests.");
        return false;
    }
    bool showsAny = true;
    if (job.signs.hasAutogradThread)
        m_reasons.onProcess(pid, "It has the thread that PyTorch starts for a backward pass.");
    else if (job.trainer)
        m_reasons.onProcess(pid, "Its command line is one of the trainer %1.", job.trainer->name());
    else if (job.signs.printsLosses && ownsLogsText(job, jobs, scan))
        m_reasons.onProcess(pid, "Its log has repeated lines with a loss.");
    else if (job.signs.showsTrainersBar && !job.signs.printsLosses && ownsLogsText(job, jobs, scan))
        m_reasons.onProcess(pid, "Its progress bar is cleared at regular steps, as the Trainer's is when it logs.");
    else if (job.tie.run.isProven() || job.tie.run.hasCheckpoint || job.tie.run.hasMetrics)
        m_reasons.onProcess(pid, "It writes the run in %1.", job.tie.run.folder);
    else if (job.isTraining || scan.catalog.recordOf(top.process))
        m_reasons.onProcess(pid, "Trainwatch has seen it train before.");
    else
        showsAny = false;
    if (!showsAny)
        m_reasons.onProcess(pid, "It has loaded a framework, but shows no backward pass, losses or checkpoint.");
    return showsAny;
}

bool PythonJobFinder::isAdvancing(const Job& kernel) const {
    const qint64 silenceMs = m_host->nowMs() - kernel.tie.run.writtenMs;
    // One training may go on for hours between two saves.
    const bool goesOn = kernel.isTraining || kernel.signs.hasAutogradThread || silenceMs < kLatelyWrittenMs;
    if (silenceMs < kJustWrittenMs || (kernel.signs.isBusy && goesOn))
        return true;
    m_reasons.onProcess(kernel.signs.task->id.pid,
                        "It is a notebook's kernel, which is a task only while its run advances.");
    return false;
}

bool PythonJobFinder::startsATask(const Job& job, const QList<Task>& tasks) const {
    const bool trainsItself = job.signs.hasAutogradThread || (job.tie.run.isProven() && !job.tie.run.isLogger);
    if (trainsItself && !job.signs.task->isKernel)
        return false;
    const Task own{.processes = job.processes.tree.processes};
    const bool starts =
        std::ranges::any_of(tasks, [&](const Task& task) { return own.hasPid(task.processes[0].parent); });
    if (starts)
        m_reasons.onProcess(job.signs.task->id.pid,
                            "It starts other trainings, so it is taken for a sweep. Only those trainings are tasks.");
    return starts;
}

Task PythonJobFinder::taskOf(Job& job, const QList<Task>& tasks) const {
    for (const Process& process : job.masked.isEmpty() ? job.unmasked : QList<Process>())
        job.masked.emplaceBack(process).argv = maskSecrets(process.argv);
    Task task = *job.signs.task;
    task.processes = job.masked;
    task.processes.removeIf([&](const Process& process) {
        return std::ranges::any_of(tasks, [&](const Task& other) { return other.hasPid(process.id.pid); });
    });
    for (const Process& process : std::as_const(task.processes)) {
        if (process.id != task.id)
            m_reasons.onProcess(process.id.pid, "It belongs to the job of process %1.", task.id.pid);
    }
    return task;
}

QSet<qint64> PythonJobFinder::topPids() const {
    QSet<qint64> pids;
    for (const auto& [id, job] : m_jobs) {
        if (job.signs.task)
            pids += id.pid;
    }
    return pids;
}

QList<ProcessId> PythonJobFinder::unexamined() const {
    QList<ProcessId> tops;
    for (const auto& [id, job] : m_jobs) {
        if (job.pending.valid() && !job.signs.task)
            tops += id;
    }
    return tops;
}

QList<Task> PythonJobFinder::findTasks(const Scan& scan) {
    const Jobs jobs = lookAtJobs(scan);
    QSet<QString> taken;
    for (const Task& task : scan.knownTasks)
        taken += task.runDir;
    QList<FolderClaim> claims;
    for (Job* job : jobs) {
        const Task& task = *job->signs.task;
        const JobChoice* choice = scan.catalog.choiceOn(task.id);
        FolderClaim claim{task.id.pid, job->signs.runs, earlierFolderOf(*job, scan.catalog), &job->tie};
        if (choice && !choice->folder.isEmpty())
            taken += choice->folder;
        if ((choice && !choice->folder.isEmpty()) || (task.isKernel && !job->signs.isBusy))
            claim.runs.removeIf(
                [&](const NearbyRun& run) { return !run.isProven() && run.folder != claim.earlierFolder; });
        claims += claim;
    }
    for (Job* job : jobs) { // One of the folders in dispute has found its owner, so the rest are weighed anew.
        if (job->tie.disputed.intersects(taken))
            job->tie.disputed.clear();
    }
    tieFolders(claims, taken, m_reasons);

    QList<Task> tasks;
    m_otherJobs.clear();
    for (auto each = jobs.rbegin(); each != jobs.rend(); ++each) { // Those that were started by another come first.
        Job& job = **each;
        const bool isChosen = scan.catalog.choiceOn(job.signs.task->id) != nullptr;
        if (startsATask(job, scan.knownTasks + tasks)) {
            job.isTraining = false;
            continue;
        }
        if (isChosen)
            m_reasons.onProcess(job.signs.task->id.pid, "You have chosen to watch it.");
        job.isTraining =
            isChosen || (showsEvidence(job, jobs, scan) && (!job.signs.task->isKernel || isAdvancing(job)));
        Task task = taskOf(job, tasks);
        if (!job.isTraining) {
            m_otherJobs += task;
            continue;
        }
        task.runDir = job.tie.run.folder;
        task.isFolderGuessed = !task.runDir.isEmpty() && job.tie.run.isGuess();
        task.loggingDir = job.tie.logger.folder.isEmpty() ? task.loggingDir : job.tie.logger.folder;
        task.trainer = (job.trainer && task.runDir.isEmpty() ? job.trainer : job.tie.run.trainer)->name();
        if (job.signs.buffersOutput && !job.signs.printsLosses && !isChosen)
            task.problems += Problem{Problem::OutputBuffered};
        if (!job.tie.undecided.isEmpty())
            task.problems += Problem{.kind = Problem::SeveralFoldersFit, .detail = job.tie.undecided.join(", "_L1)};
        tasks += task;
    }
    // What a task or another such job has started is a part of that.
    const QList<Task> all = tasks + m_otherJobs;
    m_otherJobs.removeIf([&](const Task& job) {
        return !job.isOwn || std::ranges::any_of(all, [&](const Task& other) {
            return other.id != job.id && other.hasPid(job.id.pid);
        });
    });
    return tasks;
}

} // namespace tw
