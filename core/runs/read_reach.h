#pragma once

#include "runs/run_context.h"
#include "runs/run_snapshot.h"
#include "sources/run_folder.h"

namespace tw {

/// Decides how much of a run's long files is read: little at first, and more where that leaves a question open.
class ReadReach {
public:
    explicit ReadReach(bool isRemote) : m_isRemote(isRemote) {}

    /// How many bytes one poll may take. A first look also forgets what a list needed of a remote log, since that
    /// would hold up the log's last screen.
    [[nodiscard]] qint64 beginPoll(bool isFirstLook);
    [[nodiscard]] ReadLimits limits(RunContext::Depth depth, const RunFolder& folder) const;

    // These return true if the run has to be read again.
    /// For a run of whose log only the end was read.
    [[nodiscard]] bool widenLogTail(const RunSnapshot& run, RunContext::Depth depth, const RunFolder& folder);
    /// If the skimming has missed the last point of the leading tag.
    [[nodiscard]] bool thickenSkim(const RunSnapshot& run, const RunMetrics& metrics, const RunFolder& folder);

private:
    bool m_isRemote;
    qint64 m_skimmedTail = kMiB;
    bool m_needsLongLogTail = false; ///< A list reads less of a log, unless that leaves the ending unexplained.
    bool m_printsPoints = false;     ///< Only then is much of a remote log worth fetching for them.
};

} // namespace tw
