#pragma once

namespace tw {

/// Under a limit on memory, lets the stacks of threads take only a quarter of it. Without that bound, threads would
/// start until the memory that their work needs is gone.
void fitThreadsToMemoryLimit();

} // namespace tw
