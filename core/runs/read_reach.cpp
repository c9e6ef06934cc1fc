#include "runs/read_reach.h"

#include "runs/run_figures.h"

namespace tw {
namespace {

constexpr qint64 kBytesPerPoll = 128 * kMiB;
constexpr qint64 kRemoteBytesPerPoll = 32 * kMiB;
/// A run that is turned to shows something at once, however large it is.
constexpr qint64 kBytesForFirstLook = kMiB;
constexpr qint64 kLogTail = 16 * kMiB;
/// Where the log is the only source of points.
constexpr qint64 kLogTailForMetrics = 128 * kMiB;
constexpr qint64 kListedLogTail = 2 * kMiB;
/// Of a remote log, unless that leaves an ending unexplained or is the only source of points.
constexpr qint64 kRemoteLogTail = 256 * kKiB;

} // namespace

qint64 ReadReach::beginPoll(bool isFirstLook) {
    if (isFirstLook && m_isRemote)
        m_needsLongLogTail = false;
    return isFirstLook ? kBytesForFirstLook : m_isRemote ? kRemoteBytesPerPoll : kBytesPerPoll;
}

ReadLimits ReadReach::limits(RunContext::Depth depth, const RunFolder& folder) const {
    const RunListing& files = folder.listing();
    const bool readsMetrics = files.rowsFile.isEmpty() || !folder.trainer().rowsHoldAllFigures();
    if (depth == RunContext::Summary) {
        const auto [shorter, longer] =
            m_isRemote ? std::pair(kRemoteLogTail, kListedLogTail) : std::pair(kListedLogTail, kLogTail);
        return {{m_needsLongLogTail ? longer : shorter, false, readsMetrics}, m_skimmedTail};
    }
    const bool isOnlySource = files.eventFiles.isEmpty() && files.rowsFile.isEmpty();
    const qint64 tail = isOnlySource && (!m_isRemote || m_printsPoints) ? kLogTailForMetrics
                        : m_isRemote && !m_needsLongLogTail             ? kRemoteLogTail
                                                                        : kLogTail;
    return {{tail, true, readsMetrics}, std::nullopt};
}

bool ReadReach::widenLogTail(const RunSnapshot& run, RunContext::Depth depth, const RunFolder& folder) {
    const LogLimits before = limits(depth, folder).log;
    // The short end of a remote log may hold only the fallout of a failure.
    m_needsLongLogTail =
        m_needsLongLogTail || run.state() == State::Ended || (m_isRemote && run.state() == State::Failed);
    m_printsPoints = m_printsPoints || (depth == RunContext::Full && !run.curves.isEmpty());
    return limits(depth, folder).log != before;
}

bool ReadReach::thickenSkim(const RunSnapshot& run, const RunMetrics& metrics, const RunFolder& folder) {
    const QString leading = leadingTag(run);
    // With no loss, the longest line leads, and a skim cannot tell which.
    const auto mayLead = [&](const QString& tag) {
        return tag == leading || (!run.roles.contains(u"loss"_s) && run.curves.value(tag).line.size() > 1);
    };
    const bool isTooThin = metrics.isSkimmed && folder.listing().isComplete &&
                           (run.curves.isEmpty() || std::ranges::any_of(metrics.staleTags, mayLead));
    m_skimmedTail *= isTooThin ? 8 : 1;
    return isTooThin;
}

} // namespace tw
