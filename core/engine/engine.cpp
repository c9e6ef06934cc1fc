#include "engine/engine.h"

#include "engine/named_job.h"
#include "model/host_path.h"

namespace tw {

Engine::Engine(const HostPtr& local, RunStore store, const QString& askpassProgram, QObject* parent)
    : QObject(parent), m_store(std::move(store)), m_pool(local, askpassProgram) {
    addHost({});
}

Engine::~Engine() {
    qDeleteAll(std::exchange(m_monitors, {}));
    executor().finishEssentialWork(std::chrono::seconds(30));
}

void Engine::addHost(const QString& name, const QString& token) {
    if (m_monitors.contains(name))
        return;
    const auto host = m_pool.get(name, token);
    if (!host) {
        emit problemArose(host.problem());
        return;
    }
    auto* monitor = m_monitors[name] = new HostMonitor(*host, m_store, this);
    const auto idOf = [name](const QString& path) { return HostPath{name, path}.text(); };
    connect(monitor, &HostMonitor::tasksChanged, this, &Engine::gatherTasks);
    connect(monitor, &HostMonitor::reachChanged, this, &Engine::hostsChanged);
    connect(monitor, &HostMonitor::problemArose, this, &Engine::problemArose);
    connect(monitor, &HostMonitor::runChanged, this,
            [this, idOf](const QString& path, const SnapshotPtr& run) { emit runChanged(idOf(path), run); });
    connect(monitor, &HostMonitor::runRemoved, this,
            [this, idOf](const QString& path) { emit runRemoved(idOf(path)); });
    connect(monitor, &HostMonitor::runMoved, this,
            [this, idOf](const QString& from, const QString& to) { emit runMoved(idOf(from), idOf(to)); });
    connect(monitor, &HostMonitor::opened, this, [this, idOf](QStringList ids) {
        std::ranges::transform(ids, ids.begin(), idOf);
        emit opened(ids);
    });
    if (name.isEmpty())
        return;
    monitor->setFollowsOthers(m_followsOthers);
    watch(QStringList(m_watched));
    emit hostsChanged();
}

void Engine::removeHost(const QString& name) {
    HostMonitor* monitor = name.isEmpty() ? nullptr : m_monitors.take(name);
    if (!monitor)
        return;
    const QStringList paths = monitor->snapshots().keys();
    m_pool.drop(name);
    delete monitor;
    gatherTasks();
    for (const QString& path : paths)
        emit runRemoved(HostPath{name, path}.text());
    emit hostsChanged();
}

QStringList Engine::hostNames() const { return m_monitors.keys().mid(1); }

HostPtr Engine::host(const QString& name) const {
    return m_monitors.contains(name) ? m_monitors[name]->host() : nullptr;
}

bool Engine::hasHeardFrom(const QString& name) const {
    return m_monitors.contains(name) && m_monitors[name]->hasAnswered();
}

void Engine::gatherTasks() {
    QList<Task> tasks;
    for (const HostMonitor* monitor : std::as_const(m_monitors))
        tasks += monitor->tasks();
    m_tasks = withoutLocalDrivers(tasks);
    std::ranges::stable_sort(m_tasks, std::greater(), &Task::startedMs);
    emit tasksChanged();
}

QString Engine::idOf(const Task& task) { return HostPath{task.hostName, HostMonitor::idOf(task)}.text(); }

std::pair<HostMonitor*, QString> Engine::find(const QString& id) const {
    const HostPath address = HostPath::parse(id);
    return {m_monitors.value(address.host), address.path};
}

SnapshotPtr Engine::snapshot(const QString& id) const {
    const auto [monitor, path] = find(id);
    return monitor ? monitor->snapshot(path) : nullptr;
}

QMap<QString, SnapshotPtr> Engine::snapshots() const {
    QMap<QString, SnapshotPtr> all;
    for (auto monitor = m_monitors.begin(); monitor != m_monitors.end(); ++monitor) {
        const QMap<QString, SnapshotPtr> own = (*monitor)->snapshots();
        for (auto run = own.begin(); run != own.end(); ++run)
            all.insert(HostPath{monitor.key(), run.key()}.text(), *run);
    }
    return all;
}

bool Engine::lists(const QString& id) const {
    const auto [monitor, path] = find(id);
    return monitor && monitor->lists(path);
}

bool Engine::hasLooked() const {
    return m_monitors.first()->hasLooked() && std::ranges::none_of(m_monitors, &HostMonitor::isOpening);
}

bool Engine::hasReadAll() const { return std::ranges::all_of(m_monitors, &HostMonitor::hasReadAll); }

void Engine::refresh() { std::ranges::for_each(std::as_const(m_monitors), &HostMonitor::refresh); }

void Engine::open(const QString& address) {
    const HostPath parts = typedHostPath(address);
    addHost(parts.host);
    if (HostMonitor* monitor = m_monitors.value(parts.host))
        monitor->open(parts.path);
}

void Engine::forget(const QString& id) {
    if (const auto [monitor, path] = find(id); monitor)
        monitor->forget(path);
}

void Engine::watch(const QStringList& ids) {
    m_watched = ids;
    QHash<HostMonitor*, QStringList> paths;
    for (const QString& id : ids) {
        const auto [monitor, path] = find(id);
        paths[monitor] += path;
    }
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->watch(paths.value(monitor));
}

void Engine::setFollowsOthers(bool follows) {
    m_followsOthers = follows;
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->setFollowsOthers(follows);
}

void Engine::noteStopped(const Task& task, const QString& reason) {
    if (HostMonitor* monitor = m_monitors.value(task.hostName))
        monitor->noteStopped(task, reason);
}

void Engine::keepColours(const QList<Member>& members) {
    QHash<HostMonitor*, QList<Member>> own;
    for (Member member : members) {
        const auto [monitor, path] = find(member.id);
        member.id = path;
        own[monitor] += member;
    }
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->keepColours(own.value(monitor));
}

void Engine::editRecord(const QString& id, const std::function<void(RunRecord&)>& change) {
    if (const auto [monitor, path] = find(id); monitor)
        monitor->editRecord(path, change);
}

} // namespace tw
