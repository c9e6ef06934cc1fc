#pragma once

#include "engine/host_monitor.h"
#include "hosts/clusters/host_pool.h"

namespace tw {

/// The tasks and runs of this machine and of the hosts that were added, each of which is polled by itself.
/// A run's id is its HostMonitor's, behind the host's name: `gpu1:/data/run`.
class Engine : public QObject {
    Q_OBJECT
public:
    /// See HostPool for `asker`.
    Engine(const HostPtr& local, RunStore store, const QString& askpassProgram = {}, QObject* parent = nullptr);
    /// Waits for what is being saved.
    ~Engine() override;
    Q_DISABLE_COPY_MOVE(Engine)

    /// Does nothing if it is there already. See HostPool for names and the token.
    void addHost(const QString& name, const QString& token = {});
    void removeHost(const QString& name);
    /// Without this machine.
    [[nodiscard]] QStringList hostNames() const;
    /// Null for one that has not been added. An empty name is this machine's.
    [[nodiscard]] HostPtr host(const QString& name) const;
    [[nodiscard]] bool hasHeardFrom(const QString& name) const;

    /// Everyone's, newest first.
    [[nodiscard]] const QList<Task>& tasks() const { return m_tasks; }
    [[nodiscard]] static QString idOf(const Task& task);
    /// Null until the run has been read once.
    [[nodiscard]] SnapshotPtr snapshot(const QString& id) const;
    [[nodiscard]] QMap<QString, SnapshotPtr> snapshots() const;
    [[nodiscard]] bool lists(const QString& id) const;
    /// True once this machine's tasks and remembered runs are known and nothing is being opened.
    [[nodiscard]] bool hasLooked() const;
    /// True once every listed run has been read to its end, or is out of reach.
    [[nodiscard]] bool hasReadAll() const;

    // As in HostMonitor.
    void refresh();
    /// A host that the address names is added.
    void open(const QString& address);
    void forget(const QString& id);
    void watch(const QStringList& ids);
    void setFollowsOthers(bool follows);
    void noteStopped(const Task& task, const QString& reason = {});
    void keepColours(const QList<Member>& members);
    void editRecord(const QString& id, const std::function<void(RunRecord&)>& change);

signals:
    void tasksChanged();
    /// One was added or removed, has been lost or has answered.
    void hostsChanged();
    void runChanged(const QString& id, const tw::SnapshotPtr& snapshot);
    void runRemoved(const QString& id);
    void runMoved(const QString& from, const QString& to);
    void opened(const QStringList& ids);
    void problemArose(const tw::Problem& problem);

private:
    /// The id's host, null if that is not there, and the id that the run has there.
    [[nodiscard]] std::pair<HostMonitor*, QString> find(const QString& id) const;
    void gatherTasks();

    RunStore m_store;
    HostPool m_pool;
    QMap<QString, HostMonitor*> m_monitors;
    QList<Task> m_tasks;
    QStringList m_watched;
    bool m_followsOthers = false;
};

} // namespace tw
