#include "engine/watching/watch_duties.h"

#include "engine/polling_engine.h"
#include "engine/watching/watcher_launch.h"

namespace tw {

WatchDuties::WatchDuties(const EngineSetup& setup, Engine* engine, StopSupervisor* stops,
                         const QMap<QString, HostMonitor*>& monitors)
    : m_engine(engine), m_monitors(monitors), m_watcherProgram(setup.watcherProgram),
      m_sync(watchFolderIn(setup.store.folder()), setup.notifyStore.value_or(NotifyStore()).rules(), setup.role) {
    connect(&m_sync, &WatchSync::problemArose, engine, &Engine::problemArose);
    connect(&m_sync, &WatchSync::synced, this, [this] { emit watcherSeen(watcher(), m_sync.isActing()); });
    if (!setup.role)
        return;
    takeNotices(setup.notifyStore.value_or(NotifyStore()));
    if (setup.role->kind != WatchingProgram::Wait)
        takeGuards(stops, setup.guardForAll);
}

void WatchDuties::takeNotices(const NotifyStore& store) {
    m_notifier = std::make_unique<Notifier>(&m_sync, store);
    m_news = std::make_unique<NewsReporter>(m_engine, &m_sync, [this](const RunId& id) {
        const HostMonitor* monitor = monitorOf(id.host);
        return monitor ? std::optional(monitor->contextOf(id.key)) : std::nullopt;
    });
    m_freeDevices = std::make_unique<FreeDeviceReporter>(m_engine, &m_sync);
    connect(m_news.get(), &NewsReporter::followedRunNamed, notifier(), &Notifier::addFollowedRun);
    connect(notifier(), &Notifier::problemArose, m_engine, &Engine::noticeFailed);
    if (m_sync.self().kind == WatchingProgram::Window)
        connect(notifier(), &Notifier::activated, this,
                [this](const QString& id) { emit m_engine->noticeClicked(RunId::fromText(id)); });
}

void WatchDuties::takeGuards(StopSupervisor* stops, const GuardRules& forAll) {
    m_guards = std::make_unique<StoredGuards>(m_engine, stops, &m_sync,
                                              [this](const QString& host) { return monitorOf(host) != nullptr; });
    m_guards->guardAll(forAll);
    connect(guards(), &StoredGuards::changed, this,
            [this] { std::ranges::for_each(m_monitors, &HostMonitor::update); });
    connect(guards(), &StoredGuards::stopWentUnrecorded, this, [this](const StoredGuard& guard) {
        const RunId id = RunId::fromText(guard.runId);
        if (HostMonitor* monitor = monitorOf(id.host))
            monitor->noteEarlierStop(id.key, guard.reason, guard.triggeredMs);
    });
}

HostMonitor* WatchDuties::monitorOf(const QString& host) const {
    HostMonitor* monitor = m_monitors.value(host);
    return monitor && monitor->knowsTasksAndRuns() ? monitor : nullptr;
}

WatcherStatus WatchDuties::watcher() const {
    const auto found = std::ranges::find_if(m_sync.programs(), &WatchingProgram::watchesAllInBackground);
    return found == m_sync.programs().end() ? WatcherStatus() : WatcherStatus{found->pid, found->startedMs};
}

void WatchDuties::startWatcher() {
    if (m_watcherProgram.isEmpty() || watcher().isRunning() || !m_startEnd.hasExpired())
        return;
    if (const Result<qint64> started = startInBackground(watcherCommand(m_watcherProgram), m_sync.folder()))
        m_startEnd.setRemainingTime(std::chrono::seconds(3));
    else
        emit m_engine->problemArose(started.problem());
}

void WatchDuties::endWatcher() {
    m_startEnd = Deadline();
    executor().submit(
        this,
        [folder = m_sync.folder(), programs = m_sync.programs()] {
            for (const WatchingProgram& program : programs) {
                if (program.watchesAllInBackground())
                    ProgramList(folder).askToEnd(program);
            }
            return true;
        },
        [this](bool /*isDone*/) { m_sync.sync(); }, Executor::Essential);
}

} // namespace tw
