#include "monitor/monitor.h"

#include "host/remote/place.h"
#include "monitor/named_job.h"

namespace tw {

Monitor::Monitor(const HostPtr& local, RunStore store, const QString& asker, QObject* parent)
    : QObject(parent), m_store(std::move(store)), m_pool(local, asker) {
    addHost({});
}

void Monitor::addHost(const QString& name, const QString& token) {
    if (m_monitors.contains(name))
        return;
    const auto host = m_pool.get(name, token);
    if (!host) {
        emit problemArose(host.problem());
        return;
    }
    auto* monitor = m_monitors[name] = new HostMonitor(*host, m_store, this);
    const auto idOf = [name](const QString& path) { return Address{name, path}.text(); };
    connect(monitor, &HostMonitor::tasksChanged, this, &Monitor::gatherTasks);
    connect(monitor, &HostMonitor::reachChanged, this, &Monitor::hostsChanged);
    connect(monitor, &HostMonitor::problemArose, this, &Monitor::problemArose);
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

void Monitor::removeHost(const QString& name) {
    HostMonitor* monitor = name.isEmpty() ? nullptr : m_monitors.take(name);
    if (!monitor)
        return;
    const QStringList paths = monitor->snapshots().keys();
    m_pool.drop(name);
    delete monitor;
    gatherTasks();
    for (const QString& path : paths)
        emit runRemoved(Address{name, path}.text());
    emit hostsChanged();
}

QStringList Monitor::hostNames() const { return m_monitors.keys().mid(1); }

HostPtr Monitor::host(const QString& name) const {
    return m_monitors.contains(name) ? m_monitors[name]->host() : nullptr;
}

bool Monitor::hasHeardFrom(const QString& name) const {
    return m_monitors.contains(name) && m_monitors[name]->hasAnswered();
}

void Monitor::gatherTasks() {
    QList<Task> tasks;
    for (const HostMonitor* monitor : std::as_const(m_monitors))
        tasks += monitor->tasks();
    m_tasks = withoutLocalDrivers(tasks);
    std::ranges::stable_sort(m_tasks, std::greater(), &Task::startedMs);
    emit tasksChanged();
}

QString Monitor::idOf(const Task& task) { return Address{task.place, HostMonitor::idOf(task)}.text(); }

std::pair<HostMonitor*, QString> Monitor::find(const QString& id) const {
    const Address address = Address::parse(id);
    return {m_monitors.value(address.place), address.path};
}

SnapshotPtr Monitor::snapshot(const QString& id) const {
    const auto [monitor, path] = find(id);
    return monitor ? monitor->snapshot(path) : nullptr;
}

QMap<QString, SnapshotPtr> Monitor::snapshots() const {
    QMap<QString, SnapshotPtr> all;
    for (auto monitor = m_monitors.begin(); monitor != m_monitors.end(); ++monitor) {
        const QMap<QString, SnapshotPtr> own = (*monitor)->snapshots();
        for (auto run = own.begin(); run != own.end(); ++run)
            all.insert(Address{monitor.key(), run.key()}.text(), *run);
    }
    return all;
}

bool Monitor::lists(const QString& id) const {
    const auto [monitor, path] = find(id);
    return monitor && monitor->lists(path);
}

bool Monitor::hasLooked() const {
    return m_monitors.first()->hasLooked() && std::ranges::none_of(m_monitors, &HostMonitor::isOpening);
}

bool Monitor::hasReadAll() const { return std::ranges::all_of(m_monitors, &HostMonitor::hasReadAll); }

void Monitor::refresh() { std::ranges::for_each(std::as_const(m_monitors), &HostMonitor::refresh); }

void Monitor::open(const QString& address) {
    const Address parts = typedAddress(address);
    addHost(parts.place);
    if (HostMonitor* monitor = m_monitors.value(parts.place))
        monitor->open(parts.path);
}

void Monitor::forget(const QString& id) {
    if (const auto [monitor, path] = find(id); monitor)
        monitor->forget(path);
}

void Monitor::watch(const QStringList& ids) {
    m_watched = ids;
    QHash<HostMonitor*, QStringList> paths;
    for (const QString& id : ids) {
        const auto [monitor, path] = find(id);
        paths[monitor] += path;
    }
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->watch(paths.value(monitor));
}

void Monitor::setFollowsOthers(bool follows) {
    m_followsOthers = follows;
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->setFollowsOthers(follows);
}

void Monitor::noteStopped(const Task& task, const QString& reason) {
    if (HostMonitor* monitor = m_monitors.value(task.place))
        monitor->noteStopped(task, reason);
}

void Monitor::keepColours(const QList<Member>& members) {
    QHash<HostMonitor*, QList<Member>> own;
    for (Member member : members) {
        const auto [monitor, path] = find(member.id);
        member.id = path;
        own[monitor] += member;
    }
    for (HostMonitor* monitor : std::as_const(m_monitors))
        monitor->keepColours(own.value(monitor));
}

void Monitor::editMemo(const QString& id, const std::function<void(RunMemo&)>& change) {
    if (const auto [monitor, path] = find(id); monitor)
        monitor->editMemo(path, change);
}

} // namespace tw
