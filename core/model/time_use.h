#pragma once

#include <QtGlobal>

#include <array>
#include <numeric>

namespace tw {

/// Where a run's wall time went, in seconds. It is an estimate: the parts come from different clocks.
struct TimeUse {
    enum Part : quint8 { Training, Validation, Saving, StartUp, Lost, Down, Other, PartCount };

    std::array<double, PartCount> seconds{};
    bool isFromPoints = false; ///< The trainer printed no times, so the points' own times were used.

    [[nodiscard]] double total() const { return std::accumulate(seconds.begin(), seconds.end(), 0.0); }
    /// The share that went into training that still counts.
    [[nodiscard]] double goodput() const { return seconds[Training] / total(); }
    bool operator==(const TimeUse&) const = default;
};

} // namespace tw
