#pragma once

#include "base/executor.h"
#include "discovery/task_finder.h"
#include "runs/run_reader.h"

#include <QDeadlineTimer>

namespace tw::cli {

/// Reads one run again and again, and keeps up with its task.
class Follower {
public:
    Follower(const HostPtr& host, const RunContext& context);

    /// The same pointer while nothing changes. It does not wait for a host that is out of reach.
    [[nodiscard]] SnapshotPtr read();
    /// For the first reading. A run that was just written to, by nobody in sight, may show a new step before it is
    /// called ended: until `end`, or until it has been silent for that long.
    [[nodiscard]] SnapshotPtr readPatiently(QDeadlineTimer end, std::chrono::seconds longestSilence);
    /// Likewise, for a moment. It also waits for a host that is out of reach, until Hosts gives up.
    [[nodiscard]] SnapshotPtr readOnceReachable();
    /// Keeps the cause of a failure, in case the next job overwrites the log.
    void rememberFailure(const RunSnapshot& run) const;

private:
    static constexpr std::chrono::seconds kScanPause{2};

    /// What a thread needs that may be left waiting for the host.
    struct Reading {
        Reading(const HostPtr& place, RunContext start)
            : host(place), context(std::move(start)), reader(place), finder(place) {}
        [[nodiscard]] SnapshotPtr read();

        HostPtr host;
        RunContext context;
        RunReader reader;
        TaskFinder finder;
        QDeadlineTimer scanDue{kScanPause};
    };

    HostPtr m_host;
    RunRecord m_record;
    std::shared_ptr<Reading> m_reading;
    std::future<SnapshotPtr> m_patient;
    SnapshotPtr m_latest;
    bool m_wasLost = false;
};

} // namespace tw::cli
