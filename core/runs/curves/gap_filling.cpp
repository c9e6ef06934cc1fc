#include "runs/curves/gap_filling.h"

#include <cmath>

namespace tw {
namespace {

/// Finds the points of `best` after which steps are missing that `lesser` has. It passes over the stretches in which
/// the steps are evenly spaced, so the cost follows the gaps and not the points.
void findGaps(const Series& best, const Series& lesser, qint64 first, qint64 last, double usualGap,
              std::vector<qint64>& gaps) {
    const qint64 from = best.at(first).step;
    const qint64 to = best.at(last).step;
    if (double(to) - double(from) <= usualGap * (double(last - first) + 0.5))
        return;
    const qint64 offered = lesser.lowerBound(to) - lesser.upperBound(from);
    if (offered <= 0 || offered == last - first - 1)
        return;
    if (last - first == 1) {
        gaps.push_back(first);
        return;
    }
    findGaps(best, lesser, first, (first + last) / 2, usualGap, gaps);
    findGaps(best, lesser, (first + last) / 2, last, usualGap, gaps);
}

Series filled(const Series& best, const Series& lesser) {
    std::vector<qint64> gaps;
    findGaps(best, lesser, 0, best.size() - 1, usualStepGap(best), gaps);
    Series line = lesser.part(0, lesser.lowerBound(best.first().step));
    qint64 copied = 0;
    for (const qint64 before : gaps) {
        line.append(best, std::exchange(copied, before + 1), before + 1);
        line.append(lesser, lesser.upperBound(best.at(before).step), lesser.lowerBound(best.at(before + 1).step));
    }
    line.append(best, copied, best.size());
    line.append(lesser, lesser.upperBound(best.last().step), lesser.size());
    return line;
}

/// The index in `line` at which the last values of `other` end. Three values must fit, or all if there are fewer. A
/// loss can stand still, so the search goes outwards from the index that is expected.
std::optional<qint64> indexOfEnd(const Series& line, const Series& other, qint64 expected) {
    constexpr qint64 kCompared = 3;
    const auto fits = [&](qint64 index) {
        const qint64 count = index < 0 || index >= line.size() ? 0 : std::min({kCompared, index + 1, other.size()});
        qint64 back = 0;
        while (back < count && isSameFigure(line.at(index - back).value, other.at(other.size() - 1 - back).value))
            ++back;
        return back == count && count >= std::min({qint64(2), line.size(), other.size()});
    };
    for (qint64 distance = 0; distance <= qMax(expected, line.size() - expected); ++distance) {
        if (fits(expected - distance) || fits(expected + distance))
            return fits(expected - distance) ? expected - distance : expected + distance;
    }
    return std::nullopt;
}

} // namespace

void fillGapsFrom(Curves& best, const Curves& lesser) {
    for (auto entry = lesser.begin(); entry != lesser.end(); ++entry) {
        const auto known = best.find(entry.key());
        if (known == best.end())
            best.insert(entry.key(), *entry);
        else if (!entry->line.isEmpty())
            known->line = known->line.isEmpty() ? entry->line : filled(known->line, entry->line);
    }
}

bool isSameFigure(double one, double other) {
    // Consoles print four significant digits, or four decimals.
    return one == other || (std::isnan(one) && std::isnan(other)) ||
           std::abs(one - other) <= 6e-4 * qMin(std::abs(one), std::abs(other)) + 6e-5;
}

Agreement agreementOf(const Series& best, const Series& lesser) {
    constexpr qint64 kProbes = 5;
    if (best.isEmpty() || lesser.isEmpty())
        return Agreement::Unknown;
    const qint64 begin = lesser.lowerBound(best.first().step);
    const qint64 count = lesser.upperBound(best.last().step) - begin;
    const qint64 probes = qMin(count, kProbes);
    int same = 0;
    int different = 0;
    for (qint64 probe = 1; probe <= probes; ++probe) {
        const qint64 step = lesser.at(begin + probe * count / probes - 1).step;
        if (const std::optional<double> own = best.valueAt(step))
            ++(isSameFigure(*own, lesser.at(lesser.lowerBound(step)).value) ? same : different);
    }
    return same + different == 0 ? Agreement::Unknown : same > different ? Agreement::Same : Agreement::Different;
}

std::optional<Curves> withStepsOf(const Series& best, const Curves& printed, const QString& tag, bool hasBar) {
    const Series guessed = printed.value(tag).line;
    if (best.isEmpty() || guessed.isEmpty())
        return std::nullopt;
    // One point that both have is the last of one line, and is searched for in the line that seems to be ahead first.
    const auto endIn = [hasBar](const Series& line, const Series& other) {
        return indexOfEnd(line, other, hasBar ? line.lowerBound(other.last().step) : other.size() - 1);
    };
    const bool isAhead = hasBar ? guessed.last().step >= best.last().step : guessed.size() >= best.size();
    std::optional<qint64> inBest = isAhead ? std::nullopt : endIn(best, guessed);
    const std::optional<qint64> inGuessed = inBest ? std::nullopt : endIn(guessed, best);
    if (isAhead && !inGuessed)
        inBest = endIn(best, guessed);
    if (!inBest && !inGuessed)
        return std::nullopt;
    const qint64 commonIndex = inGuessed.value_or(guessed.size() - 1);
    const qint64 commonStep = best.at(inBest.value_or(best.size() - 1)).step;

    // The Trainer logs at a fixed interval, so each printed loss lies one interval after the one before it. Where a bar
    // shows that the loss is further off than that explains, as after lost lines, the bar is believed.
    const double interval = best.size() > 1 ? usualStepGap(best) : double(best.first().step);
    // A logger's copy of the console can hold a single, outdated drawing of the bar.
    const bool isBarRight =
        hasBar && std::abs(double(guessed.at(commonIndex).step) - double(commonStep)) <= 2 * interval + 2;
    Curves moved;
    for (auto curve = printed.begin(); curve != printed.end(); ++curve) {
        const bool isLoggedWithLoss = curve->line.size() == guessed.size();
        SeriesWriter line;
        qint64 last = 0;
        qint64 number = 0;
        curve->line.forEach([&](Point point) {
            const qint64 index = isLoggedWithLoss ? number++ : guessed.upperBound(point.step) - 1;
            const double counted = double(commonStep) + double(index - commonIndex) * interval;
            const bool isBarBetter =
                isBarRight && (std::abs(counted - double(point.step)) > 2 * interval + 2 ||
                               (!isLoggedWithLoss && (index < 0 || guessed.at(index).step != point.step)));
            point.step = isBarBetter ? point.step : qint64(std::clamp(counted, 0.0, 1e18));
            if (point.step > last)
                line.append(point);
            last = qMax(last, point.step);
        });
        moved[curve.key()].line = line.series();
    }
    return moved;
}

} // namespace tw
