#pragma once

#include "runs/checkpoint_watch.h"
#include "runs/liveness.h"
#include "runs/log_choice.h"
#include "runs/merged_run_data.h"
#include "runs/own_checkpoints.h"
#include "runs/read_budget.h"
#include "runs/resume_chain.h"
#include "runs/run_health.h"
#include "runs/step_aligner.h"

namespace tw {

/// Follows one run and makes its snapshots. Use it from one thread at a time.
class RunReader {
public:
    explicit RunReader(HostPtr host) : m_host(std::move(host)), m_budget(m_host->isRemote()) {}

    /// Gives the same pointer while nothing changes. A large run takes several polls: see RunSummary::isLoaded().
    /// The result is a RunDetail if the context's depth is Full.
    [[nodiscard]] SummaryPtr poll(const RunContext& context);
    // These set the context's depth, and poll until all is read.
    [[nodiscard]] DetailPtr load(RunContext context);
    [[nodiscard]] SummaryPtr loadSummary(RunContext context);

private:
    [[nodiscard]] bool pollCheckpoints();
    [[nodiscard]] RunDetail compose();
    void addProgress(RunDetail& run) const;
    [[nodiscard]] Verdict verdictOf(const RunDetail& run, qint64 nowMs);
    /// Leaves what a list needs. If the run is over, its sources are released until `files` change.
    void summarise(RunDetail& run, const QList<FileInfo>& files);

    HostPtr m_host;
    RunContext m_context;
    RunFolder m_folder;
    LogChoice m_logChoice;
    ReadBudget m_budget;
    RunSources m_sources;
    RunListing m_listing;
    FileContents m_files;
    LogContents m_log;
    Joiner m_joiner;
    StepAligner m_aligner;
    MergedRunData m_data;
    ResumeChain m_resumeChain;
    CheckpointWatch m_checkpoints;
    OwnCheckpoints m_ownCheckpoints;
    RunHealth m_health;
    Liveness m_liveness;
    bool m_isDemo = false;
    QList<FileInfo> m_dormantFiles; ///< While the sources are released: their files as they were.
    bool m_isDormant = false;
    SummaryPtr m_snapshot;
};

} // namespace tw
