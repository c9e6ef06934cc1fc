#include "engine/stopper.h"

#include "base/language.h"
#include "base/lists.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "trainers/trainer.h"

#include <QCoreApplication>

namespace tw {
namespace {

/// A killed process can take this long to give back a large model's memory.
constexpr std::chrono::seconds kForceWait(20);
constexpr std::chrono::seconds kFirstJobCheck(3);
/// Slurm usually kills what is left after 30 s, and is asked twice a minute.
constexpr std::chrono::seconds kLongestCancel(100);
/// After a save, the other ranks close their files and the trainer removes old checkpoints.
constexpr std::chrono::seconds kAfterSave(10);
constexpr std::chrono::minutes kLongestSave(30);
/// After Ctrl-C has ended the training, its launchers exit. A helper that the Ctrl-C did not reach never will.
constexpr std::chrono::seconds kAfterInterrupt(3);

/// A trainer's own command trains in its own process unless it has started another to do so.
bool launchesRanks(const Process& process, const QList<Process>& processes) {
    const auto program = process.isFork ? std::nullopt : programOf(process.argv);
    if (!program || launchedBy(*program))
        return program.has_value();
    const auto known = recogniseCommand(process.argv);
    return known && known->invocation.isWrapper && std::ranges::any_of(processes, [&](const Process& child) {
               return child.parent == process.id.pid && !child.isFork && recogniseCommand(child.argv);
           });
}

QString scriptOf(const Process& process) { return baseName(programOf(process.argv).value_or(Program()).path); }

} // namespace

QList<ProcessId> trainingProcesses(const QList<Process>& processes) {
    QList<ProcessId> launchers;
    QList<ProcessId> trainers;
    for (const Process& process : processes) {
        const auto parent =
            std::ranges::find(processes, process.parent, [](const Process& other) { return other.id.pid; });
        const bool isLaunched = parent == processes.end() || launchers.contains(parent->id);
        // In some frameworks, rank 0 starts the other ranks by running its own script again.
        const bool isFurtherRank = !isLaunched && trainers.contains(parent->id) && !process.isFork &&
                                   !scriptOf(process).isEmpty() && scriptOf(process) == scriptOf(*parent);
        if (isLaunched && launchesRanks(process, processes))
            launchers += process.id;
        else if (isLaunched || isFurtherRank)
            trainers += process.id;
    }
    return trainers;
}

QString obstacleToStop(const Host& host, const Task& task) {
    if (task.job && task.isWholeJob() && task.job->form == ClusterJob::RayDriver)
        return describe({Problem::RayDriver});
    if (task.job && task.isWholeJob() && task.job->form == ClusterJob::Allocation)
        return Tr::tr("This is an interactive allocation, which Trainwatch never gives up. Training inside it is "
                      "listed as a step, or as a task once its node is added as a host.");
    if (task.isOwn || host.currentUser().isAdministrator)
        return {};
    return task.isOnWindows
               ? Tr::tr("This task belongs to %1. To stop it, run Trainwatch as administrator.").arg(task.owner.name)
               : Tr::tr("This task belongs to %1. Only its owner or root can stop it.").arg(task.owner.name);
}

QStringList StopProgress::shortcomings() const {
    QStringList sentences;
    if (refusal)
        sentences += describe(*refusal);
    if (isJobLeft)
        sentences += Tr::tr("The job was cancelled, but the scheduler has not yet confirmed its end.");
    for (const Survivor& survivor : alive)
        sentences +=
            (survivor.wasRefused
                 ? Tr::tr("Process %1 is still running: the system refused the signal.")
                 : Tr::tr("Process %1 was killed but has not gone. It may be stuck in a driver or on a file system."))
                .arg(survivor.process.id.pid);
    return sentences;
}

Stopper::Stopper(HostPtr host, const Task& task, const StopRules& rules)
    : m_host(std::move(host)), m_isOnWindows(task.isOnWindows), m_grace(rules.grace),
      m_saveWatch(rules.awaitsSave ? std::make_shared<SaveWatch>(m_host, task) : nullptr),
      m_job(task.isWholeJob() ? task.job : std::nullopt) {
    for (const Process& process : task.processes)
        m_targets += Target{process, std::nullopt, false};
}

void Stopper::refreshTargets() {
    const QList<Process> everyone = m_host->processes() ? m_host->processes()->all() : QList<Process>();
    m_targets.removeIf([&](const Target& target) {
        return std::ranges::find(everyone, target.process.id, &Process::id) == everyone.end();
    });
    for (qsizetype parent = 0; parent < m_targets.size(); ++parent) {
        for (Process process : everyone) {
            const bool isKnown =
                process.parent != m_targets[parent].process.id.pid ||
                std::ranges::any_of(m_targets, [&](const Target& target) { return target.process.id == process.id; });
            const auto program = isKnown ? std::nullopt : programOf(process.argv);
            const bool isAnotherJob =
                program && !process.isFork && std::ranges::any_of(allTrainers(), [&](const Trainer* trainer) {
                    return trainer->recognise(*program).value_or(Invocation()).isWrapper;
                });
            if (!isKnown && !isAnotherJob) {
                process.argv = maskSecrets(process.argv);
                m_targets += Target{process, std::nullopt, false};
            }
        }
    }
}

void Stopper::findTrainers() {
    const QList<ProcessId> trainers = trainingProcesses(mapped(m_targets, &Target::process));
    for (Target& target : m_targets) {
        target.trains = trainers.contains(target.process.id);
        target.isAskedFirst =
            target.trains && m_host->processes()->handlesPoliteSignal(target.process.id).value_or(true);
    }
}

std::chrono::milliseconds Stopper::interruptIfPossible(bool forceNow) const {
    const bool isSent =
        !forceNow && m_grace.count() > 0 && m_host->processes()->interrupt(mapped(m_targets, &Target::process));
    return isSent ? m_grace : std::chrono::milliseconds();
}

void Stopper::lookForSaves(bool isDeciding) {
    if (!m_saveWatch || std::ranges::none_of(m_targets, &Target::trains)) {
        m_saves.clear();
        return;
    }
    if (!isDeciding && !m_nextLook.hasExpired())
        return;
    // A job often hangs because its file system does, and must be killed all the same.
    const auto saves = executor().runWithin(
        m_saveLooks, [watch = m_saveWatch] { return watch->look(); },
        std::chrono::milliseconds(isDeciding ? 3000 : 50));
    if (saves) {
        m_saves = *saves;
        m_nextLook = Deadline(std::chrono::seconds(1));
    }
}

bool Stopper::awaitsSave() {
    if (!m_awaitedSaves) {
        m_awaitedSaves = m_saves;
        m_lastSaveEnd = Deadline(kLongestSave);
    }
    if (std::ranges::any_of(*m_awaitedSaves, [this](const QString& path) { return m_saves.contains(path); }))
        m_saveEnd = Deadline(kAfterSave);
    return !m_saveEnd.hasExpired() && !m_lastSaveEnd.hasExpired();
}

StopProgress Stopper::advanceJob(const ClusterJob& job) {
    if (!m_scheduler) {
        m_scheduler = schedulerOf(m_host);
        if (const auto refusal = m_scheduler->cancel(job))
            return {StopProgress::Done, 0, {}, refusal};
        m_firstCheck.emplace(kFirstJobCheck);
        m_forceEnd.emplace(kLongestCancel);
    }
    if (m_firstCheck && !m_firstCheck->hasExpired())
        return {StopProgress::Cancelling, 0, {}};
    const JobList list =
        m_scheduler->jobs(std::exchange(m_firstCheck, std::nullopt) ? Scheduler::Now : Scheduler::Recent, {});
    const bool isLeft = list.problem || std::ranges::any_of(list.jobs, [&](const ClusterJob& other) {
                            return other.id == job.id && !other.isOver();
                        });
    const bool waitsOn = isLeft && m_forceEnd && !m_forceEnd->hasExpired();
    return {waitsOn ? StopProgress::Cancelling : StopProgress::Done, 0, {}, std::nullopt, isLeft};
}

StopProgress Stopper::advance(bool forceNow) {
    if (m_job)
        return advanceJob(*m_job);
    refreshTargets();
    const bool isFirst = !m_graceEnd;
    if (!m_graceEnd) {
        findTrainers();
        m_graceEnd.emplace(m_isOnWindows ? interruptIfPossible(forceNow) : m_grace);
    }
    if (m_isOnWindows && std::ranges::none_of(m_targets, &Target::trains) &&
        m_graceEnd->remainingTime() > kAfterInterrupt)
        m_graceEnd.emplace(kAfterInterrupt);
    const bool isGraceOver = m_graceEnd->hasExpired();
    if (!isFirst && !m_forceEnd && !forceNow)
        lookForSaves(isGraceOver && !m_awaitedSaves);
    if (!m_forceEnd && (forceNow || (isGraceOver && !awaitsSave())))
        m_forceEnd.emplace(kForceWait);
    const Signal signal = m_forceEnd ? Signal::Force : Signal::Polite;
    const bool asksOnlyTrainers = !m_forceEnd && std::ranges::any_of(m_targets, [](const Target& target) {
        return target.isAskedFirst && !target.wasRefused;
    });
    StopProgress progress;
    for (Target& target : m_targets) {
        // A job's own code can run this program; it has to live to see the stop through.
        if (!m_host->isRemote() && target.process.id.pid == QCoreApplication::applicationPid())
            continue;
        const bool isDue = m_isOnWindows ? signal == Signal::Force : target.isAskedFirst || !asksOnlyTrainers;
        if (isDue && std::exchange(target.sent, signal) != signal)
            target.wasRefused = m_host->processes()->signal(target.process.id, signal) == Delivery::Refused;
        progress.alive += StopProgress::Survivor{target.process, target.wasRefused};
    }
    const bool isHopeless = std::ranges::all_of(progress.alive, &StopProgress::Survivor::wasRefused);
    if (isHopeless || (m_forceEnd && m_forceEnd->hasExpired()))
        progress.phase = StopProgress::Done;
    else if (m_forceEnd)
        progress.phase = StopProgress::Forcing;
    else if (isGraceOver)
        progress.phase = StopProgress::AwaitingSave;
    else
        progress.secondsLeft = int(std::chrono::ceil<std::chrono::seconds>(m_graceEnd->remainingTime()).count());
    return progress;
}

} // namespace tw
