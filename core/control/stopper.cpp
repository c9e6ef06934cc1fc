#include "control/stopper.h"

#include "text/secrets.h"

#include <QCoreApplication>

namespace tw {
namespace {

/// A killed process can take this long to give back a large model's memory.
constexpr std::chrono::seconds kForceWait(20);

struct StopText {
    Q_DECLARE_TR_FUNCTIONS(StopText)
};

} // namespace

bool mayStop(const Host& host, const Task& task) { return task.isOwn || host.currentUser().isAdministrator; }

QString StopProgress::describe(const Survivor& survivor) {
    const qint64 pid = survivor.process.id.pid;
    return survivor.wasRefused
               ? StopText::tr("Process %1 is still running: the system refused the signal.").arg(pid)
               : StopText::tr(
                     "Process %1 was killed but has not gone. It may be stuck in a driver or on a file system.")
                     .arg(pid);
}

Stopper::Stopper(HostPtr host, const Task& task, std::chrono::milliseconds grace)
    : m_host(std::move(host)), m_graceEnd(grace, Qt::PreciseTimer) {
    for (const Process& process : task.processes)
        m_targets += Target{process, std::nullopt, false};
}

void Stopper::refreshTargets() {
    const QList<Process> everyone = m_host->processes();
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

StopProgress Stopper::advance(bool forceNow) {
    refreshTargets();
    if (!m_forceEnd && (forceNow || m_graceEnd.hasExpired()))
        m_forceEnd.emplace(kForceWait);
    const Signal signal = m_forceEnd ? Signal::Force : Signal::Polite;
    StopProgress progress;
    for (Target& target : m_targets) {
        // A job's own code can run this program; it has to live to see the stop through.
        if (target.process.id.pid == QCoreApplication::applicationPid())
            continue;
        if (std::exchange(target.sent, signal) != signal)
            target.wasRefused = m_host->signal(target.process.id, signal) == Delivery::Refused;
        progress.alive += StopProgress::Survivor{target.process, target.wasRefused};
    }
    const bool isHopeless = std::ranges::all_of(progress.alive, &StopProgress::Survivor::wasRefused);
    if (isHopeless || (m_forceEnd && m_forceEnd->hasExpired()))
        progress.phase = StopProgress::Done;
    else if (m_forceEnd)
        progress.phase = StopProgress::Forcing;
    else
        progress.secondsLeft = int((m_graceEnd.remainingTime() + 999) / 1000);
    return progress;
}

} // namespace tw
