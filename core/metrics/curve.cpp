#include "metrics/curve.h"

#include <algorithm>

namespace tw {

std::vector<Point> Curve::setAside() const {
    std::vector<Point> points;
    const auto collect = [&](const Point& point) { points.push_back(point); };
    repeats.forEach(collect);
    for (const Series& tail : abandoned)
        tail.forEach(collect);
    std::ranges::stable_sort(points, {}, [](const Point& point) { return std::pair(point.step, point.timeMs); });
    return points;
}

void Curve::displace(Series tail, qint64 step) {
    if (tail.isEmpty())
        return;
    if (tail.last().step == step)
        repeats.append(tail);
    else
        abandoned.push_back(std::move(tail));
}

void Curve::purge(qint64 step, qint64 timeMs) {
    const Series tail = line.takeFrom(line.lowerBound(step));
    Series cut;
    qint64 index = 0;
    tail.forEach([&](const Point& point) {
        (point.timeMs <= timeMs ? cut : line).append(tail, index, index + 1);
        ++index;
    });
    if (!cut.isEmpty())
        abandoned.push_back(std::move(cut));
}

void fillFromLesser(Curves& best, const Curves& lesser) {
    for (auto entry = lesser.begin(); entry != lesser.end(); ++entry) {
        const auto known = best.find(entry.key());
        if (known == best.end())
            best.insert(entry.key(), *entry);
        else if (!known->line.isEmpty() && !entry->line.isEmpty() && entry->line.last().step > known->line.last().step)
            known->line.append(entry->line, entry->line.lowerBound(known->line.last().step + 1), entry->line.size());
    }
}

} // namespace tw
