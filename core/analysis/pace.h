#pragma once

#include "model/series.h"

#include <optional>

namespace tw {

/// How fast a line has been growing lately.
struct Pace {
    double secondsPerStep = 0;
    double longestWaitSeconds = 0; ///< Between two points, evaluations and saves included.
};

/// From the last points' own times. One long pause, such as the downtime before a resume, does not count.
[[nodiscard]] std::optional<Pace> paceOf(const Series& line);

} // namespace tw
