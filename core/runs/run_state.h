#pragma once

#include "analysis/state.h"
#include "model/run_snapshot.h"
#include "runs/merged_run_data.h"
#include "trainers/trainer.h"

namespace tw {

/// Gathers the evidence on how a run's current launch has fared. The snapshot's curves, steps and checkpoints must be
/// set. Evidence::life is left for the caller, since finding it out costs more.
[[nodiscard]] Evidence stateEvidenceOf(const RunDetail& run, const MergedRunData& merged, qint64 nowMs);

/// A scheduler's job that has shown no sign of training may be anything, and may be silent for days.
[[nodiscard]] inline bool mayBeNoTraining(const RunDetail& run) {
    return run.task && run.task->job && run.task->processes.isEmpty() && run.runDir.isEmpty() && !run.step &&
           run.trainer == genericTrainer().name();
}

} // namespace tw
