#include "engine/polling_engine.h"

#include "base/logging.h"
#include "engine/named_job.h"
#include "model/host_path.h"
#include "trainers/trainer.h"

namespace tw {

PollingEngine::PollingEngine(EngineSetup setup, QObject* parent)
    : Engine(parent), m_setup(std::move(setup)), m_pool(m_setup.host, m_setup.askpassProgram) {
    connect(&m_stops, &StopSupervisor::signalled, this, [this](const Task& task, const QString& reason) {
        if (HostMonitor* monitor = m_monitors.value(task.hostName))
            monitor->noteStopped(task, reason);
    });
    if (m_setup.notifyStore) {
        m_notifier = new Notifier(*m_setup.notifyStore, {}, this);
        connect(m_notifier, &Notifier::problemArose, this, &Engine::noticeFailed);
        if (m_setup.scope == HostMonitor::AllRuns)
            connect(m_notifier, &Notifier::activated, this,
                    [this](const QString& id) { emit noticeClicked(RunId::fromText(id)); });
    }
    if (m_setup.scope == HostMonitor::AllRuns && !profileProblems().isEmpty())
        QTimer::singleShot(0, this, [this] { emit problemArose(profileProblems().first()); });
    addMonitor(m_setup.host);
}

PollingEngine::~PollingEngine() {
    qDeleteAll(std::exchange(m_monitors, {}));
    m_stops.waitForStops();
    executor().finishEssentialWork(std::chrono::seconds(30)); // The disk that is saved to may hang.
}

void PollingEngine::send(const Command& command) {
    std::visit([this](const auto& each) { carryOut(each); }, command);
}

HostMonitor* PollingEngine::addMonitor(const HostPtr& host) {
    qCDebug(engineLog) << "Watching the host" << host->name();
    auto* monitor = m_monitors[host->name()] = new HostMonitor(host, m_setup.store, m_setup.scope, this);
    const auto idOf = [name = host->name()](const QString& key) { return RunId{name, key}; };
    connect(monitor, &HostMonitor::tasksChanged, this, &PollingEngine::gatherTasks);
    connect(monitor, &HostMonitor::looked, this, &Engine::looked, Qt::QueuedConnection); // After opened().
    connect(monitor, &HostMonitor::reachChanged, this, &Engine::hostsChanged);
    connect(monitor, &HostMonitor::problemArose, this, &Engine::problemArose);
    connect(monitor, &HostMonitor::runChanged, this, [this, idOf](const QString& key, const SummaryPtr& run) {
        sendNotices(idOf(key), *run);
        publishRun(idOf(key), run);
    });
    connect(monitor, &HostMonitor::runRemoved, this, [this, idOf](const QString& key) {
        m_noticeDetectors.remove(idOf(key));
        removeRun(idOf(key));
    });
    connect(monitor, &HostMonitor::runMoved, this,
            [this, idOf](const QString& from, const QString& to) { emit runMoved(idOf(from), idOf(to)); });
    connect(monitor, &HostMonitor::opened, this, [this, idOf](const QStringList& keys) {
        RunIds ids;
        std::ranges::transform(keys, std::back_inserter(ids), idOf);
        emit opened(ids);
    });
    return monitor;
}

void PollingEngine::gatherTasks() {
    QList<Task> tasks;
    for (const HostMonitor* monitor : std::as_const(m_monitors))
        tasks += monitor->tasks();
    tasks = withoutLocalDrivers(tasks);
    std::ranges::stable_sort(tasks, std::greater(), &Task::startedMs);
    publishTasks(tasks);
}

void PollingEngine::sendNotices(const RunId& id, const RunSummary& run) {
    // Whoever follows one run has asked about it, whoever owns it and whatever has gone wrong with it before.
    const bool isFollowed = id.key == kFollowedRun;
    const bool isKnown = m_noticeDetectors.contains(id);
    const bool isUsersOwn = !run.isDemo && (!run.task || run.task->isOwn);
    if (!m_notifier || (!isFollowed && !isUsersOwn) || (!isKnown && isOver(run.state())))
        return;
    if (!isKnown)
        m_noticeDetectors.insert(id, NoticeDetector(isFollowed));
    for (const Notice& notice : m_noticeDetectors[id].observe(isFollowed ? run.runDir : id.text(), run)) {
        qCDebug(noticesLog) << "Sending the notice" << notice.event;
        m_notifier->send(notice);
        emit noticeSent(notice.title, isOver(run.state()));
    }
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

bool PollingEngine::hasReadAll() const { return std::ranges::all_of(m_monitors, &HostMonitor::hasReadAll); }

void PollingEngine::carryOut(const command::Open& open) {
    const HostPath address = typedHostPath(open.address);
    carryOut(command::AddHost{address.host});
    if (HostMonitor* monitor = m_monitors.value(address.host))
        monitor->open(address.path);
}

void PollingEngine::carryOut(const command::Follow& follow) { m_monitors.first()->follow(follow.context); }

void PollingEngine::carryOut(const command::Watch& watch) {
    m_watched = watch.ids;
    QHash<QString, QStringList> keys;
    for (const RunId& id : watch.ids)
        keys[id.host] += id.key;
    for (const auto& [name, monitor] : m_monitors.asKeyValueRange())
        monitor->watch(keys.value(name));
}

void PollingEngine::carryOut(const command::Refresh& /*refresh*/) {
    std::ranges::for_each(std::as_const(m_monitors), &HostMonitor::refresh);
}

void PollingEngine::carryOut(const command::Forget& forget) {
    if (HostMonitor* monitor = m_monitors.value(forget.id.host))
        monitor->forget(forget.id.key);
}

void PollingEngine::carryOut(const command::Rename& rename) {
    if (HostMonitor* monitor = m_monitors.value(rename.id.host))
        monitor->editRecord(rename.id.key, [name = rename.name](RunRecord& record) { record.alias = name; });
}

void PollingEngine::carryOut(const command::Dismiss& dismiss) {
    if (HostMonitor* monitor = m_monitors.value(dismiss.id.host)) {
        monitor->editRecord(dismiss.id.key, [dismiss](RunRecord& record) {
            record.dismissed.removeAll(dismiss.findingKey);
            if (dismiss.isDismissed)
                record.dismissed += dismiss.findingKey;
        });
    }
}

void PollingEngine::carryOut(const command::KeepColours& keep) {
    QHash<QString, QMap<QString, int>> colours;
    for (const auto& [id, colour] : keep.colours.asKeyValueRange())
        colours[id.host].insert(id.key, colour);
    for (const auto& [name, monitor] : m_monitors.asKeyValueRange())
        monitor->keepColours(colours.value(name));
}

void PollingEngine::carryOut(const command::ListOtherUsers& others) {
    m_listsOtherUsers = others.lists;
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->setListsOtherUsers(others.lists);
}

void PollingEngine::carryOut(const command::AddHost& add) {
    if (m_monitors.contains(add.name))
        return;
    const auto host = m_pool.get(add.name, add.token);
    if (!host) {
        emit problemArose(host.problem());
        return;
    }
    addMonitor(*host)->setListsOtherUsers(m_listsOtherUsers);
    carryOut(command::Watch{m_watched});
    emit hostsChanged();
}

void PollingEngine::carryOut(const command::RemoveHost& remove) {
    const HostMonitor* monitor = remove.name.isEmpty() ? nullptr : m_monitors.take(remove.name);
    if (!monitor)
        return;
    m_pool.drop(remove.name);
    delete monitor;
    gatherTasks();
    for (const RunId& id : snapshots().keys()) {
        if (id.host == remove.name) {
            m_noticeDetectors.remove(id);
            removeRun(id);
        }
    }
    emit hostsChanged();
}

void PollingEngine::carryOut(const command::Reconnect& reconnect) {
    if (const HostPtr lost = host(reconnect.name))
        lost->reconnect();
}

void PollingEngine::carryOut(const command::GuardFindings& guard) {
    setGuard(guard.task, {guard.kinds, guardOf(guard.task).afterCheckpoint, guard.rules});
}

void PollingEngine::carryOut(const command::StopAfterCheckpoint& stop) {
    setGuard(stop.task, {guardOf(stop.task).findingKinds, stop.isWanted, stop.rules});
}

void PollingEngine::setGuard(const ProcessId& task, const GuardRules& rules) {
    // Whether a polite stop would save over the last good checkpoint depends on settings that a summary lacks.
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->readInFull(task);
    m_stops.setGuard(task, rules);
}

} // namespace tw
