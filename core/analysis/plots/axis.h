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
    /// The position of a value: 0 at `low` and 1 at `high`. On a logarithmic axis, values of zero or less give minus
    /// infinity.
    [[nodiscard]] double fraction(double value) const {
        if (isLog)
            return (std::log(value < 0 ? 0 : value) - std::log(low)) / (std::log(high) - std::log(low));
        return (value / 2 - low / 2) / (high / 2 - low / 2); // Halving prevents overflow for huge values.
    }
    [[nodiscard]] double valueAt(double fraction) const {
        return isLog ? std::exp(std::log(low) * (1 - fraction) + std::log(high) * fraction)
                     : low * (1 - fraction) + high * fraction;
    }
};

/// An axis that covers the values with a small margin. A constant value gets a range around it. A logarithmic axis
/// needs positive values.
[[nodiscard]] Axis valueAxis(double min, double max, int maxTicks, bool isLog = false);
/// The X range of an unzoomed chart whose points run from `first` to `last`. It starts at zero if `first` is near zero.
[[nodiscard]] Range wholeRange(double first, double last, const XMapping& xMapping);
/// An axis over exactly that range. `maxTicks` assumes short labels, so time axes get fewer ticks.
[[nodiscard]] Axis xAxis(const Range& range, XMode mode, int maxTicks);

} // namespace tw
