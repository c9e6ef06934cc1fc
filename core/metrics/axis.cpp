#include "metrics/axis.h"

#include "text/format.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tw {
namespace {

/// The least of 1, 2 and 5 times a power of ten that puts no more than `maxTicks` ticks on the axis.
double roundSpacing(const Axis& axis, int maxTicks) {
    maxTicks = std::max(maxTicks, 3);
    const double power = std::pow(10.0, std::floor(std::log10(axis.high / (maxTicks + 1) - axis.low / (maxTicks + 1))));
    for (const double factor : {1, 2, 5, 10}) {
        const double spacing = factor * power;
        if (std::floor(axis.high / spacing) - std::ceil(axis.low / spacing) < maxTicks)
            return spacing;
    }
    return 20 * power;
}

template <typename Label>
void addTicks(Axis& axis, double spacing, Label label) {
    const double first = std::ceil(axis.low / spacing);
    for (int number = 0; number < 100 && (first + number) * spacing <= axis.high; ++number)
        axis.ticks += Axis::Tick{(first + number) * spacing, label((first + number) * spacing)};
}

int digitsToTellApart(const Axis& axis, double spacing) {
    const double largest = std::max(std::abs(axis.low), std::abs(axis.high));
    return std::clamp(int(std::floor(std::log10(largest)) - std::floor(std::log10(spacing))) + 1, 1, 16);
}

} // namespace

Axis valueAxis(double min, double max, int maxTicks) {
    constexpr double kLargest = std::numeric_limits<double>::max();
    const double size = std::max(std::abs(min), std::abs(max));
    double margin = max * 0.06 - min * 0.06;
    if (size < 1e-300)
        margin = 1;
    else if (margin < size * 1e-12)
        margin = size * 0.6;
    Axis axis{std::max(min - margin, -kLargest), std::min(max + margin, kLargest), {}};
    const double spacing = roundSpacing(axis, maxTicks);
    const int digits = digitsToTellApart(axis, spacing);
    addTicks(axis, spacing, [digits](double value) { return formatValue(value, digits); });
    return axis;
}

Axis stepAxis(qint64 first, qint64 last, int maxTicks) {
    Axis axis{double(first), double(last), {}};
    if (first > 0 && first <= last / 4)
        axis.low = 0;
    if (const double least = std::max(1.0, std::abs(axis.high) * 1e-12); axis.high - axis.low < least) {
        axis.low -= least;
        axis.high += least;
    }
    const double spacing = std::max(1.0, roundSpacing(axis, maxTicks));
    const int digits = digitsToTellApart(axis, spacing);
    addTicks(axis, spacing, [&](double step) -> QString {
        const double size = std::abs(step);
        if (size >= 1e9 || digits > 4)
            return size < 1e9 ? formatCount(qint64(step)) : formatValue(step, digits);
        if (size >= 1e6)
            return formatValue(step / 1e6, digits) + u'M';
        return axis.high >= 1e4 && size >= 1e3 ? QString(formatValue(step / 1e3, digits) + u'k')
                                               : QString::number(qint64(step));
    });
    return axis;
}

} // namespace tw
