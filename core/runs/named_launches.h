#pragma once

#include "runs/run_parts.h"

namespace tw {

/// Some trainers print each launch's folder. This gives the launches in such a log that name the folder, without what
/// other jobs have mixed into them. Nothing for a log of another kind. `rows` are the launches in the folder's JSON
/// lines.
[[nodiscard]] std::optional<Launches> launchesNaming(const LogContents& log, const LogClaim& claim,
                                                     const Launches& rows);

} // namespace tw
