#pragma once

#include "base/clock.h"
#include "runs/run_reader.h"

#include <QObject>

namespace tw {

/// Reads the runs of one host again and again. Each reading is a separate piece of work for the executor, so a run that
/// blocks delays only itself.
class RunPoller : public QObject {
    Q_OBJECT
public:
    struct Run {
        RunContext context;
        SummaryPtr reading; ///< The latest. Null before the first.
        std::shared_ptr<RunReader> reader;
        /// Empty while a reading is in flight, unless something has happened since that calls for another at once.
        std::optional<Deadline> due;
        std::optional<Deadline> inFlight; ///< Once this expires, the reading counts as blocked and frees its place.
        ProcessId goneTask;               ///< The last one for which taskEnded() was emitted.
    };

    /// With `yieldsToLogView`, the end of a remote log gets the link to itself for a moment after a run's first look.
    RunPoller(HostPtr host, bool yieldsToLogView) : m_host(std::move(host)), m_yieldsToLogView(yieldsToLogView) {}

    [[nodiscard]] const QMap<QString, Run>& runs() const { return m_runs; }
    /// Adds the run if it is new. It is due at once if the context differs.
    void setContext(const QString& key, const RunContext& context);
    /// False if there was no such run.
    bool remove(const QString& key) { return m_runs.remove(key) > 0; }
    /// This run is read most often, and never waits for others. Empty for none.
    void setRunInView(const QString& key) { m_inView = key; }
    /// Live runs are then read less often, unless they are read in full, as guarded ones are.
    void setUnattended() { m_isUnattended = true; }
    void makeAllDue();
    /// Starts the readings that are due and have a place.
    void pollDue();

signals:
    /// `isNew` is false if nothing has changed since the last reading.
    void wasRead(const QString& key, bool isNew);
    /// Comes before wasRead() for each new and whole reading of a remote run, even if only its summary is published.
    void detailWasRead(const QString& key, const tw::DetailPtr& run, bool isReadInFull);
    /// The top process of the run in view has gone.
    void taskEnded();

private:
    void poll(const QString& key, Run& run);
    [[nodiscard]] std::chrono::milliseconds pauseAfter(const QString& key, const Run& run) const;

    HostPtr m_host;
    bool m_yieldsToLogView;
    bool m_isUnattended = false;
    QMap<QString, Run> m_runs;
    QString m_inView;
};

/// A scan or a reading that takes longer is taken to hang.
constexpr std::chrono::seconds kCountsAsBlocked(2);

} // namespace tw
