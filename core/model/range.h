#pragma once

#include <algorithm>
#include <optional>

namespace tw {

/// An interval on an axis.
struct Range {
    double low = 0;
    double high = 1;

    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] bool holds(double value) const { return value >= low && value <= high; }
    /// This range moved by `distance`, but kept inside `whole`.
    [[nodiscard]] Range panned(double distance, const Range& whole) const {
        const double start = std::max(whole.low, std::min(low + distance, whole.high - width()));
        return {start, start + width()};
    }
    /// This range made `factor` times as wide, keeping `pivot` at the same position. Nothing if it would cover all of
    /// `whole`.
    [[nodiscard]] std::optional<Range> zoomed(double factor, double pivot, const Range& whole, double finest) const {
        const double wanted = std::max({width() * factor, finest, std::abs(pivot) * 1e-12});
        if (wanted >= whole.width() * 0.999)
            return std::nullopt;
        const double start = pivot - (pivot - low) / width() * wanted;
        return Range{start, start + wanted}.panned(0, whole);
    }
    bool operator==(const Range&) const = default;
};

} // namespace tw
