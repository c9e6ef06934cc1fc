#pragma once

#include "engine/commands.h"
#include "hosts/host.h"
#include "model/host_path.h"
#include "model/machine_sample.h"
#include "model/stack_dump.h"

#include <QObject>
#include <functional>

namespace tw {

/// The folder whose free space a sample of the run's machine gives.
[[nodiscard]] inline QString sampledFolderOf(const RunSummary& run) {
    return run.runDir.isEmpty() ? run.loggingDir : run.runDir;
}

struct HostStatus {
    std::optional<Outage> outage;
    bool hasAnswered = false; ///< At least once since it was added.
};

/// A host's GPUs and NPUs at one moment, each with its users.
struct HostDevices {
    QList<Device> devices = {};
    QList<DriverTrouble> troubles = {};
    qint64 readMs = 0; ///< By this machine's clock. The reading stays while its host is unreachable.
};

/// The process that goes on watching when the window is closed.
struct WatcherStatus {
    qint64 pid = 0; ///< 0 if none is running.
    qint64 startedMs = 0;

    [[nodiscard]] bool isRunning() const { return pid > 0; }
    bool operator==(const WatcherStatus&) const = default;
};

/// What lies at a path that the user typed.
struct FolderContents {
    QString path;
    bool isFile = false;
    Result<QList<FileInfo>> entries;
};

/// All that the window and the command line know of the program's work: they send commands, and show what is published
/// here. It lives on the main thread, and none of its functions blocks. PollingEngine is the real one.
class Engine : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    virtual void send(const Command& command) = 0;

    /// Everyone's, newest first.
    [[nodiscard]] const QList<Task>& tasks() const { return m_tasks; }
    /// The user's Python jobs that have loaded a framework but show no training, newest first.
    [[nodiscard]] const QList<Task>& otherJobs() const { return m_otherJobs; }
    /// The id of the run that a task writes.
    [[nodiscard]] static RunId idOf(const Task& task);
    /// Null until the run has been read once.
    [[nodiscard]] SummaryPtr snapshot(const RunId& id) const { return m_snapshots.value(id); }
    [[nodiscard]] const QMap<RunId, SummaryPtr>& snapshots() const { return m_snapshots; }
    /// Those other than this machine, by name.
    [[nodiscard]] virtual QMap<QString, HostStatus> hosts() const = 0;
    [[nodiscard]] virtual GuardRules guardOf(const ProcessId& task) const = 0;
    /// By the host's name. A host that has no devices is left out.
    [[nodiscard]] const QMap<QString, HostDevices>& devices() const { return m_devices; }
    [[nodiscard]] const WatcherStatus& watcher() const { return m_watcher; }
    /// True if this is the one program that records history and watches for free devices. See WatchSync for the rest.
    [[nodiscard]] bool isActing() const { return m_isActing; }

    /// True also for a run that has not been read yet.
    [[nodiscard]] virtual bool lists(const RunId& id) const = 0;
    /// True once this machine's tasks and remembered runs are known and nothing is being opened.
    [[nodiscard]] virtual bool hasLooked() const = 0;
    /// True once every listed run has been read to its end, or is out of reach.
    [[nodiscard]] virtual bool hasReadAll() const = 0;

    /// For what reads files as the user scrolls or browses. An empty name is this machine. Null for an unknown name.
    [[nodiscard]] virtual HostPtr host(const QString& name) const = 0;
    /// Lists a folder on a worker, and then calls `done` unless the receiver is gone.
    void browse(const HostPath& typed, QObject* receiver, const std::function<void(const FolderContents&)>& done) const;
    /// The hosts that the user's SSH configuration names.
    [[nodiscard]] static QStringList suggestedHosts();
    /// A sentence for the user, or empty if the run can be stopped.
    [[nodiscard]] QString whyNotStoppable(const RunSummary& run) const;

signals:
    void tasksChanged();
    /// hasLooked() may have become true.
    void looked();
    /// One was added or removed, has been lost or has answered.
    void hostsChanged();
    void devicesChanged();
    /// watcher() or isActing() has changed.
    void watcherChanged();
    void runChanged(const RunId& id, const tw::SummaryPtr& snapshot);
    void runRemoved(const RunId& id);
    /// A task's folder has become known, or turned out to be another. A temporary id is removed right after.
    void runMoved(const RunId& from, const RunId& to);
    void opened(const RunIds& ids);
    void problemArose(const tw::Problem& problem);
    void machineSampled(const tw::MachineSamplePtr& sample);
    void stacksDumped(const tw::ProcessId& task, const tw::StackDump& dump);

    /// A guard has begun to stop the task. `findingKind` is empty if it waited for a checkpoint.
    void guardTriggered(const tw::Task& task, const QString& findingKind);
    void stopProgressed(const tw::Task& task, const tw::StopProgress& progress);
    /// `devices` says in sentences whether the devices that the task held are free. It is empty if it held none.
    void stopFinished(const tw::Task& task, const tw::StopProgress& outcome, const QString& devices);

    /// Plain text with no secret in it.
    void noticeFailed(const QString& sentence);
    /// The user clicked a desktop notification.
    void noticeClicked(const RunId& id);

protected:
    friend class HostMonitor;
    void publishTasks(QList<Task> tasks, QList<Task> otherJobs = {});
    void publishRun(const RunId& id, const SummaryPtr& snapshot);
    void removeRun(const RunId& id);
    void publishDevices(QMap<QString, HostDevices> devices);
    void publishWatcher(const WatcherStatus& watcher, bool isActing);

private:
    QList<Task> m_tasks;
    QList<Task> m_otherJobs;
    QMap<RunId, SummaryPtr> m_snapshots;
    QMap<QString, HostDevices> m_devices;
    WatcherStatus m_watcher;
    bool m_isActing = true;
};

} // namespace tw
