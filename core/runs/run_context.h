#pragma once

#include "discovery/run_store.h"

namespace tw {

/// What a run's files cannot tell.
struct RunContext {
    enum Depth : quint8 {
        Summary, ///< Enough for a list: long files are skimmed, and a run that is over gives its memory back.
        Full,
    };

    RunMemo memo;
    std::optional<Task> task;
    Depth depth = Full;
    std::optional<double> stallSeconds;
    QStringList descendants = {}; ///< The later runs for whose sake it is read.

    bool operator==(const RunContext&) const = default;
};

} // namespace tw
