#pragma once

#include "runs/log/log_text.h"

// Finds places in a log without reading all of it.
namespace tw {

/// The rows with serials from `first` to `last`, or the next row if there is none.
struct LogRowSpan {
    qint64 first = 0;
    qint64 last = 0;

    bool operator==(const LogRowSpan&) const = default;
};

/// A line that has not been indexed yet gives the last indexed line.
[[nodiscard]] LogRowSpan placeOfLine(const LogText& text, qint64 line);

/// Where the log reports that step, or else the nearest step before it. If several launches reached the step, the
/// latest one counts, as on a curve. `maxSteps` identifies a training bar that has no name. Nothing if the log reports
/// no steps.
[[nodiscard]] std::optional<LogRowSpan> placeOfStep(const LogText& text, qint64 step, std::optional<qint64> maxSteps);

} // namespace tw
