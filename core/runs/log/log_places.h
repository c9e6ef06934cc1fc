#pragma once

#include "runs/log/log_text.h"

// Finds places in a log without reading all of it.
namespace tw {

/// The rows with serials from `first` to `last`, or the next row if there is none.
struct LogPlace {
    qint64 first = 0;
    qint64 last = 0;

    bool operator==(const LogPlace&) const = default;
};

/// A line beyond those that are indexed stands for the last of them.
[[nodiscard]] LogPlace placeOfLine(const LogText& text, qint64 line);

/// Where the log reports that step, or else the last one before it. After a restart the latest launch that got there
/// counts, as it does on a curve. `maxSteps` tells a nameless training bar from others. Nothing if no step is reported.
[[nodiscard]] std::optional<LogPlace> placeOfStep(const LogText& text, qint64 step, std::optional<qint64> maxSteps);

} // namespace tw
