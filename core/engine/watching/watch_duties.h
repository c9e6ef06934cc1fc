#pragma once

#include "engine/notices/free_device_reporter.h"
#include "engine/notices/news_reporter.h"
#include "engine/notices/notifier.h"
#include "engine/watching/stored_guards.h"

namespace tw {

struct EngineSetup;
class HostMonitor;

/// The work that an engine shares with the user's other Trainwatch programs: notices, stored guards, and knowing who
/// acts and whether a watcher is running.
class WatchDuties : public QObject {
    Q_OBJECT
public:
    /// `monitors` are the engine's, by the names of their hosts. `setup` must have a NotifyStore.
    WatchDuties(const EngineSetup& setup, Engine* engine, StopSupervisor* stops,
                const QMap<QString, HostMonitor*>& monitors);

    [[nodiscard]] WatchSync& sync() { return m_sync; }
    /// Null for a program that takes no part.
    [[nodiscard]] Notifier* notifier() const { return m_notifier.get(); }
    /// Null also for `wait`, whose guard ends with it.
    [[nodiscard]] StoredGuards* guards() const { return m_guards.get(); }

    void startWatcher();
    void endWatcher();

signals:
    /// After each look at the other programs.
    void watcherSeen(const tw::WatcherStatus& watcher, bool isActing);

private:
    void takeNotices(const NotifyStore& store);
    void takeGuards(StopSupervisor* stops, const GuardRules& forAll);
    /// Null until it knows its host's tasks.
    [[nodiscard]] HostMonitor* monitorOf(const QString& host) const;
    [[nodiscard]] WatcherStatus watcher() const;

    Engine* m_engine;
    const QMap<QString, HostMonitor*>& m_monitors;
    QString m_watcherProgram;
    Deadline m_startEnd; ///< A watcher that has just been started may not be listed yet.
    WatchSync m_sync;
    std::unique_ptr<Notifier> m_notifier;
    std::unique_ptr<NewsReporter> m_news;
    std::unique_ptr<FreeDeviceReporter> m_freeDevices;
    std::unique_ptr<StoredGuards> m_guards;
};

} // namespace tw
