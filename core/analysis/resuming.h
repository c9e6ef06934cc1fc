#pragma once

#include "model/run_snapshot.h"

// What a run's checkpoints are good for. Sentences are plain text in the current language.
namespace tw {

/// The newest resumable one that is neither an earlier job's nor from after the run was ruined.
[[nodiscard]] std::optional<Checkpoint> lastGoodCheckpoint(const RunDetail& run);
/// True if it was saved after a NaN, a zero loss or a divergence that has not gone away, dismissed or not.
[[nodiscard]] bool isSpoilt(const RunDetail& run, qint64 step);
/// That checkpoint, and the work since.
[[nodiscard]] QString workAtRisk(const RunDetail& run);

/// The tags by which checkpoints can be ranked, the trainer's own choice first.
[[nodiscard]] QStringList rankingTags(const RunDetail& run);

struct Ranking {
    std::optional<Point> best;     ///< Of the whole curve.
    std::optional<Point> bestKept; ///< Among the steps that have a usable checkpoint from before any fault.
    bool wasRotatedAway = false;   ///< The best step was saved, as far as the settings tell, and is gone.
};

[[nodiscard]] Ranking rankBy(const RunDetail& run, const QString& tag);
/// The step at which a running job saves next, if its settings tell.
[[nodiscard]] std::optional<qint64> nextSave(const RunDetail& run);
/// The step of the checkpoint that the next save removes.
[[nodiscard]] std::optional<qint64> nextRotated(const RunDetail& run);
/// True if the run is ruined, would save on the polite signal, and would remove its last good checkpoint to do so.
[[nodiscard]] bool wouldSaveOverLastGood(const RunDetail& run);

} // namespace tw
