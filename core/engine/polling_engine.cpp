#include "engine/polling_engine.h"

#include "base/logging.h"
#include "engine/history/history_recorder.h"
#include "engine/named_job.h"
#include "engine/stacks/stack_dumper.h"
#include "engine/watching/watch_duties.h"
#include "engine/wsl_watch.h"
#include "model/host_path.h"
#include "model/host_spec.h"
#include "trainers/trainer.h"

namespace tw {

PollingEngine::PollingEngine(const EngineSetup& setup, QObject* parent)
    : Engine(parent), m_store(setup.store), m_history(m_store.historyFolder()),
      m_fileCopies(setup.followed ? nullptr : std::make_shared<FileCopies>(m_history.fileCopiesPath())),
      m_pool(setup.host, setup.askpassProgram, m_fileCopies), m_selection{setup.followed} {
    connect(&m_stops, &StopSupervisor::signalled, this, [this](const Task& task, const QString& reason) {
        if (HostMonitor* monitor = m_monitors.value(task.hostName))
            monitor->noteStopped(task, reason);
    });
    if (setup.role && setup.role->kind == WatchingProgram::Watcher) {
        m_selection.isUnattended = true;
        m_selection.under = HostPath::parse(setup.role->under);
    }
    if (setup.notifyStore) {
        publishWatcher({}, false);
        m_duties = std::make_unique<WatchDuties>(setup, this, &m_stops, m_monitors);
        connect(duties(), &WatchDuties::watcherSeen, this, &PollingEngine::publishWatcher);
    }
    if (!m_duties || !m_duties->guards())
        connect(&m_stops, &StopSupervisor::guardProven, &m_stops, &StopSupervisor::stopForGuard);
    if (!setup.followed) // On a worker, because this loads the profiles while the window is being built.
        executor().submit(
            this, [] { return profileProblems(); },
            [this](const Problems& problems) {
                if (!problems.isEmpty())
                    emit problemArose(problems.first());
            });
    connect(&m_deviceWatch, &DeviceWatch::changed, this, &PollingEngine::publishDevices);
    if (!setup.followed)
        m_recorder = std::make_unique<HistoryRecorder>(this, m_history, m_fileCopies);
    addMonitor(setup.host);
    if (!setup.followed && m_selection.under.path.isEmpty())
        watchForWslHosts(this, [this](const QString& name) { carryOut(command::AddHost{name}); });
}

PollingEngine::~PollingEngine() {
    qDeleteAll(std::exchange(m_monitors, {}));
    m_recorder.reset();
    m_stops.waitForStops();
    m_duties.reset();
    executor().finishEssentialWork(std::chrono::seconds(30)); // The disk that is saved to may hang.
}

void PollingEngine::send(const Command& command) {
    std::visit(
        [this](const auto& each) {
            if constexpr (!requires { each.id; })
                carryOut(each);
            else if (HostMonitor* monitor = m_monitors.value(each.id.host)) // A command on one run.
                monitor->carryOut(each);
        },
        command);
}

void PollingEngine::addMonitor(const HostPtr& host) {
    qCDebug(engineLog) << "Watching the host" << host->name();
    const auto* monitor = m_monitors[host->name()] = new HostMonitor(host, m_store, m_selection, this);
    connect(monitor, &HostMonitor::tasksChanged, this, &PollingEngine::gatherTasks);
    if (!m_selection.followed)
        m_deviceWatch.addHost(host);
}

void PollingEngine::gatherTasks() {
    QList<Task> tasks;
    QList<Task> otherJobs;
    for (const HostMonitor* monitor : std::as_const(m_monitors)) {
        tasks += monitor->tasks();
        otherJobs += monitor->otherJobs();
    }
    tasks = withoutLocalDrivers(tasks);
    std::ranges::stable_sort(tasks, std::greater(), &Task::startedMs);
    std::ranges::stable_sort(otherJobs, std::greater(), &Task::startedMs);
    publishTasks(tasks, otherJobs);
}

void PollingEngine::finishSending() {
    if (m_duties && m_duties->notifier())
        m_duties->notifier()->finishSending(std::chrono::seconds(5));
}

QMap<QString, HostStatus> PollingEngine::hosts() const {
    QMap<QString, HostStatus> statuses;
    for (const HostMonitor* monitor : m_monitors) {
        if (monitor->host()->isRemote())
            statuses.insert(monitor->host()->name(), {monitor->host()->outage(), monitor->hasAnswered()});
    }
    return statuses;
}

HostPtr PollingEngine::host(const QString& name) const {
    return m_monitors.contains(name) ? m_monitors[name]->host() : nullptr;
}

bool PollingEngine::lists(const RunId& id) const {
    return m_monitors.contains(id.host) && m_monitors[id.host]->lists(id.key);
}

bool PollingEngine::hasLooked() const {
    return m_monitors.first()->hasLooked() && std::ranges::none_of(m_monitors, &HostMonitor::isOpening);
}

void PollingEngine::carryOut(const command::Open& open) {
    const HostPath address = typedHostPath(open.address);
    carryOut(command::AddHost{address.host});
    if (isWslHost(address.host)) // The user has named it, so it may be started.
        carryOut(command::Reconnect{address.host});
    if (HostMonitor* monitor = m_monitors.value(address.host))
        monitor->open(address.path);
}

void PollingEngine::carryOut(const command::Watch& watch) {
    m_selection.watched = watch.ids;
    forEachMonitor(&HostMonitor::update);
}

void PollingEngine::carryOut(const command::Refresh& /*refresh*/) {
    forEachMonitor(&HostMonitor::refresh);
    m_deviceWatch.refresh();
}

void PollingEngine::carryOut(const command::KeepColours& keep) {
    forEachMonitor([&](HostMonitor* monitor) { monitor->carryOut(keep); });
}

void PollingEngine::carryOut(const command::ListOtherUsers& others) {
    m_selection.listsOtherUsers = others.lists;
    forEachMonitor(&HostMonitor::update);
}

void PollingEngine::carryOut(const command::AddHost& add) {
    if (m_monitors.contains(add.name))
        return;
    if (const auto host = m_pool.get(add.name, add.token)) {
        addMonitor(*host);
        emit hostsChanged();
    } else {
        emit problemArose(host.problem());
    }
}

void PollingEngine::carryOut(const command::RemoveHost& remove) {
    const HostMonitor* monitor = remove.name.isEmpty() ? nullptr : m_monitors.take(remove.name);
    if (!monitor)
        return;
    m_pool.drop(remove.name);
    m_deviceWatch.removeHost(remove.name);
    delete monitor;
    gatherTasks();
    for (const RunId& id : snapshots().keys()) {
        if (id.host == remove.name)
            removeRun(id);
    }
    emit hostsChanged();
}

void PollingEngine::carryOut(const command::Reconnect& reconnect) {
    if (const HostPtr lost = host(reconnect.name))
        lost->reconnect();
}

void PollingEngine::carryOut(const command::DumpStacks& dump) {
    const SummaryPtr before = dump.run;
    const HostPtr runsOn = host(before->hostName);
    if (!runsOn || !before->task)
        return;
    executor().submit(
        this, [runsOn, task = *before->task] { return dumpStacks(runsOn, task); },
        [this, before, id = before->task->id](StackDump stacks) {
            const auto after = std::ranges::find_if(
                snapshots(), [&](const SummaryPtr& run) { return run->task && run->task->id == id; });
            addProgress(stacks, *before, after == snapshots().end() ? *before : **after);
            emit stacksDumped(id, stacks);
        });
}

void PollingEngine::carryOut(const command::SetGuard& guard) {
    const auto task = std::ranges::find(tasks(), guard.task, &Task::id);
    if (m_duties && m_duties->guards() && task != tasks().end())
        m_duties->guards()->set(*task, guard.rules);
    else
        m_stops.setGuard(guard.task, guard.rules);
    forEachMonitor(&HostMonitor::update);
}

void PollingEngine::carryOut(const command::StartWatcher& /*start*/) {
    if (m_duties)
        m_duties->startWatcher();
}

void PollingEngine::carryOut(const command::EndWatcher& /*end*/) {
    if (m_duties)
        m_duties->endWatcher();
}

} // namespace tw
