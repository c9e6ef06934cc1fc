#pragma once

#include "base/clock.h"
#include "engine/engine.h"
#include "engine/notices/notice_detector.h"
#include "engine/watching/watch_sync.h"
#include "runs/run_context.h"

namespace tw {

/// Enters the news of the engine's runs into the shared state, from which a Notifier delivers it.
class NewsReporter : public QObject {
    Q_OBJECT
public:
    /// Nothing while the tasks and the remembered runs of the run's host are not known.
    using ContextOf = std::function<std::optional<RunContext>(const RunId& id)>;

    NewsReporter(Engine* engine, WatchSync* sync, ContextOf contextOf);

signals:
    /// The run of a `wait` has, or has come to have, this key in the shared state.
    void followedRunNamed(const QString& runKey);

private:
    /// What this program has seen of one run.
    struct Seen {
        QString key;
        bool wasLive = false;
        bool wasQueued = false;
        bool wasOpened = false;
        bool isOthers = false; ///< Its last task was another user's.
        /// An end that the next moments may explain or overturn, and when it stands.
        std::optional<RunSighting> doubtfulEnd;
        Deadline doubtEnd;
    };

    void takeRun(const RunId& id, const SummaryPtr& run);
    void examineWaiting();
    /// False if the run has to be examined again, even if it does not change.
    [[nodiscard]] bool examine(const RunId& id);
    [[nodiscard]] RunSighting sightingOf(const RunId& id, const SummaryPtr& run, const RunContext& context);
    [[nodiscard]] std::chrono::seconds doubtAbout(const RunSighting& end) const;
    void report(const RunSighting& sighting);
    [[nodiscard]] bool follows() const { return m_sync->self().kind == WatchingProgram::Wait; }

    Engine* m_engine;
    WatchSync* m_sync;
    ContextOf m_contextOf;
    QHash<RunId, Seen> m_seen;
    QSet<RunId> m_waiting;
};

} // namespace tw
