#pragma once

#include "engine/run_lookup.h"
#include "engine/stopper.h"
#include "hosts.h"
#include "options.h"
#include "runs/run_reader.h"

namespace tw {
class PlottedRuns;
} // namespace tw

namespace tw::cli {

/// Prints the problem.
[[nodiscard]] ExitStatus refuse(const Problem& problem);
/// Loads the host's catalogue, scans the host, and stores what is worth remembering of the scan.
[[nodiscard]] HostState lookAt(const HostPtr& host);
/// The one run that the options name. If that fails, it has printed why.
[[nodiscard]] std::variant<RunContext, ExitStatus> resolveRun(const HostPtr& host, const Options& options);

[[nodiscard]] ExitStatus listTasks(const HostPtr& host, const Options& options);
[[nodiscard]] ExitStatus explainProcess(const HostPtr& host, qint64 pid, const Options& options);
[[nodiscard]] ExitStatus attachToJob(const HostPtr& host, const Options& options);
[[nodiscard]] ExitStatus listRuns(const HostPtr& host, const Options& options);
[[nodiscard]] ExitStatus compareRuns(Hosts& hosts, const Options& options);
[[nodiscard]] ExitStatus showStatus(const HostPtr& host, const RunContext& context, const Options& options);
[[nodiscard]] ExitStatus showScalars(const HostPtr& host, const RunContext& context, const Options& options);
[[nodiscard]] ExitStatus showHistory(const HostPtr& host, const RunContext& context, const Options& options);
[[nodiscard]] ExitStatus manageStorage(const Options& options);
[[nodiscard]] ExitStatus showMedia(const HostPtr& host, const RunContext& context, const Options& options);
[[nodiscard]] ExitStatus showLog(const HostPtr& host, const RunContext& context, const Options& options);
[[nodiscard]] ExitStatus stopTask(const HostPtr& host, const RunContext& context, const Options& options);
[[nodiscard]] ExitStatus showStacks(const HostPtr& host, const RunContext& context, const Options& options);
[[nodiscard]] ExitStatus showReport(const HostPtr& host, const RunContext& context, const Options& options);
/// For `--html`. If that fails, it has printed why.
[[nodiscard]] ExitStatus saveHtml(const PlottedRuns& runs, const QString& path);
/// Connects, looks the run up, and waits for its end. The time-out covers all three.
[[nodiscard]] ExitStatus waitForRun(Hosts& hosts, Options options);
/// Every form of `watch`.
[[nodiscard]] ExitStatus watchOrControl(const Options& options);
/// Runs the watcher until it is interrupted or asked to end. `under` is as in WatchingProgram.
[[nodiscard]] ExitStatus watchJobs(const Options& options, const QString& under);
[[nodiscard]] ExitStatus editRules(Hosts& hosts, const Options& options);

/// GuardRules::obstacleFor(), with the command that removes the obstacle if there is one.
[[nodiscard]] QString obstacleToGuard(const Task& task, const GuardRules& rules);
/// Prints a warning unless it is empty or equals `last`, and keeps it there.
void printIfNew(const QString& warning, QString& last);
/// Says why not, unless the run has a task that this user may stop, and that the options name beyond doubt.
[[nodiscard]] bool isStoppable(const Host& host, const RunContext& context, const Options& options);

// Pieces of JSON that several commands print.
void writeTask(JsonWriter& json, const std::optional<Task>& task);
/// Null for a job on other nodes.
[[nodiscard]] QVariant topPidOf(const Task& task);
void writeJob(JsonWriter& json, const std::optional<ClusterJob>& job);
void writeWarnings(JsonWriter& json, const Problems& problems);
void writeFindings(JsonWriter& json, const RunSummary& run);
void printFinding(const Finding& finding);
/// The fields that `runs` and `status` share.
void writeRunSummary(JsonWriter& json, const RunSummary& run);
[[nodiscard]] QString isoTime(qint64 milliseconds);
/// `40/1,200`
[[nodiscard]] QString stepsText(const RunSummary& run);

} // namespace tw::cli
