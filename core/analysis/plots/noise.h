#pragma once

#include "model/series.h"

#include <span>

// Tells noise from a curve's real shape by how often the values change direction. A curve that only rises, falls or
// turns slowly has no noise, however steep it is and however uneven its steps are.
namespace tw {

/// Each value's contribution to the noise. The mean of some neighbouring contributions estimates the noise's variance
/// there.
[[nodiscard]] std::vector<double> noiseContributions(std::span<const double> values);

/// False for a counter or a schedule. Samples only a few hundred points.
[[nodiscard]] bool hasNoise(const Series& line);

} // namespace tw
