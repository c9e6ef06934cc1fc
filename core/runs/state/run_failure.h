#pragma once

#include "model/run_snapshot.h"
#include "runs/run_data.h"

namespace tw {

/// The finding that says why the run has failed, or why it has stalled after an error.
[[nodiscard]] Finding failureOf(const RunDetail& run, const RunData& data);
/// For a run that has finished: what went wrong afterwards, if anything.
[[nodiscard]] std::optional<Finding> lateErrorOf(const RunData& data);
/// An exception that ended a thread, if no step has followed it. It may be why the job hangs, or has ended.
[[nodiscard]] std::optional<Finding> threadErrorOf(const RunDetail& run, const RunData& data);

} // namespace tw
