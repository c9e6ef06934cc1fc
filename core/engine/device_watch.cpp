#include "engine/device_watch.h"

#include "base/executor.h"
#include "base/lists.h"

#include <QDateTime>

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto kPauseWithoutDevices = 10min;
constexpr auto kPauseAfterTrouble = 30s;
constexpr auto kSharedReadingAge = 2s;
constexpr auto kDriverCountsAsHanging = 20s;

/// Laptops and login nodes often have a vendor's software and none of its devices.
bool meansNoDevice(const DriverTrouble& trouble) {
    return trouble.kind == DriverTrouble::NotLoaded || trouble.kind == DriverTrouble::NpuSmiFailed ||
           (trouble.kind == DriverTrouble::NvidiaSmiFailed && !trouble.detail.contains("mismatch"_L1));
}

} // namespace

std::chrono::seconds samplePauseOf(const Host& host) { return host.isRemote() ? 10s : 5s; }

DeviceWatch::DeviceWatch(Engine* engine) : QObject(engine), m_engine(engine) {
    m_timer.callOnTimeout(this, &DeviceWatch::tick);
    m_timer.start(1s);
    connect(engine, &Engine::tasksChanged, this, &DeviceWatch::tick);
}

DeviceWatch::~DeviceWatch() {
    // Closing a driver can block.
    (void)executor().submit([hosts = std::move(m_hosts)] { return hosts.size(); });
}

void DeviceWatch::addHost(const HostPtr& host) {
    if (host->commands())
        m_hosts.insert({host->name(), {host, std::make_shared<DeviceReader>(host)}});
}

void DeviceWatch::removeHost(const QString& name) {
    m_hosts.erase(name);
    if (QMap<QString, HostDevices> all = m_engine->devices(); all.remove(name) > 0)
        emit changed(all);
}

void DeviceWatch::refresh() {
    for (auto& [name, watched] : m_hosts)
        watched.due = Deadline();
    tick();
}

std::shared_ptr<DeviceReader> DeviceWatch::readerOf(const QString& name) const {
    return m_hosts.contains(name) ? m_hosts.at(name).reader : nullptr;
}

void DeviceWatch::tick() {
    const QMap<QString, HostStatus> statuses = m_engine->hosts();
    for (auto& [name, watched] : m_hosts) {
        if (const HostStatus status = statuses.value(name); !name.isEmpty() && (status.outage || !status.hasAnswered)) {
            watched.due = Deadline();
            if (watched.inFlight)
                watched.inFlight.emplace(kDriverCountsAsHanging);
            continue;
        }
        if (watched.inFlight) {
            if (watched.inFlight->hasExpired() && m_engine->devices().value(name).troubles.isEmpty())
                take(watched, {.troubles = {{DriverTrouble::NoAnswer}}});
            continue;
        }
        QList<Task> tasks;
        for (const Task& task : m_engine->tasks()) {
            if (task.hostName == watched.host->name() && !task.processes.isEmpty())
                tasks += task;
        }
        const bool hasOtherTasks = m_engine->devices().contains(name) && mapped(tasks, &Task::id) != watched.tasks;
        if (watched.due.hasExpired() || hasOtherTasks)
            read(watched, tasks);
    }
}

void DeviceWatch::read(Watched& watched, const QList<Task>& tasks) {
    const QList<ProcessId> before = std::exchange(watched.tasks, mapped(tasks, &Task::id));
    watched.inFlight.emplace(kDriverCountsAsHanging);
    executor().submit(
        this,
        [host = watched.host, reader = watched.reader, tasks, isRoutine = before == watched.tasks] {
            DeviceReport report = reader->read(isRoutine ? kSharedReadingAge : 0s);
            report.devices = withUsers(report.devices, *host, tasks);
            return report;
        },
        [this, name = watched.host->name(), reader = std::weak_ptr(watched.reader)](const DeviceReport& report) {
            const auto found = m_hosts.find(name);
            if (found == m_hosts.end() || found->second.reader != reader.lock())
                return;
            found->second.inFlight.reset();
            if (!found->second.host->outage()) // A lost link is no fault of the driver.
                take(found->second, report);
        });
}

void DeviceWatch::take(Watched& watched, const DeviceReport& report) {
    const QString name = watched.host->name();
    QMap<QString, HostDevices> all = m_engine->devices();
    if (report.devices.isEmpty() &&
        (report.troubles.isEmpty() || (!all.contains(name) && std::ranges::all_of(report.troubles, meansNoDevice)))) {
        watched.due.setRemainingTime(kPauseWithoutDevices);
        if (all.remove(name) > 0)
            emit changed(all);
        return;
    }
    // The pause is a little short, because it ends only at the next tick.
    const auto pause = samplePauseOf(*watched.host) * (watched.tasks.isEmpty() ? 2 : 1) - 500ms;
    watched.due.setRemainingTime(report.devices.isEmpty() ? kPauseAfterTrouble : pause);
    all.insert(name, {report.devices, report.troubles, QDateTime::currentMSecsSinceEpoch()});
    emit changed(all);
}

} // namespace tw
