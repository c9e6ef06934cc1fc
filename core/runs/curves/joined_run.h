#pragma once

#include "runs/curves/joiner.h"
#include "runs/launches/run_parts.h"

namespace tw {

/// One run, with all its sources put together.
struct JoinedRun {
    Launches launches = Launches(1); ///< Never empty. The last is the current one, and has what all sources say of it.
    Curves curves;
    Texts texts;
    Media media;
    QVariantMap hyperparameters;
    QVariantMap results;
    QVariantMap loggedSettings; ///< Of the newest launch whose metric files have any.
    QVariantMap printedSettings;
    std::vector<Timeline> timelines; ///< Of the launches in its log.
    qint64 modifiedMs = 0;           ///< Of its files, without the log.
    qint64 newestPointMs = 0;
    bool movesOnlyAtSaves = false; ///< Its only source is the state file of its last checkpoint.

    [[nodiscard]] const Launch& current() const { return launches.back(); }
    /// True if the current launch set out to train and has no point, so that all the points are earlier launches'.
    [[nodiscard]] bool hasOnlyBegun() const;
};

/// `loadsBestModel` is what the run's settings say, for sources that do not record them. `joiner` is for the event
/// files, and spares work if the same one is passed each time.
[[nodiscard]] JoinedRun joinRun(const RunParts& parts, Joiner& joiner, bool loadsBestModel, qint64 taskStartMs);

} // namespace tw
