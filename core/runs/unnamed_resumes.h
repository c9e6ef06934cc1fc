#pragma once

#include "runs/sources/run_sources.h"

namespace tw {

/// Sets the start step of the Trainer's launches that resumed without saying so. Their first loss can lie at the step
/// at which a fresh start has its own, as when a checkpoint is saved each epoch and the loss is logged every 500 steps.
void findUnnamedResumes(Launches& events, const Launches& documents, const LogContents& log);

} // namespace tw
