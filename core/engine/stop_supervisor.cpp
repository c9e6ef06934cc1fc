#include "engine/stop_supervisor.h"

#include "analysis/resuming.h"
#include "base/logging.h"
#include "engine/stopper.h"
#include "hosts/devices/release.h"

#include <QPointer>

#include <thread>

namespace tw {
namespace {

constexpr std::chrono::milliseconds kStopPause(100);

} // namespace

StopSupervisor::StopSupervisor(Engine* engine) : QObject(engine), m_engine(engine) {
    connect(&m_guardTimer, &QTimer::timeout, this, &StopSupervisor::checkGuards);
    m_guardTimer.setInterval(std::chrono::milliseconds(250));
}

GuardRules StopSupervisor::guardOf(const ProcessId& task) const {
    const auto guard = m_guards.find(task);
    return guard == m_guards.end() ? GuardRules() : guard->second.rules;
}

void StopSupervisor::setGuard(const ProcessId& task, const GuardRules& rules) {
    if (rules.isArmed())
        m_guards[task].rules = rules;
    else
        m_guards.erase(task);
    m_guardTimer.start();
    checkGuards();
}

void StopSupervisor::checkGuards() {
    std::map<ProcessId, SummaryPtr> runs;
    for (const SummaryPtr& run : m_engine->snapshots()) {
        if (run->task && m_guards.contains(run->task->id))
            runs[run->task->id] = run;
    }
    // A task that moves to another run is in none for a moment, and keeps its guard.
    std::erase_if(m_guards, [&](const auto& guard) {
        return !runs.contains(guard.first) && std::ranges::count(m_engine->tasks(), guard.first, &Task::id) == 0;
    });
    for (const auto& [id, run] : runs) {
        Guard& guard = m_guards[id];
        const std::optional<QString> reason = guard.check(*run, Clock::now().count());
        if (!reason || !run->task)
            continue;
        const StopRules rules = wouldSaveOverLastGood(*detailSoFar(run)) ? StopRules{{}, false} : guard.rules.stop;
        m_guards.erase(id);
        emit guardProven(*run->task, rules, *reason);
    }
    if (m_guards.empty())
        m_guardTimer.stop();
}

void StopSupervisor::stopForGuard(const Task& task, const StopRules& rules, const QString& reason) {
    emit m_engine->guardTriggered(task, reason);
    stop(task, rules, reason);
}

void StopSupervisor::stop(const Task& task, const StopRules& rules, const QString& reason) {
    const HostPtr host = m_engine->host(task.hostName);
    if (!host || m_stops.contains(task.id))
        return;
    qCDebug(engineLog) << "Stopping the task of pid" << task.id.pid << "for the reason" << reason;
    const auto running = m_stops[task.id] = std::make_shared<RunningStop>();
    running->host = host;
    const auto report = [this, task, reason](const StopProgress& progress, bool isFirst) {
        if (!progress.refusal && (isFirst || progress.phase == StopProgress::Done))
            emit signalled(task, reason);
        emit m_engine->stopProgressed(task, progress);
    };
    // One piece of work does it all, so that it needs no event loop and goes on while the program quits.
    executor().submit(
        this,
        [running, task, rules, report, tasks = m_engine->tasks(), self = QPointer<const QObject>(this)] {
            const QList<Device> held = findHeldDevices(running->host, task, tasks);
            Stopper stopper(running->host, task, rules);
            for (bool isFirst = true;; isFirst = false) {
                const StopProgress progress = stopper.advance(running->isForced);
                executor().post(self, [report, progress, isFirst] { report(progress, isFirst); });
                running->mayQuit = progress.phase >= StopProgress::Cancelling;
                if (progress.phase == StopProgress::Done)
                    return std::pair(progress, awaitRelease(running->host, task, held));
                std::this_thread::sleep_for(kStopPause);
            }
        },
        [this, task](const std::pair<StopProgress, DeviceRelease>& outcome) {
            m_stops.erase(task.id);
            emit m_engine->stopFinished(task, outcome.first, describe(outcome.second));
        });
}

void StopSupervisor::force(const ProcessId& task) {
    if (const auto running = m_stops.find(task); running != m_stops.end())
        running->second->isForced = true;
}

void StopSupervisor::waitForStops() {
    for (const auto& [task, running] : m_stops) {
        while (!running->mayQuit && !running->host->outage() && !executor().lacksThreads())
            std::this_thread::sleep_for(kStopPause);
    }
}

} // namespace tw
