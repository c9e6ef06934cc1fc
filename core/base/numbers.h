#pragma once

#include <QtGlobal>

#include <algorithm>
#include <cmath>

namespace tw {

/// Converts an untrusted number, for which a cast could be undefined. NaN gives 0, and the sum of two results fits.
[[nodiscard]] inline qint64 wholeOf(double value) {
    return std::isnan(value) ? 0 : qint64(std::clamp(value, -4e18, 4e18));
}

} // namespace tw
