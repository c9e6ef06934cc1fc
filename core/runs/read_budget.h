#pragma once

#include "model/run_snapshot.h"
#include "runs/merged_run_data.h"

namespace tw {

/// Decides how much of a run's long files is read. The run in view is read whole. A list reads little at first, and
/// more wherever that could change its answer.
class ReadBudget {
public:
    explicit ReadBudget(bool isRemote) : m_isRemote(isRemote) {}

    /// How many bytes one poll may take.
    [[nodiscard]] qint64 budget(bool isFirstLook) const;
    [[nodiscard]] ReadLimits limits(RunContext::Depth depth, const RunFolder& folder) const;

    /// For a listed run. True if what was passed over may matter, so that the run has to be read again.
    [[nodiscard]] bool readMore(const RunDetail& run, const MergedRunData& merged, const FileContents& files,
                                const LogContents& log, const RunFolder& folder);

private:
    bool m_isRemote;
    qint64 m_skimmedTail = kMiB;
    bool m_needsWholeLog = false;
};

} // namespace tw
