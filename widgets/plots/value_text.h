#pragma once

#include "model/series.h"

#include <QString>

// How the page writes a metric's values.
namespace tw {

/// True for an accuracy or another share that is logged as a number from 0 to 1, and so is shown as a percentage.
[[nodiscard]] bool isShareLine(const QString& role, const Series& line);

/// `0.478`, `12,480`, or for a share `77.6%`. Trailing zeros stay, so that a value that is updated keeps its width.
[[nodiscard]] QString steadyValueText(double value, bool isShare = false);

/// The same with up to that many significant digits, and no trailing zeros.
[[nodiscard]] QString exactValueText(double value, int digits, bool isShare = false);

} // namespace tw
