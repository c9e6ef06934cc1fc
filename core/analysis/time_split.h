#pragma once

#include "model/curve.h"
#include "model/timeline.h"

namespace tw {

/// From the launches as the trainer reported them if they have its times, else from the times of the leading curve.
/// `evalRuntimes` holds the seconds of each evaluation. Nothing for a run with no clock.
[[nodiscard]] std::optional<TimeUse> timeUseOf(const std::vector<Timeline>& launches, const Curve& leading,
                                               const Series& evalRuntimes);

} // namespace tw
