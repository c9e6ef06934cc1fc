#include "model/curve.h"
#include "base/literals.h"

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

void Curve::continueWith(const Series& later) {
    if (later.isEmpty())
        return;
    const qint64 step = later.first().step;
    if (Series tail = line.takeFrom(line.lowerBound(step)); !tail.isEmpty() && tail.last().step == step)
        repeats.append(tail);
    else if (!tail.isEmpty())
        abandoned.push_back(std::move(tail));
    line.append(later);
}

void Curve::addSetAside(const Curve& other) {
    repeats.append(other.repeats);
    abandoned.insert(abandoned.end(), other.abandoned.begin(), other.abandoned.end());
}

void Curve::markResume(qint64 step) {
    resumes.erase(std::ranges::lower_bound(resumes, step), resumes.end());
    resumes.push_back(step);
}

void Curve::purge(qint64 step, qint64 timeMs) {
    const qint64 from = line.lowerBound(step);
    if (from == line.size() || line.at(from).timeMs > timeMs) // Another rank of the same launch wrote these.
        return;
    Series cut = line.takeFrom(from);
    if (cut.last().timeMs > timeMs) {
        const Series tail = std::exchange(cut, {});
        for (qint64 index = 0; index < tail.size(); ++index)
            (tail.at(index).timeMs <= timeMs ? cut : line).append(tail, index, index + 1);
    }
    abandoned.push_back(std::move(cut));
}

void resumeAt(Curves& curves, qint64 step) {
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        if (isAlternateAxisTag(curve.key(), curves))
            continue;
        if (Series tail = curve->line.takeFrom(curve->line.lowerBound(step)); !tail.isEmpty())
            curve->abandoned.push_back(std::move(tail));
        curve->markResume(step);
    }
}

bool isTrainingLoss(const QString& tag) {
    const QString lower = tag.toLower(); // Searches that ignore case are several times slower.
    const auto has = [&](QStringView word) { return lower.contains(word); };
    return has(u"loss") && !has(u"val") && !has(u"test") && !has(u"hparam");
}

QString mainTag(const Curves& curves) {
    QString best;
    std::tuple<bool, qint64, qsizetype> bestRank;
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        const std::tuple rank(isTrainingLoss(curve.key()), curve->line.size(), -curve.key().size());
        if (!curve->line.isEmpty() && rank > bestRank && !curve.key().startsWith(kSystemPrefix) &&
            !isAlternateAxisTag(curve.key(), curves)) {
            best = curve.key();
            bestRank = rank;
        }
    }
    return best;
}

double usualStepGap(const Series& line) {
    constexpr qint64 kSampledGaps = 5;
    std::vector<double> gaps;
    for (qint64 sample = 0; sample < kSampledGaps && !line.isEmpty(); ++sample) {
        const qint64 step = line.at(sample * (line.size() - 1) / kSampledGaps).step;
        if (const qint64 next = line.upperBound(step); next < line.size())
            gaps.push_back(double(line.at(next).step) - double(step));
    }
    std::ranges::sort(gaps);
    return gaps.empty() ? 0 : gaps[gaps.size() / 2];
}

bool isAlternateAxisTag(const QString& tag, const Curves& curves) {
    const qsizetype versus = tag.lastIndexOf(" vs "_L1);
    return versus > 0 && (tag.endsWith(" vs samples"_L1) || tag.endsWith(" vs tokens"_L1)) &&
           curves.contains(tag.left(versus));
}

Series consumed(const QString& unit, const Curves& curves, const QMap<QString, QString>& roles) {
    constexpr qint64 kPairs = 256;
    const Series loss = curves.value(roles.value(u"loss"_s)).line;
    const Series twin = curves.value(roles.value(u"loss"_s) + " vs "_L1 + unit).line;
    if (loss.isEmpty() || twin.isEmpty())
        return roles.contains(unit) ? curves.value(roles[unit]).line : Series();
    // The two tags are written in turn, so their points match by index. Only their ends can differ, while a file is
    // being written or the console is ahead of it.
    const qint64 common = qMin(loss.size(), twin.size());
    const qint64 pairs = qMin(common, kPairs);
    SeriesWriter counts;
    for (qint64 number = 0; number < pairs; ++number) {
        const qint64 index = number * (common - 1) / qMax<qint64>(1, pairs - 1);
        counts.append(loss.at(index).step, double(twin.at(index).step), kNoTime);
    }
    return counts.series();
}

} // namespace tw
