#pragma once

#include <QtGlobal>

#include <algorithm>
#include <cmath>

namespace tw {

/// For a figure from outside, whose plain cast could be undefined. NaN gives 0, and two results can still be added.
[[nodiscard]] inline qint64 wholeOf(double value) {
    return std::isnan(value) ? 0 : qint64(std::clamp(value, -4e18, 4e18));
}

} // namespace tw
