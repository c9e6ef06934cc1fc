#pragma once

#include "model/launch.h"

namespace tw {

/// Sorts the launches of one source into runs. A launch continues a run only on evidence; docs/reference/runs.md has
/// the rules. The run with the newest launch comes last.
[[nodiscard]] std::vector<Launches> groupIntoRuns(Launches launches);

/// True if the launch trains from its first step. `earlier` is the run that it might otherwise continue.
[[nodiscard]] bool startsAfresh(const Launch& launch, const Launches& earlier = {});

/// True if the run's last launch left its training loop, or made all its steps.
[[nodiscard]] bool hasCompleted(const Launches& run);

/// True for a training that has logged nothing yet, and that has nothing left to resume in the completed run.
[[nodiscard]] bool repeatsCompletedRun(const Launch& launch, const Launches& run);

/// The first of the launches' main tags that is a training loss, or else the first of any kind. Empty if there is none.
[[nodiscard]] QString mainTagOf(const Launches& run);

/// The first step of the first launch that has points.
[[nodiscard]] std::optional<qint64> firstStepOf(const Launches& run);

/// Its settings, with its hyperparameters.
[[nodiscard]] QVariantMap allSettingsOf(const Launch& launch);

/// The settings of the newest launch that recorded any, with its hyperparameters.
[[nodiscard]] QVariantMap recordedSettings(const Launches& run);

} // namespace tw
