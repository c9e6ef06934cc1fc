#include "analysis/rules/line_scans.h"

namespace tw {

std::vector<double> sortedValues(const Series& line, qint64 end, qint64 count) {
    std::vector<double> values = line.sortedFinite(end - count, end);
    std::erase(values, 0.0);
    return values;
}

double medianBefore(const Series& line, qint64 end, qint64 count) {
    const std::vector<double> values = sortedValues(line, end, count);
    return values.empty() ? qQNaN() : values[values.size() / 2];
}

qint64 stepFromEnd(const Series& line, qint64 points) { return line.at(qMax<qint64>(0, line.size() - points)).step; }

qint64 startOfLastSteps(const Series& line, qint64 steps) {
    qint64 begin = line.size();
    for (; steps > 0 && begin > 0; --steps)
        begin = qMin(begin - 1, line.lowerBound(line.at(begin - 1).step));
    return begin;
}

bool lasts(const Series& line, qint64 points, qint64 steps) {
    constexpr qint64 kMostPointsAStep = 64;
    return points >= steps &&
           (points >= steps * kMostPointsAStep || line.size() - points < startOfLastSteps(line, steps - 1));
}

void FaultScan::take(const Series& line, qint64 begin, qint64 end) {
    if (const Extent extent = line.extent(begin, end); seeksZeros ? extent.min > 0 : !extent.hasNonFinite) {
        streak = 0;
        return;
    }
    line.forEach(begin, end, [this](const Point& point) {
        const bool isFault = seeksZeros ? point.value == 0 : !std::isfinite(point.value);
        streak = isFault ? streak + 1 : 0;
        if (isFault && count++ == 0)
            firstStep = point.step;
    });
}

void SpikeScan::take(const Series& line, qint64 begin, qint64 end) {
    constexpr qint64 kBaseline = 32;
    constexpr size_t kLeastBaseline = 6;
    Spike next;
    if (!open) {
        const std::vector<double> before = sortedValues(line, begin, kBaseline);
        if (before.size() < kLeastBaseline || before.front() < 0)
            return;
        const double usual = before[before.size() / 2];
        const double spread = before[before.size() * 9 / 10] - before[before.size() / 10];
        initial = initial > 0 ? initial : usual;
        if (before.size() > kBaseline * 3 / 4 && (!best || usual < best->value))
            best = Point{line.at(begin - 1).step, usual};
        next = {.usual = usual,
                .limit = usual + std::max({usual / 2, initial / 10, 4 * spread}),
                .healed = usual + std::max({usual / 10, initial / 50, spread})};
        if (line.extent(begin, end).max <= next.limit)
            return;
    } else {
        next = *open;
    }
    line.forEach(begin, end, [&](const Point& point) {
        if (!std::isfinite(point.value) || point.value == 0) // Other rules report these.
            return;
        if (!open && point.value > next.limit)
            open = Spike{point.step, next.usual, next.limit, next.healed, point.value, 0};
        if (open && point.value > open->healed) {
            open->peak = qMax(open->peak, point.value);
            ++open->length;
        } else if (open) {
            if (healedCount++ == 0 || open->peak / open->usual > highestHealed.peak / highestHealed.usual)
                highestHealed = *open;
            open.reset();
        }
    });
}

} // namespace tw
