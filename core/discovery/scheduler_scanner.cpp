#include "discovery/scheduler_scanner.h"

#include "base/executor.h"
#include "discovery/job_candidates.h"
#include "trainers/trainer.h"

#include <QHostAddress>
#include <QNetworkInterface>
#include <QProcess>

#include <QRegularExpression>

namespace tw {
namespace {

constexpr int kSearchesAtOnce = 16;

/// What Ray's entry point says of the job.
void readEntryPoint(Task& task, const QString& entryPoint) {
    task.command = QProcess::splitCommand(entryPoint);
    while (task.command.value(0).contains(u'=')) // Variables for the shell.
        task.command.removeFirst();
    const auto known = recogniseCommand(task.command);
    if (!known)
        return;
    task.trainer = known->trainer->name();
    task.flags = known->trainer->interpreted(parseFlags(known->invocation.arguments));
    const JobPlan plan = known->trainer->planOf(known->invocation, task.flags);
    task.taskType = plan.taskType;
    task.model = plan.model;
}

/// True for training that someone started by hand in a batch job that serves a notebook, an editor or a shell.
bool isInSession(const Task& task, const QList<Process>& everyone) {
    static const QRegularExpression sessionName(u"jupyter|dashboard/|code-?server|vscode|interactive"_s,
                                                QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression server(
        uR"((^|[/ ])(tmux|screen|SCREEN|sshd|jupyter[-\w]*|ipykernel\w*|code-server|\.vscode-server)([/: ]|$))"_s);
    if (task.output.kind == Output::Terminal || (task.job && task.job->name.contains(sessionName)))
        return true;
    qint64 pid = task.processes.value(0).parent;
    for (qsizetype left = everyone.size(); left > 0; --left) {
        const auto above = std::ranges::find(everyone, pid, [](const Process& process) { return process.id.pid; });
        if (above == everyone.end() || above->argv.value(0).contains("slurmstepd"_L1))
            return false;
        if (above->argv.mid(0, 3).join(u' ').contains(server))
            return true;
        pid = above->parent;
    }
    return false;
}

/// srun starts each rank by itself, so one training can look like several tasks.
std::optional<Task> asOneTraining(const QList<Task>& parts) {
    Task whole = parts.first();
    for (const Task& part : parts.mid(1)) {
        if (part.flags != whole.flags ||
            (!part.runDir.isEmpty() && !whole.runDir.isEmpty() && part.runDir != whole.runDir))
            return std::nullopt;
        whole.processes += part.processes;
        whole.runDir = whole.runDir.isEmpty() ? part.runDir : whole.runDir;
        whole.sharesRunDir = false; // Its ranks each write an event file.
    }
    return whole;
}

} // namespace

Task SchedulerScanner::taskOf(const ClusterJob& job) const {
    Task task;
    task.id = {0, qHash(job.id), m_host->serial()};
    task.hostName = m_host->name();
    task.job = job;
    task.startedMs = job.status == ClusterJob::Pending ? job.submittedMs : job.startMs.value_or(job.submittedMs);
    task.owner = m_host->currentUser();
    task.isOwn = true;
    task.trainer = genericTrainer().name();
    const QString errors = job.errorLog();
    if (errors == "/dev/null"_L1 && job.logFile != errors)
        task.output = {Output::File, job.logFile};
    else if (!errors.isEmpty() && errors != "/dev/null"_L1)
        task.output = {Output::File, errors, errors == job.logFile ? QString() : job.logFile};
    if (job.isRay())
        readEntryPoint(task, job.command);
    if (job.form == ClusterJob::RayDriver)
        task.problems += Problem{Problem::RayDriver};
    return task;
}

QList<Task> SchedulerScanner::join(QList<Task> tasks, const QList<Process>& everyone, const RunCatalog& catalog,
                                   std::chrono::milliseconds timeLimit) {
    const JobList list = m_scheduler->jobs(std::exchange(m_freshness, Scheduler::Recent), catalog.openJobs());
    if (std::exchange(m_problem, list.problem) != list.problem && list.problem)
        qCDebug(discoveryLog).noquote() << "scheduler:" << describe(*list.problem);
    m_hasScheduler = !list.isAbsent;
    m_ended.clear();
    for (const ClusterJob& job : list.jobs) {
        if (job.isOver()) {
            m_ended += job;
            continue;
        }
        const auto isInside = [&](const Task& task) {
            return task.isOwn && !job.isRay() && job.numbers.contains(task.environment.value(u"SLURM_JOB_ID"_s));
        };
        QList<Task> inside;
        for (Task& task : tasks) {
            if (isInside(task) && job.form != ClusterJob::Step)
                task.job = job;
            if (isInside(task))
                inside += task;
        }
        Task task = taskOf(job);
        const bool hasSteps =
            job.form == ClusterJob::Allocation && std::ranges::any_of(list.jobs, [&](const ClusterJob& other) {
                return other.form == ClusterJob::Step && other.numbers == job.numbers;
            });
        const bool isScripted = job.form == ClusterJob::Batch && std::ranges::none_of(inside, [&](const Task& part) {
                                    return isInSession(part, everyone);
                                });
        if (inside.isEmpty() && !hasSteps) {
            tasks += task;
        } else if (auto whole = isScripted ? asOneTraining(inside) : std::nullopt) {
            whole->id = task.id;
            whole->isOrphaned = false;
            const qint64 pid = whole->processes.first().id.pid;
            m_reasons.onProcess(pid, "It is the only training of the batch job %1, so it stands for that job.", job.id);
            if (whole->output.kind != Output::File) {
                m_reasons.onLog(pid, "The job's log, as its scheduler names it, is used instead.");
                whole->output = task.output;
            }
            tasks.removeIf(isInside);
            tasks += *whole;
        }
    }
    std::ranges::stable_sort(m_ended, std::greater(), &ClusterJob::submittedMs);
    QHash<QString, int> writers;
    for (const Task& task : std::as_const(tasks))
        ++writers[task.output.path];
    for (Task& task : tasks)
        task.ownsLog = (task.isWholeJob() || task.isPythonJob) && writers[task.output.path] == 1;
    tieToRuns(tasks, catalog, timeLimit);
    std::ranges::stable_sort(tasks, std::greater(), &Task::startedMs);
    return tasks;
}

void SchedulerScanner::tieToRuns(QList<Task>& tasks, const RunCatalog& catalog, std::chrono::milliseconds timeLimit) {
    const qint64 nowMs = m_host->nowMs();
    const auto deadline = std::chrono::steady_clock::now() + timeLimit;
    auto before = std::exchange(m_known, {});
    QList<std::pair<Task*, Known*>> onOtherNodes;
    QList<Known*> begun;
    QStringList allNodes;
    for (const Task& task : std::as_const(tasks))
        allNodes += task.job ? task.job->nodes : QString();
    for (Task& task : tasks) {
        if (!task.job || !task.processes.isEmpty() || task.job->isRay() || task.job->form == ClusterJob::Allocation)
            continue;
        ClusterJob job = *task.job;
        Known& known = m_known[job.id] = std::move(before[job.id]);
        onOtherNodes.append({&task, &known});
        if (known.startMs != job.startMs) // A requeued job may begin another run.
            known = {.startMs = job.startMs};
        if (job.status == ClusterJob::Pending || !known.due.hasExpired() || known.search.valid() ||
            begun.size() == kSearchesAtOnce)
            continue;
        // The longer a job has run, the less likely it is to begin a run now, so the searches become rarer.
        known.due.setRemainingTime(std::chrono::milliseconds(std::clamp<qint64>(
            (nowMs - task.startedMs) / 10, known.candidates.byLog.isEmpty() ? 5000 : 60'000, 600'000)));
        if (!task.ownsLog)
            job.logFile = job.errorFile = QString();
        known.search = executor().submit(
            [host = m_host, job, nodes = allNodes.join(u',')] { return findJobCandidates(*host, job, nodes); });
        begun += &known;
    }
    for (const Known* known : begun)
        known->search.wait_until(deadline);
    QList<RunCandidates> candidates;
    for (const auto& [task, known] : onOtherNodes) {
        if (known->search.valid() && known->search.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            known->candidates = known->search.get();
        RunCandidates& own = candidates.emplaceBack(known->candidates);
        qint64 latestMs = -1;
        for (const RunRecord& record : catalog.runs) {
            const bool isOurs = record.job && task->job->isSameJob(*record.job);
            if (isOurs && !record.location.folder.isEmpty() && record.addedMs > latestMs) {
                own.byEarlierTie = {record.location.folder};
                latestMs = record.addedMs;
            } else if (!isOurs && record.taskSeenMs >= task->startedMs) {
                own.byArguments.removeAll(record.location.folder);
            }
        }
        for (QStringList* folders : {&own.byLog, &own.byEarlierTie, &own.byArguments})
            folders->removeIf(
                [&](const QString& folder) { return std::ranges::count(tasks, folder, &Task::runDir) > 0; });
        if (task->job->status == ClusterJob::Pending) // A running job has the better claim to a folder.
            own = {.byArguments = own.byEarlierTie};
    }
    for (qsizetype index = 0; const QString& run : assignRuns(candidates))
        onOtherNodes[index++].first->runDir = run;
}

QList<Task> withoutLocalDrivers(QList<Task> tasks) {
    const QList<Task> all = tasks;
    tasks.removeIf([&](const Task& task) {
        if (!task.job || task.job->form != ClusterJob::RayDriver ||
            !QNetworkInterface::allAddresses().contains(QHostAddress(task.job->nodes)))
            return false;
        return std::ranges::any_of(all, [&](const Task& local) {
            return local.hostName.isEmpty() && local.hasPid(task.job->driverPid) && local.startedMs <= task.startedMs;
        });
    });
    return tasks;
}

} // namespace tw
