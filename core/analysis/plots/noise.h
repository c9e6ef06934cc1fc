#pragma once

#include "model/series.h"

#include <span>

// Tells noise from shape by how often values change direction. A curve that only rises, falls or turns slowly has no
// noise, however steep it is and however uneven its steps are.
namespace tw {

/// For each value, its share of the noise: their mean over some values estimates the noise's variance there.
[[nodiscard]] std::vector<double> noiseShares(std::span<const double> values);

/// False for a counter or a schedule. It looks at a few hundred points only.
[[nodiscard]] bool hasNoise(const Series& line);

} // namespace tw
