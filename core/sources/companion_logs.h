#pragma once

#include "host/host.h"

namespace tw {

/// The other files that the same launch printed to: the other stream of `NAME.out` or `NAME.err`, and of torchrun's
/// `attempt_N/RANK/stdout.log` the errors of the node's ranks and the two ranks on which Megatron reports.
[[nodiscard]] QStringList companionLogs(const Host& host, const QString& log);

} // namespace tw
