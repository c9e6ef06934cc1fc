#pragma once

#include "engine/polling_engine.h"
#include "options.h"

#include <QDeadlineTimer>

namespace tw::cli {

/// Lets a command wait for what the engine publishes about one run. The engine works only while a call here waits.
class Follower {
public:
    /// A status that the next few moments may overturn, if the run has only just been written to.
    struct Doubt {
        RunStatus::Basis basis;
        std::chrono::seconds longestSilence; ///< A run that has been silent for longer is not in doubt.
        QDeadlineTimer end;                  ///< From then on the status stands.
    };

    Follower(const HostPtr& host, const RunContext& context, bool sendsNotices = false);

    [[nodiscard]] PollingEngine& engine() { return m_engine; }
    /// Runs the engine until `isDone()`, which is asked after each event.
    static void runUntil(const std::function<bool()>& isDone);

    /// The latest reading. It waits for the first complete one, but not for a host that is out of reach.
    [[nodiscard]] DetailPtr read();
    /// The same, once none of these doubts applies.
    [[nodiscard]] DetailPtr readSettled(const QList<Doubt>& doubts);
    /// For a single look, which settles within three seconds. It waits for a host that is out of reach, until Hosts
    /// gives up.
    [[nodiscard]] DetailPtr readOnceReachable();

    /// True from the moment that a guard begins a stop until its outcome is known.
    [[nodiscard]] bool isStopping() const { return m_isStopping; }
    /// Of the last stop that has finished. What went wrong has been printed.
    [[nodiscard]] const std::optional<StopProgress>& stopOutcome() const { return m_stopOutcome; }

private:
    void printProgress(const StopProgress& progress);

    HostPtr m_host;
    DetailPtr m_latest;
    bool m_isStopping = false;
    std::optional<StopProgress::Phase> m_stopPhase; ///< Of the stop that is under way.
    std::optional<StopProgress> m_stopOutcome;
    PollingEngine m_engine;
};

/// From `--force` and `--grace`.
[[nodiscard]] StopRules stopRulesOf(const Options& options);

} // namespace tw::cli
