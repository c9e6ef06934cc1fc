#pragma once

#include "engine/run_store.h"
#include "model/host_path.h"
#include "runs/run_context.h"

namespace tw {

/// The id in `slurm:123` or `ray:ID`.
[[nodiscard]] std::optional<QString> jobIdIn(const QString& name);

/// The run of that job: live, just ended, or remembered.
Result<RunContext> findNamedJob(const HostPtr& host, const QString& name, RunCatalog catalog);

/// The name of the run that a task writes. Empty while its folder is not known.
[[nodiscard]] QString runNameOf(const Task& task);

/// Splits off the host, if the user named one. `slurm:ID` is a job of this machine, not a path on `slurm`.
/// A path in one of WSL's shares belongs to that distribution.
[[nodiscard]] HostPath typedHostPath(const QString& typed);
/// The same for a command's argument, where the name of an existing file is never taken to begin with a host.
[[nodiscard]] HostPath hostPathOfArgument(const QString& typed);

/// A path as the user typed it. On a remote host, a relative one starts at the home folder.
[[nodiscard]] QString absoluteOn(const Host& host, const QString& typed);

} // namespace tw
