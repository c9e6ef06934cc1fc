#pragma once

#include "discovery/prefetch.h"
#include "runs/checkpoint_watch.h"
#include "runs/curves/resume_chain.h"
#include "runs/curves/step_aligner.h"
#include "runs/log_choice.h"
#include "runs/media_folders.h"
#include "runs/state/run_health.h"
#include "runs/state/run_state.h"

namespace tw {

/// Follows one run and makes its snapshots. Use it from one thread at a time.
class RunReader {
public:
    explicit RunReader(HostPtr host, bool offersDetail = false)
        : m_host(std::move(host)), m_offersDetail(offersDetail) {}

    /// Gives the same pointer while nothing changes. A large run takes several polls: see RunSummary::isLoaded().
    /// The result is a RunDetail if the context's depth is Full.
    [[nodiscard]] SummaryPtr poll(const RunContext& context);
    // These set the context's depth, and poll until all is read.
    [[nodiscard]] DetailPtr load(const RunContext& context) { return detailOf(loadAt(RunContext::Full, context)); }
    [[nodiscard]] SummaryPtr loadSummary(const RunContext& context) { return loadAt(RunContext::Summary, context); }
    /// With `offersDetail`: the latest whole reading with the curves that were read for it, whatever the depth. Null if
    /// it has been taken already.
    [[nodiscard]] DetailPtr takeDetail() { return std::exchange(m_offeredDetail, nullptr); }
    /// Asks the questions about files that the first reading of the run will ask.
    [[nodiscard]] static Prefetch::Trial trialOf(const RunContext& context);

private:
    /// Null in a trial that has nothing more to ask in this round.
    [[nodiscard]] SummaryPtr readOnce(const RunContext& context);
    [[nodiscard]] SummaryPtr loadAt(RunContext::Depth depth, RunContext context);
    [[nodiscard]] bool pollCheckpoints();
    [[nodiscard]] RunDetail compose();
    void addProgress(RunDetail& run) const;
    /// The run in view is read whole. A list reads little at first, and more wherever that could change its answer.
    [[nodiscard]] ReadLimits readLimits() const;
    /// For a listed run: raises the limits if what was passed over may matter. True if it has to be read again.
    [[nodiscard]] bool raiseLimits(const RunDetail& run);
    /// Leaves what a list needs. If the run is over, its sources are released until `files` change.
    void summarise(RunDetail& run, const QList<FileInfo>& files);

    HostPtr m_host;
    bool m_offersDetail;
    DetailPtr m_offeredDetail;
    RunContext m_context;
    RunFolder m_folder;
    LogChoice m_logChoice;
    qint64 m_sampledTail = kMiB;
    bool m_needsWholeLog = false;
    RunSources m_sources;
    RunListing m_listing;
    FileContents m_files;
    LogContents m_log;
    Joiner m_joiner;
    StepAligner m_aligner;
    RunData m_data;
    ResumeChain m_resumeChain;
    CheckpointWatch m_checkpoints;
    MediaFolders m_mediaFolders;
    RunHealth m_health;
    Liveness m_liveness;
    bool m_isDemo = false;
    std::optional<QList<FileInfo>> m_releasedFiles; ///< While the sources are released: their files as they were.
    SummaryPtr m_snapshot;
    std::optional<Prefetch> m_prefetch; ///< Left by a first poll for the second, while the run is not yet loaded.
};

} // namespace tw
