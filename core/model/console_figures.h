#pragma once

#include "base/printed_values.h"
#include "model/metric_row.h"
#include "model/timeline.h"

namespace tw {

/// Receives the figures that a trainer's profile reads from the lines of a console log.
class ConsoleFigures {
public:
    virtual ~ConsoleFigures() = default;

    /// `seconds` is the Unix time of the line, or 0 if the line has none.
    virtual void add(qint64 step, std::string_view tag, double value, double seconds) = 0;
    /// A printed Python dict of figures. Without a step, the training's progress bar tells the step.
    virtual void addDict(const Fields& fields, std::optional<qint64> step) = 0;
    /// Ends the current launch, unless that launch has reported nothing yet.
    virtual void beginLaunch(std::optional<qint64> firstIteration) = 0;

    // Of the current launch.
    MetricRow latest;
    QVariantMap settings;
    bool isInsideSettings = false;
    Timeline timeline;
};

} // namespace tw
