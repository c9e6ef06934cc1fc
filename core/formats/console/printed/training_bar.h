#pragma once

#include "formats/console/bar.h"
#include "formats/console/printed/step_counter.h"
#include "model/metric_row.h"

namespace tw::printed {

/// Follows the bar that most likely counts the training's steps: of the bars that have no name or are named after
/// training, steps or epochs, the one that takes longest.
class TrainingBar {
public:
    void take(const Bar& bar, LineScanner& scanner);

    /// Empty if there is no such bar, or if it was over in a few seconds, as preparations are.
    [[nodiscard]] MetricRow progress() const;
    /// Its step, if it is still running.
    [[nodiscard]] std::optional<qint64> runningStep() const;

private:
    void noteAdvance(const Bar& bar);

    std::string m_lastName;               ///< Of the last bar of any kind.
    std::optional<Line> m_title = Line(); ///< That name's reading, unless the name speaks against training.
    std::optional<Bar> m_bar;
    qint64 m_seconds = 0; ///< Over all epochs.
    StepCounter m_counter;
    BarProgress m_speed;
};

} // namespace tw::printed
