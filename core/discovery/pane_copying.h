#pragma once

#include "discovery/reasons.h"
#include "hosts/host.h"
#include "model/task.h"

// Copies what jobs print in tmux panes into logs. docs/reference/tmux.md gives the rules. All that one call passes on
// to the next is stored, so any thread of any Trainwatch program can go on with a copy.
namespace tw {

/// For a job that prints to a terminal. Begins a copy unless there is one, and gives its path on the host.
/// Empty if the terminal cannot be copied.
[[nodiscard]] QString copyPaneOf(const Host& host, const Task& job, const QList<Process>& everyone,
                                 const Reasons& reasons);

/// Adds the new output to the host's copies, at most once a second, and completes those whose jobs have ended.
/// A copy outlives its job only if the job was once among `tasks`. Returns the jobs whose panes will close with them.
QList<ProcessId> updatePaneCopies(const HostPtr& host, const QList<Process>& everyone, const QList<Task>& tasks = {});
/// The same for one job, however lately its pane was captured.
void updatePaneCopyNow(const Host& host, const ProcessId& job, const QList<Process>& everyone);

} // namespace tw
