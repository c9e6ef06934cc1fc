#pragma once

#include "hosts.h"

namespace tw::cli {

/// Connects, looks the run up, and waits for its end. The time-out covers all three.
[[nodiscard]] ExitStatus waitForRun(Hosts& hosts, Options options);

} // namespace tw::cli
