#pragma once

#include "engine/catalog_sync.h"
#include "engine/engine.h"
#include "engine/history/kept_runs.h"
#include "engine/run_lookup.h"
#include "engine/run_poller.h"

#include <QTimer>

namespace tw {

/// What an engine's client has asked to see.
struct RunSelection {
    /// If set, this is the only run. Otherwise they are those of the tasks, and those that are remembered.
    std::optional<RunContext> followed = {};
    RunIds watched = {};
    bool listsOtherUsers = false;
    bool isUnattended = false; ///< Nobody looks at the readings, so live runs are read less often.
    HostPath under = {};       ///< New runs are looked for in this folder too.
};

/// Scans one host for tasks, decides which of its runs are listed, and publishes their readings through the engine.
/// It lives on the main thread and does no I/O there.
///
/// A run's key is its path. A task that has no folder of its own has a temporary key.
class HostMonitor : public QObject {
    Q_OBJECT
public:
    /// A followed run's context must be fresh: the run is read at once, and the first scan comes only later.
    HostMonitor(HostPtr host, const RunStore& store, const RunSelection& selection, Engine* engine);

    [[nodiscard]] const HostPtr& host() const { return m_host; }
    [[nodiscard]] const QList<Task>& tasks() const { return m_scan.tasks; }
    [[nodiscard]] const QList<Task>& otherJobs() const { return m_scan.otherJobs; }
    [[nodiscard]] static QString keyOf(const Task& task);
    [[nodiscard]] bool lists(const QString& key) const { return m_poller.runs().contains(key); }
    [[nodiscard]] bool hasLooked() const { return (m_knowsTasks || m_outage) && m_catalog.isLoaded() && !isOpening(); }
    [[nodiscard]] bool isOpening() const { return m_opening > 0 && !m_outage; }
    [[nodiscard]] bool hasAnswered() const { return m_hasAnswered; }
    [[nodiscard]] bool hasReadAll() const;
    [[nodiscard]] bool knowsTasksAndRuns() const { return m_knowsTasks && !m_outage && m_catalog.isLoaded(); }
    [[nodiscard]] RunContext contextOf(const QString& key) const { return m_poller.runs().value(key).context; }

    /// Brings the runs in line with the tasks, the catalogue, the selection and the guards.
    void update();
    void refresh();
    /// Takes the path of a command::Open.
    void open(const QString& path);
    void carryOut(const command::Forget& forget);
    void carryOut(const command::WatchJob& watch);
    void carryOut(const command::Attach& attach);
    void carryOut(const command::Rename& rename);
    void carryOut(const command::Annotate& annotate);
    void carryOut(const command::Dismiss& dismiss);
    void carryOut(const command::KeepColours& keep);
    /// `reason` is the kind of finding for which the guard did it.
    void noteStopped(const Task& task, const QString& reason);
    /// The same for a task that has gone, and that another program began to stop at that time.
    void noteEarlierStop(const QString& key, const QString& reason, qint64 stoppedMs);

signals:
    void tasksChanged();

private:
    [[nodiscard]] RunId idOf(const QString& key) const { return {m_host->name(), key}; }
    void tick();
    void noteOutage();
    void scanSoon();
    void takeScan(const HostScan& scan);
    void takeOpened(const NamedRuns& named);
    void updateList();
    void pollDue();
    void takeReading(const QString& key, bool isNew);
    /// Stores what a new reading shows and a later one may no longer show.
    void storeFacts(const QString& key, const RunRecord& record, const RunSummary& run);
    void keepCopy(const QString& key, const DetailPtr& run, bool isReadInFull);
    void publish(const QString& key);
    /// Changes what is known of a run, whether or not it is stored. Its next snapshot shows that.
    void editRecord(const QString& key, const std::function<void(RunRecord&)>& change);
    /// Tells the engine's clients, after whatever else is being emitted, that hasLooked() may have become true.
    void announceLook() { QMetaObject::invokeMethod(m_engine, &Engine::looked, Qt::QueuedConnection); }

    HostPtr m_host;
    const RunSelection& m_selection;
    Engine* m_engine;
    std::shared_ptr<TaskFinder> m_finder;
    CatalogSync m_catalog;
    RunPoller m_poller;
    KeptRuns m_kept; ///< Unused for this machine, and for a followed run.
    HostScan m_scan;
    std::optional<Outage> m_outage;
    bool m_knowsTasks = false;  ///< False until the first scan, and again from the end of an outage until the next.
    bool m_hasAnswered = false; ///< The scan of a Ray dashboard returns even if the dashboard does not answer.
    bool m_isScanning = false;
    bool m_wantsThoroughScan = false;
    bool m_lacksThreads = false;
    int m_opening = 0;
    Deadline m_scanDue;
    QTimer m_timer{this};
};

} // namespace tw
