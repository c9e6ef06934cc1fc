#pragma once

#include "analysis/state.h"
#include "base/clock.h"
#include "runs/merged_run_data.h"

namespace tw {

struct LifeSigns {
    const MergedRunData& merged;
    const RunListing& files;
    const Checkpoints& checkpoints;
    const QSet<qint64>& otherJobs;
    double longestWaitSeconds = 0; ///< Between its recent points.
    qint64 nowMs = 0;
};

/// Tells whether a run with no task in sight is still going, on another node or under an unknown program. Silence alone
/// is no proof of an end; docs/reference/states.md lists what is.
class Liveness {
public:
    /// Call after each complete poll. `progressMs` is when a bar or a checkpoint last moved.
    void observe(std::optional<qint64> step, qint64 progressMs, bool hasTask, qint64 nowMs);

    [[nodiscard]] Life judge(const Host& host, const LifeSigns& signs);

private:
    /// What a search among the host's processes has found.
    struct Search {
        bool isLogOpen = false;
        bool areMetricsOpen = false;
        std::optional<qint64> possibleWriterMs;
    };

    const Search& search(const Host& host, const LifeSigns& signs, qint64 writtenMs);

    std::optional<qint64> m_step;
    qint64 m_progressMs = 0;
    bool m_hasObserved = false;
    bool m_hadTask = false;
    bool m_wasWriterAlive = false;
    qint64 m_advancedMs = 0;
    qint64 m_longestWaitMs = 0;
    Search m_search;
    Deadline m_searchDue;
    std::optional<bool> m_isOnLocalDisk;
};

/// The longest time between two of the last saves, or 0.
[[nodiscard]] qint64 longestSaveIntervalMs(const Checkpoints& checkpoints);

} // namespace tw
