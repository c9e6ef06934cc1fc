#pragma once

#include "analysis/stacks/stack_groups.h"
#include "model/run_snapshot.h"

// Stack dumps in plain text, in the current language.
namespace tw {

/// A sentence for the user, or empty if the run has processes whose stacks can be asked for.
[[nodiscard]] QString obstacleToStackDump(const RunSummary& run);

/// `Ranks 0 and 2 wait in all_reduce; rank 1 is in dataset.py:41.`
[[nodiscard]] QString summaryOf(const StackGroups& stacks);
/// What follows from that, and what limits it, in sentences.
[[nodiscard]] QStringList explanationOf(const StackGroups& stacks, const StackDump& dump);

/// Why stacks are missing, and what would give them.
struct StackRemedy {
    QStringList sentences;
    QString commands; ///< Shell lines for the job's host. Empty if none would help.
};
[[nodiscard]] StackRemedy remedyFor(const StackDump& dump);

/// `Ranks 0 and 2 (pids 41, 43)`
[[nodiscard]] QString headingOf(const StackGroup& group);

/// One line under a group's heading.
struct StackLine {
    QString text;
    bool isUsersCode = false;
};
/// The frames of the group's worker and its own, the innermost first; or else what the kernel shows.
[[nodiscard]] QList<StackLine> linesOf(const StackGroup& group);

/// All of the above, as the command line prints it and the window copies it.
[[nodiscard]] QStringList stackReportOf(const StackDump& dump);

} // namespace tw
