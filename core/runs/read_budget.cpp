#include "runs/read_budget.h"

#include "analysis/run_figures.h"

namespace tw {
namespace {

constexpr qint64 kBytesPerPoll = 128 * kMiB;
constexpr qint64 kRemoteBytesPerPoll = 32 * kMiB;
/// A run that the user has just selected shows something at once, however large it is.
constexpr qint64 kBytesForFirstLook = kMiB;
constexpr qint64 kListedLogTail = 2 * kMiB;
constexpr qint64 kListedRemoteLogTail = 256 * kKiB;

/// True if the skimming has missed the last point of the leading tag, or perhaps the start of another run.
bool hasSkimMissedPoints(const RunDetail& run, const FileContents& files) {
    const QString leading = leadingTag(run);
    // With no loss, the longest line leads, and a skim cannot tell which.
    const auto mayLead = [&](const QString& tag) {
        return tag == leading || (!run.roles.contains(u"loss"_s) && run.curves.value(tag).line.size() > 1);
    };
    return files.isSkimmed &&
           (run.curves.isEmpty() || files.mayHideRestart || std::ranges::any_of(files.staleTags, mayLead));
}

} // namespace

qint64 ReadBudget::budget(bool isFirstLook) const {
    return isFirstLook ? kBytesForFirstLook : m_isRemote ? kRemoteBytesPerPoll : kBytesPerPoll;
}

ReadLimits ReadBudget::limits(RunContext::Depth depth, const RunFolder& folder) const {
    const bool readsFigures = folder.listing().rowsFile.isEmpty() || !folder.trainer().profile().rowsHoldAllFigures;
    if (depth == RunContext::Full)
        return {{std::nullopt, readsFigures}, std::nullopt};
    const qint64 tail = m_isRemote ? kListedRemoteLogTail : kListedLogTail;
    return {{m_needsWholeLog ? std::nullopt : std::optional(tail), readsFigures}, m_skimmedTail};
}

bool ReadBudget::readMore(const RunDetail& run, const MergedRunData& merged, const FileContents& files,
                          const LogContents& log, const RunFolder& folder) {
    // The end of a log is enough to confirm what the run's own files say. After a failure, the cause may lie earlier.
    const bool isConfirmed = (run.state() == State::Finished || (run.task && run.state() != State::Stalled)) &&
                             merged.endsLog && (!files.events.empty() || !files.rows.empty() || run.task);
    const bool needsWholeLog = log.hasSkippedStart && !isConfirmed && !std::exchange(m_needsWholeLog, true);
    const bool hasMissedPoints = folder.listing().isComplete && hasSkimMissedPoints(run, files);
    m_skimmedTail *= hasMissedPoints ? 8 : 1;
    return needsWholeLog || hasMissedPoints;
}

} // namespace tw
