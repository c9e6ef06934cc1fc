#pragma once

#include "model/launch.h"

namespace tw {

/// A launch on a node whose clock is behind seems to begin before the one that it resumes. It is known by starting
/// from a step that only that later-looking launch reaches, and is moved behind it.
void undoClockErrors(Launches& launches);

} // namespace tw
