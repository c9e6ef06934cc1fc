#pragma once

#include "analysis/plots/x_mapping.h"
#include "model/range.h"

#include <QString>

namespace tw {

/// A range with round ticks inside it.
struct Axis : Range {
    struct Tick {
        double value = 0;
        QString label;
    };

    bool isLog = false;
    QList<Tick> ticks = {};

    [[nodiscard]] Range range() const { return {low, high}; }
    /// 0 at `low` and 1 at `high`. On a logarithmic axis, zero and less are infinitely far below.
    [[nodiscard]] double fraction(double value) const {
        if (isLog)
            return (std::log(value < 0 ? 0 : value) - std::log(low)) / (std::log(high) - std::log(low));
        return (value / 2 - low / 2) / (high / 2 - low / 2); // Halves keep the differences finite for any doubles.
    }
    [[nodiscard]] double valueAt(double fraction) const {
        return isLog ? std::exp(std::log(low) * (1 - fraction) + std::log(high) * fraction)
                     : low * (1 - fraction) + high * fraction;
    }
};

/// Covers the values with a small margin. A constant gets a range around it. A logarithmic one needs positive values.
[[nodiscard]] Axis valueAxis(double min, double max, int maxTicks, bool isLog = false);
/// What a chart that is not zoomed shows of points from `first` to `last`: from zero, when they start near it.
[[nodiscard]] Range wholeRange(double first, double last, const XMapping& xMapping);
/// Exactly that range. `maxTicks` is for short labels; times get fewer.
[[nodiscard]] Axis xAxis(const Range& range, XMode mode, int maxTicks);

} // namespace tw
