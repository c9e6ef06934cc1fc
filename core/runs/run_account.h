#pragma once

#include "runs/run_context.h"
#include "runs/run_identity.h"

namespace tw {

/// Things that ended within this time of each other ended together.
constexpr qint64 kSameEndMs = 30'000;

/// What a run's files and its console tell together.
struct RunAccount {
    RunMetrics metrics;                 ///< Those of the files, and what only the console has.
    std::optional<Attempt> attempt;     ///< Unset if there is no log, or it is about another run.
    std::optional<ConsoleView> console; ///< Unset unless all that the log reports is of this run.
    qint64 progressLogMs = 0;           ///< When the log that shows the progress was last written.
    RunIdentity identity;
};

[[nodiscard]] RunAccount accountOf(const RunContext& context, const RunFolder& folder, const RunSources& sources,
                                   const RunMetrics& fileMetrics);

} // namespace tw
