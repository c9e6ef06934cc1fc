#pragma once

#include "sources/log_source.h"

namespace tw {

/// What the logs of one run report together.
struct ConsoleView {
    const Trainer* trainer = nullptr;
    QVariantMap settings;
    std::vector<Timeline> launches; ///< Never empty.
    Curves curves;
    bool hasGuessedSteps = false;
    MetricRow progress;
};

/// The first of the logs is the run's own, and the others are its companions.
[[nodiscard]] ConsoleView consoleOf(const std::vector<LogSource*>& logs);

} // namespace tw
