#pragma once

#include "base/clock.h"
#include "discovery/task_finder.h"
#include "engine/catalog_sync.h"
#include "engine/run_store.h"
#include "runs/run_reader.h"

#include <QTimer>

#include <set>

namespace tw {

/// The polling loop of one host. It lives on the main thread and does no I/O there: each scan for tasks and each
/// reading of a run is a separate piece of work for the executor, so a run that blocks delays only itself.
///
/// Here a run's id is its path. A task that has no folder yet has a temporary id.
class HostMonitor : public QObject {
    Q_OBJECT
public:
    enum Scope : quint8 {
        AllRuns,     ///< Those of the user's tasks, those that are remembered, and those that appear beside them.
        FollowedRun, ///< Only the one that is given to follow().
    };

    HostMonitor(HostPtr host, const RunStore& store, Scope scope, QObject* parent = nullptr);

    [[nodiscard]] const HostPtr& host() const { return m_host; }
    /// Everyone's, newest first.
    [[nodiscard]] const QList<Task>& tasks() const { return m_tasks; }
    [[nodiscard]] static QString idOf(const Task& task);
    [[nodiscard]] bool lists(const QString& id) const { return m_entries.contains(id); }
    /// True once tasks and remembered runs are known and nothing is being opened.
    [[nodiscard]] bool hasLooked() const {
        return (m_hasScanned || m_outage) && m_catalogSync.isLoaded() && !isOpening();
    }
    [[nodiscard]] bool isOpening() const { return m_opening > 0 && !m_outage; }
    [[nodiscard]] bool hasAnswered() const { return m_hasAnswered; }
    /// True once every listed run has been read to its end.
    [[nodiscard]] bool hasReadAll() const;

    void refresh();
    /// A run, a folder with runs under it, or `slurm:ID`. Answers with opened() or problemArose().
    void open(const QString& path);
    /// The context must be fresh: the run is read at once, and the next scan for tasks comes only later.
    void follow(const RunContext& context);
    void forget(const QString& id);
    /// The runs to read in full. One alone is also read most often.
    void watch(const QStringList& ids);
    /// Reads this task's run in full for as long as the task lives, also while nobody looks at it.
    void readInFull(const ProcessId& task);
    void setListsOtherUsers(bool lists);
    /// `reason` is the kind of finding for which the guard did it.
    void noteStopped(const Task& task, const QString& reason = {});
    /// For the next comparison that they are in.
    void keepColours(QMap<QString, int> colours);
    /// Changes what is remembered of a run. Its next snapshot shows that.
    void editRecord(const QString& id, const std::function<void(RunRecord&)>& change);

signals:
    void tasksChanged();
    void looked();
    /// The host has answered for the first time, has been lost, or is back.
    void reachChanged();
    void runChanged(const QString& id, const tw::SummaryPtr& snapshot);
    void runRemoved(const QString& id);
    /// A task's folder has become known, or turned out to be another. A temporary id is removed right after.
    void runMoved(const QString& from, const QString& to);
    void opened(const QStringList& ids);
    void problemArose(const tw::Problem& problem);

private:
    struct Entry {
        std::shared_ptr<RunReader> reader;
        RunContext context;
        SummaryPtr snapshot; ///< As it is shown.
        SummaryPtr reading;  ///< As it was read.
        Deadline due;
        bool isBusy = false;
        bool isStale = false; ///< The poll in flight began before a refresh, or a change of context.
        ProcessId goneTask;   ///< The last one whose end has set off a scan.
        Deadline slotRelease; ///< After this, a poll in flight counts as blocked and frees its place.
    };

    struct Scan {
        QList<Task> tasks;
        QList<ClusterJob> ended;
        std::optional<Problem> problem;
    };

    void tick();
    void scanTasks();
    void takeScan(const Scan& scan);
    void noteOutage();
    void publish(const QString& id, Entry& entry);
    void reconcile();
    void reconcileFollowed();
    Entry& entryFor(const QString& id);
    [[nodiscard]] bool isAlone(const QString& id) const { return m_watched.size() == 1 && m_watched.contains(id); }
    [[nodiscard]] bool knowsTasks() const { return m_hasScanned || m_isContextFresh; }
    void pollDue();
    [[nodiscard]] std::chrono::milliseconds pauseAfter(const QString& id, const RunSummary& snapshot) const;
    void poll(const QString& id, Entry& entry);
    void takeReading(const QString& id, Entry& entry, const SummaryPtr& snapshot);
    /// Stores what a new reading shows and a later one may no longer show.
    void storeFacts(const QString& id, const RunRecord& record, const RunSummary& run);

    HostPtr m_host;
    Scope m_scope;
    std::shared_ptr<TaskFinder> m_finder;
    CatalogSync m_catalogSync;
    QList<Task> m_tasks;
    QList<ClusterJob> m_ended;
    std::optional<Problem> m_schedulerProblem;
    std::optional<Outage> m_outage;
    std::map<QString, Entry> m_entries;
    QSet<QString> m_watched;
    std::set<ProcessId> m_tasksReadInFull;
    bool m_listsOtherUsers = false;
    bool m_hasScanned = false;
    bool m_isContextFresh = false; ///< The followed run's own context stands in for the first scan.
    bool m_hasAnswered = false;    ///< The scan of a Ray dashboard returns even if that does not.
    bool m_isScanning = false;
    bool m_lacksThreads = false;
    bool m_wantsThoroughScan = false;
    int m_opening = 0;
    Deadline m_scanDue;
    Deadline m_lookDue;
    QTimer m_timer{this};
};

} // namespace tw
