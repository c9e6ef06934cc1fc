#pragma once

#include "hosts/host.h"
#include "model/launch.h"

namespace tw {

/// The other files that the same launch printed to: the other stream of `NAME.out` or `NAME.err`, and of torchrun's
/// `attempt_N/RANK/stdout.log` the errors of the node's ranks and the two ranks on which a trainer reports.
[[nodiscard]] QStringList companionLogs(const Host& host, const QString& log);

/// Adds what a companion knows to the launches of the log itself. `progressMs` is when the log that shows the progress
/// was last written.
void addCompanion(Launches& launches, qint64& progressMs, const Launches& companion);

} // namespace tw
