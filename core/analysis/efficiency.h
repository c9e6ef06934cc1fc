#pragma once

#include "model/series.h"
#include "model/timeline.h"

#include <QVariantMap>

namespace tw {

/// The end-to-end figures of the last of the launches, under the names that NVIDIA's one-logger gives them.
/// What cannot be derived is left out. docs/trainers.md has the derivations.
/// `savedIteration` is that of the newest whole checkpoint on disk.
[[nodiscard]] QVariantMap efficiencyOf(const std::vector<Timeline>& launches, const QVariantMap& settings,
                                       std::optional<qint64> savedIteration = {});
/// The time that the launch's iterations took, up to that one.
[[nodiscard]] double trainingSeconds(const Timeline& launch, qint64 iteration);
/// The time for which a save held training up.
[[nodiscard]] std::optional<double> blockingSeconds(const Timeline::Save& save);
/// True for a figure that only comes close to the one-logger's. `launch` is the one that it is of.
[[nodiscard]] bool isEstimate(const QString& figure, const Timeline& launch);
/// The share of the latest steps' time that was spent waiting for data.
[[nodiscard]] std::optional<double> dataWaitShare(const Series& dataTime, const Series& modelTime);

} // namespace tw
