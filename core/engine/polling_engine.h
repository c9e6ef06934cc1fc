#pragma once

#include "engine/device_watch.h"
#include "engine/engine.h"
#include "engine/history/history_store.h"
#include "engine/host_monitor.h"
#include "engine/machine_watch.h"
#include "engine/notices/notify_store.h"
#include "engine/stop_supervisor.h"
#include "engine/watching/program_list.h"
#include "hosts/clusters/host_pool.h"

namespace tw {

class HistoryRecorder;
class WatchDuties;

struct EngineSetup {
    HostPtr host; ///< This machine, unless only a followed run is read.
    RunStore store = RunStore();
    std::optional<NotifyStore> notifyStore = {}; ///< Without one, no notices are sent and no guard is stored.
    QString askpassProgram = {};                 ///< See HostPool.
    std::optional<RunContext> followed = {};     ///< Limits the engine to this run, which has just been looked up.
    /// With a NotifyStore: its part among the user's programs. Without a part, it only sees whether a watcher runs.
    std::optional<WatchingProgram> role = WatchingProgram();
    GuardRules guardForAll = {}; ///< See StoredGuards::guardAll().
    QString watcherProgram = {}; ///< What command::StartWatcher starts. Empty for nothing.
};

/// The engine that does the work. It polls each host through a HostMonitor, and passes what they read on to the guards,
/// the notices and its own clients.
class PollingEngine final : public Engine {
    Q_OBJECT
public:
    explicit PollingEngine(const EngineSetup& setup, QObject* parent = nullptr);
    /// Waits for stops that are under way, and for what is being saved.
    ~PollingEngine() override;
    Q_DISABLE_COPY_MOVE(PollingEngine)

    void send(const Command& command) override;
    [[nodiscard]] QMap<QString, HostStatus> hosts() const override;
    [[nodiscard]] GuardRules guardOf(const ProcessId& task) const override { return m_stops.guardOf(task); }
    [[nodiscard]] bool lists(const RunId& id) const override;
    [[nodiscard]] bool hasLooked() const override;
    [[nodiscard]] bool hasReadAll() const override { return std::ranges::all_of(m_monitors, &HostMonitor::hasReadAll); }
    [[nodiscard]] HostPtr host(const QString& name) const override;

    /// Null without a NotifyStore.
    [[nodiscard]] WatchDuties* duties() const { return m_duties.get(); }
    /// Call before quitting. It gives a notice that is on its way a few seconds, or the next program would send it
    /// again.
    void finishSending();

private:
    void carryOut(const command::Open& open);
    void carryOut(const command::Watch& watch);
    void carryOut(const command::Refresh& refresh);
    void carryOut(const command::KeepColours& keep);
    void carryOut(const command::ListOtherUsers& others);
    void carryOut(const command::AddHost& add);
    void carryOut(const command::RemoveHost& remove);
    void carryOut(const command::Reconnect& reconnect);
    void carryOut(const command::SetGuard& guard);
    void carryOut(const command::Stop& stop) { m_stops.stop(stop.task, stop.rules); }
    void carryOut(const command::ForceStop& force) { m_stops.force(force.task); }
    void carryOut(const command::SampleMachine& sample) { m_machine.setRun(sample.run); }
    void carryOut(const command::DumpStacks& dump);
    void carryOut(const command::StartWatcher& start);
    void carryOut(const command::EndWatcher& end);

    void forEachMonitor(auto visit) { std::ranges::for_each(std::as_const(m_monitors), visit); }
    void addMonitor(const HostPtr& host);
    void gatherTasks();

    RunStore m_store;
    HistoryStore m_history;
    std::shared_ptr<FileCopies> m_fileCopies; ///< Null if one run is followed.
    HostPool m_pool;
    QMap<QString, HostMonitor*> m_monitors;
    RunSelection m_selection;
    StopSupervisor m_stops{this};
    DeviceWatch m_deviceWatch{this};
    MachineWatch m_machine{this, &m_deviceWatch};
    std::unique_ptr<HistoryRecorder> m_recorder; ///< Null if one run is followed.
    std::unique_ptr<WatchDuties> m_duties;
};

} // namespace tw
