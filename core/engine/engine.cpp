#include "engine/engine.h"

#include "engine/host_monitor.h"
#include "engine/stopper.h"

namespace tw {

RunId Engine::idOf(const Task& task) { return {task.hostName, HostMonitor::keyOf(task)}; }

QString Engine::whyNotStoppable(const RunSummary& run) const {
    const HostPtr runsHost = host(run.hostName);
    if (run.outage || !runsHost)
        return tr("It cannot be stopped until %1 can be reached.").arg(run.hostName);
    if (run.task)
        return obstacleToStop(*runsHost, *run.task);
    if (isLive(run.state()))
        return tr(
            "This run cannot be stopped from here: no task in sight is known to write it. Stop it where it was started.");
    return tr("This run is not running.");
}

void Engine::publishTasks(QList<Task> tasks) {
    m_tasks = std::move(tasks);
    emit tasksChanged();
}

void Engine::publishRun(const RunId& id, const SummaryPtr& snapshot) {
    m_snapshots.insert(id, snapshot);
    emit runChanged(id, snapshot);
}

void Engine::removeRun(const RunId& id) {
    m_snapshots.remove(id);
    emit runRemoved(id);
}

} // namespace tw
