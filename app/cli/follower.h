#pragma once

#include "engine/polling_engine.h"
#include "options.h"

#include <QDeadlineTimer>

namespace tw::cli {

/// Lets a command wait for what the engine publishes about one run. The engine works only while a call here waits.
class Follower {
public:
    Follower(const HostPtr& host, const RunContext& context, bool sendsNotices = false);

    [[nodiscard]] PollingEngine& engine() { return m_engine; }
    /// Runs the engine until `isDone()`, which is asked after each event, or until `end`.
    static void runUntil(const std::function<bool()>& isDone, QDeadlineTimer end = QDeadlineTimer::Forever);

    /// The latest reading. It waits for the first complete one, but not for a host that is out of reach.
    [[nodiscard]] DetailPtr read();
    /// For the first reading. A run that was just written to, by no process in sight, may yet show a new step. Before
    /// calling it ended, this waits until `end`, or until the run has been silent for `longestSilence`.
    [[nodiscard]] DetailPtr readSettled(QDeadlineTimer end, std::chrono::seconds longestSilence);
    /// The same with a short wait. It also waits for a host that is out of reach, until Hosts gives up.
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
    bool m_hasStopProgressed = false; ///< A stop that forces from the start has no grace period to announce.
    StopProgress::Phase m_stopPhase = StopProgress::Asking;
    std::optional<StopProgress> m_stopOutcome;
    PollingEngine m_engine;
};

/// From `--force` and `--grace`.
[[nodiscard]] StopRules stopRulesOf(const Options& options);

} // namespace tw::cli
