#pragma once

#include "discovery/run_store.h"
#include "runs/ancestry.h"
#include "runs/checkpoint_watch.h"
#include "runs/liveness.h"
#include "runs/run_health.h"
#include "runs/run_identity.h"
#include "runs/run_snapshot.h"
#include "sources/run_folder.h"
#include <QDeadlineTimer>

namespace tw {

/// What a run's files cannot tell.
struct RunContext {
    enum Depth : quint8 {
        Summary, ///< Enough for a list: long files are skimmed, and a run that is over gives its memory back.
        Full,
    };

    RunMemo memo;
    std::optional<Task> task;
    Depth depth = Full;
    std::optional<double> stallSeconds;
    QStringList descendants = {}; ///< The later runs for whose sake it is read.

    bool operator==(const RunContext&) const = default;
};

/// What is shown of a run while its host is out of reach. `last` is null if it has not been read yet.
[[nodiscard]] SnapshotPtr whileUnreachable(const SnapshotPtr& last, const HostPtr& host, const RunMemo& memo,
                                           const Outage& outage);

/// Follows one run and makes its snapshots. Use it from one thread at a time.
class RunReader {
public:
    explicit RunReader(HostPtr host) : m_host(std::move(host)) {}

    /// Gives the same pointer while nothing changes. A large run takes several polls: see RunSnapshot::isLoaded().
    [[nodiscard]] SnapshotPtr poll(const RunContext& context);
    /// Polls until all is read.
    [[nodiscard]] SnapshotPtr load(const RunContext& context);

private:
    [[nodiscard]] RunListing listing();
    [[nodiscard]] std::optional<Attempt> findAttempt() const;
    [[nodiscard]] ReadLimits limits() const;
    /// True if more of the log has to be read than its end, which was tried first.
    [[nodiscard]] bool widenLogTail(const RunSnapshot& run);
    /// Whether the skimming has missed the last point of the leading tag.
    [[nodiscard]] bool isSkimTooThin(const RunSnapshot& run) const;
    [[nodiscard]] RunSnapshot compose();
    /// False unless all that the log reports is of this run.
    [[nodiscard]] bool isConsoleOwn() const;
    /// Joins what the files and the console tell.
    void gather();
    [[nodiscard]] bool pollCheckpoints();
    [[nodiscard]] Verdict verdictOf(const RunSnapshot& run, std::optional<qint64> metricsStep, qint64 nowMs);

    HostPtr m_host;
    RunContext m_context;
    RunFolder m_folder;
    RunSources m_sources;
    qint64 m_skimmedTail = kMiB;
    bool m_needsLongLogTail = false; ///< A list reads less of a log, unless that leaves the ending unexplained.
    bool m_printsPoints = false;     ///< Only then is much of a remote log worth fetching for them.
    RunMetrics m_fileMetrics;
    RunMetrics m_metrics;             ///< Those, and what only the console has.
    std::optional<Attempt> m_attempt; ///< Unset if there is no log, or it is about another run.
    std::optional<ConsoleView> m_console;
    qint64 m_progressLogMs = 0; ///< When the log that shows the progress was last written.
    RunIdentity m_identity;
    QString m_accompanied; ///< The log that m_companions were sought for.
    QStringList m_companions;
    QDeadlineTimer m_companionsDue{0};
    Ancestry m_ancestry;
    CheckpointWatch m_checkpoints;
    RunHealth m_health;
    Liveness m_liveness;
    bool m_isDemo = false;
    QList<FileInfo> m_dormantFiles; ///< While the sources are released: their files as they were.
    bool m_isDormant = false;
    SnapshotPtr m_snapshot;
};

} // namespace tw
