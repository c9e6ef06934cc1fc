#include "engine/engine.h"

#include "base/executor.h"
#include "base/paths.h"
#include "engine/host_monitor.h"
#include "engine/named_job.h"
#include "engine/stopper.h"
#include "hosts/remote/ssh_config.h"
#include "hosts/remote/wsl.h"
#include "model/host_spec.h"

#include <QDir>

namespace tw {

RunId Engine::idOf(const Task& task) { return {task.hostName, HostMonitor::keyOf(task)}; }

void Engine::browse(const HostPath& typed, QObject* receiver,
                    const std::function<void(const FolderContents&)>& done) const {
    const auto list = [browsed = host(typed.host), typed] {
        const QString path = cleanPath(absoluteOn(*browsed, typed.path));
        const auto entries = browsed->list(path);
        return FolderContents{path, !entries && browsed->has(path, FileInfo::File), entries};
    };
    if (host(typed.host))
        executor().submit(receiver, list, done);
}

QStringList Engine::suggestedHosts() {
    QStringList names = sshAliases(QDir::homePath() + u"/.ssh/config"_s);
    for (const QString& distribution : wsl::installedDistributions())
        names += HostSpec{.distribution = distribution}.name();
    return names;
}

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

void Engine::publishTasks(QList<Task> tasks, QList<Task> otherJobs) {
    m_otherJobs = std::move(otherJobs);
    m_tasks = std::move(tasks);
    emit tasksChanged();
}

void Engine::publishRun(const RunId& id, const SummaryPtr& snapshot) {
    m_snapshots.insert(id, snapshot);
    emit runChanged(id, snapshot);
}

void Engine::publishDevices(QMap<QString, HostDevices> devices) {
    m_devices = std::move(devices);
    emit devicesChanged();
}

void Engine::publishWatcher(const WatcherStatus& watcher, bool isActing) {
    if (m_watcher == watcher && m_isActing == isActing)
        return;
    m_watcher = watcher;
    m_isActing = isActing;
    emit watcherChanged();
}

void Engine::removeRun(const RunId& id) {
    m_snapshots.remove(id);
    emit runRemoved(id);
}

} // namespace tw
