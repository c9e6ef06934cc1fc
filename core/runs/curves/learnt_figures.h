#pragma once

#include "runs/sources/run_sources.h"

namespace tw {

/// A script may print one count and log by another, so figures that were learnt from its console may join those of its
/// files only if both have the same loss at the same steps. They then take the files' tags. Otherwise they are left
/// out.
[[nodiscard]] LogContents withCheckedFigures(LogContents log, const FileContents& files);

} // namespace tw
