#pragma once

#include "model/launch.h"

namespace tw {

/// Adds what a file knows that is only a part of the launch. See FormatFile::partOf.
void addPart(Launch& launch, const Launch& part);

/// For a job that logs in two formats at once. A launch of `lesser` fills in the one of `launches` that ran at the same
/// time, or else becomes a launch of its own.
void addLesserFormat(Launches& launches, Launches lesser);

} // namespace tw
