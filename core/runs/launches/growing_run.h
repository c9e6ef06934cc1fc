#pragma once

#include "runs/launches/run_grouping.h"

namespace tw {

/// A run to which launches are added one by one. It keeps up the facts that each further launch is compared with, so
/// that a thousand restarts do not each go through all the earlier ones.
struct GrowingRun {
    Launches launches;
    QString mainTag;                 ///< See mainTagOf().
    std::optional<qint64> firstStep; ///< See firstStepOf().
    QVariantMap settings;            ///< See recordedSettings().
    qint64 highestStep = std::numeric_limits<qint64>::min();

    [[nodiscard]] bool hasTrained() const { return highestStep > 0 || firstStep; }

    void add(Launch launch) {
        if (!isTrainingLoss(mainTag)) {
            const QString tag = launch.mainTag();
            mainTag = mainTag.isEmpty() || isTrainingLoss(tag) ? tag : mainTag;
        }
        firstStep = firstStep ? firstStep : launch.firstStep();
        if (!launch.settings.isEmpty() || !launch.hyperparameters.isEmpty())
            settings = allSettingsOf(launch);
        highestStep = qMax(highestStep, launch.lastStep().value_or(0));
        launches.push_back(std::move(launch));
    }
};

} // namespace tw
