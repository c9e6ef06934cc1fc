#pragma once

#include "base/clock.h"
#include "model/run_snapshot.h"
#include "runs/run_data.h"

namespace tw {

class RunReader;

/// Joins a run that was resumed into a new folder to the run whose checkpoint its arguments name.
class ResumeChain {
public:
    /// True if the earlier run has changed. It is read only for a run that is read in full.
    bool poll(const HostPtr& host, const RunContext& context, const RunData& data);
    /// Puts the earlier run's points before these. Returns that run's address, or nothing if they do not go on from it.
    /// `firstStep` is that of this run's first launch.
    QString joinTo(Curves& curves, std::optional<qint64> firstStep) const;
    /// Puts the earlier run's media up to the checkpoint before these. Only for a run whose curves were joined.
    [[nodiscard]] Media withEarlier(const Media& media) const;

private:
    QString m_named;  ///< The checkpoint, as the settings name it.
    QString m_folder; ///< Of the earlier run.
    qint64 m_step = 0;
    std::shared_ptr<RunReader> m_reader;
    DetailPtr m_earlier;
    Deadline m_due;
};

} // namespace tw
