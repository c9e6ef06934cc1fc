#include "model/section.h"

#include "base/literals.h"

#include <cmath>

namespace tw {
namespace {

/// Some consecutive points of a track, in the order written.
struct Written {
    Series points;
    std::vector<qint64> falls; ///< The indexes in `points` at which the step goes back.
    /// The START records, each with the index of the point that follows it.
    std::vector<std::pair<qint64, FilePoints::Mark>> purges;

    [[nodiscard]] Written part(qint64 begin, qint64 end) const {
        Written part{points.part(begin, end), {}, {}};
        for (auto fall = std::ranges::upper_bound(falls, begin); fall != falls.end() && *fall < end; ++fall)
            part.falls.push_back(*fall - begin);
        for (const auto& [index, mark] : purges) {
            if (index > begin && index <= end)
                part.purges.emplace_back(index - begin, mark);
        }
        return part;
    }

    /// The points from `begin` until the step next goes back.
    [[nodiscard]] Series risingFrom(qint64 begin) const {
        const auto next = std::ranges::upper_bound(falls, begin);
        return points.part(begin, next == falls.end() ? points.size() : *next);
    }

    /// True if the step at index `fall` goes back to the start of the count, and no START record explains that.
    [[nodiscard]] bool resetsToStart(qint64 fall) const {
        const Series first = risingFrom(0);
        const Point point = points.at(fall);
        const bool isPurged = std::ranges::count(purges, fall, &decltype(purges)::value_type::first) > 0;
        return point.timeMs != kNoTime && !isPurged && point.step >= 0 &&
               points.at(fall - 1).step < kMostCountedSteps && point.step <= first.first().step &&
               double(point.step) <= qMax(1.0, usualStepGap(first));
    }

    static constexpr qint64 kMostCountedSteps = 1'000'000'000;
};

using WrittenByTag = QMap<QString, Written>;

/// A moment at which the main tag's steps went back.
struct StepReset {
    enum Kind : quint8 { Rollback, NextEpoch, FreshStart };
    Kind kind = Rollback;
    qint64 beforeMs = 0; ///< The times of the points on either side.
    qint64 afterMs = 0;
    qint64 stepShift = 0; ///< For NextEpoch: what to add to the steps from here on.
};

/// The mean distance of a point from the average of its two neighbours, over the last points before `end`. Infinite if
/// there are too few points.
double noiseBefore(const Written& main, qint64 end) {
    double sum = 0;
    int count = 0;
    for (qint64 index = qMax<qint64>(2, end - 100); index < end; ++index) {
        const double off = std::abs(main.points.at(index - 1).value -
                                    (main.points.at(index - 2).value + main.points.at(index).value) / 2);
        if (std::isfinite(off) && !std::ranges::binary_search(main.falls, index) &&
            !std::ranges::binary_search(main.falls, index - 1)) {
            sum += off;
            ++count;
        }
    }
    return count < 3 ? qInf() : sum / count;
}

/// Tells a new model from a new epoch after the steps went back to the start. A new epoch continues at the level that
/// the previous one reached, and is not longer than that one.
bool looksLikeNewModel(const Series& first, const Series& before, const Series& after, double noise) {
    if (double(after.last().step) > 1.5 * double(first.last().step) + usualStepGap(first))
        return true;
    const std::vector<double> start = first.sortedFinite(0, qMin<qint64>(3, after.size()));
    const std::vector<double> end =
        before.sortedFinite(before.size() - std::clamp<qint64>(before.size() / 4, 1, 8), before.size());
    const std::vector<double> again = after.sortedFinite(0, 3);
    if (start.empty() || end.empty() || again.empty())
        return false;
    const auto middle = [](const std::vector<double>& values) { return values[values.size() / 2]; };
    const double learnt = std::abs(middle(start) - middle(end));
    return learnt > qMax(6 * noise, 2 * (end.back() - end.front())) &&
           std::abs(middle(again) - middle(start)) < learnt / 4;
}

/// The number to add to a new epoch's steps so that they continue from `lastStep`.
qint64 shiftAfter(qint64 lastStep, const Series& before, const Series& after) {
    return lastStep + qint64(qMax(1.0, usualStepGap(before))) - after.first().step;
}

std::vector<StepReset> stepResetsOf(const Written& main, const Series& epochs) {
    const auto epochAt = [&](qint64 timeMs) {
        const qint64 index = epochs.partitionPoint([&](const Point& point) { return point.timeMs < timeMs; });
        return epochs.at(qMin(index, epochs.size() - 1)).value;
    };
    std::vector<StepReset> falls;
    qint64 modelStart = 0;
    qint64 shift = 0;
    for (qint64 begin = 0; const qint64 index : main.falls) {
        const Series before = main.risingFrom(std::exchange(begin, index));
        const Series after = main.risingFrom(index);
        StepReset fall{StepReset::Rollback, before.last().timeMs, after.first().timeMs};
        if (main.resetsToStart(index)) {
            const bool epochRose = !epochs.isEmpty() && epochAt(fall.afterMs) > epochAt(before.first().timeMs) &&
                                   epochAt(fall.afterMs) >= epochAt(fall.beforeMs);
            const bool isNew =
                !epochRose && looksLikeNewModel(main.risingFrom(modelStart), before, after, noiseBefore(main, index));
            fall.kind = isNew ? StepReset::FreshStart : StepReset::NextEpoch;
            modelStart = isNew ? index : modelStart;
            fall.stepShift = shift = isNew ? 0 : shiftAfter(before.last().step + shift, before, after);
        }
        falls.push_back(fall);
    }
    return falls;
}

/// The moment between these two times at which the main tag's steps went back, or null.
const StepReset* stepResetBetween(const std::vector<StepReset>& falls, qint64 beforeMs, qint64 afterMs) {
    const auto later =
        std::ranges::partition_point(falls, [&](const StepReset& fall) { return fall.beforeMs < afterMs; });
    return later != falls.begin() && std::prev(later)->afterMs >= beforeMs ? &*std::prev(later) : nullptr;
}

Curve curveOf(const Written& written, const std::vector<StepReset>& mainFalls) {
    Curve curve;
    qint64 shift = 0;
    auto purge = written.purges.begin();
    for (qint64 begin = 0; begin < written.points.size();) {
        const qint64 end = qMin(begin + written.risingFrom(begin).size(),
                                purge == written.purges.end() ? written.points.size() : purge->first);
        const bool isFall = std::ranges::binary_search(written.falls, begin);
        if (isFall && written.resetsToStart(begin) && !curve.line.isEmpty()) {
            const Series next = written.risingFrom(begin);
            const StepReset* shared =
                stepResetBetween(mainFalls, written.points.at(begin - 1).timeMs, next.first().timeMs);
            if (shared && shared->kind == StepReset::NextEpoch &&
                next.first().step + shared->stepShift > curve.line.last().step)
                shift = shared->stepShift;
            else if (!shared || shared->kind != StepReset::Rollback)
                shift = shiftAfter(curve.line.last().step, curve.line, next);
        }
        const bool isShiftable = written.points.at(end - 1).step < Written::kMostCountedSteps;
        const Series next = written.points.part(begin, end, isShiftable ? shift : 0);
        if (!curve.line.isEmpty() && next.first().step < curve.line.last().step)
            curve.continueWith(next);
        else
            curve.line.append(next);
        for (begin = end; purge != written.purges.end() && purge->first <= begin; ++purge)
            curve.purge(purge->second.step, purge->second.timeMs);
    }
    return curve;
}

/// The index of this tag's first point that belongs to the new model. The tags of one step are written a moment apart,
/// so the place where this tag's own steps go back is more exact than the time.
qint64 indexAt(const Written& written, const StepReset& start) {
    const auto own = std::ranges::partition_point(
        written.falls, [&](qint64 index) { return written.points.at(index).timeMs < start.beforeMs; });
    if (own != written.falls.end() && written.points.at(*own - 1).timeMs <= start.afterMs)
        return *own;
    return written.points.partitionPoint([&](const Point& point) { return point.timeMs < start.afterMs; });
}

/// Adds one section for each model that was trained in these points.
void addSections(std::vector<Section>& sections, const WrittenByTag& all, const Section& first) {
    std::vector<StepReset> falls;
    if (std::ranges::any_of(all, [](const Written& written) { return !written.falls.empty(); })) {
        Curves unsorted;
        for (auto written = all.begin(); written != all.end(); ++written)
            unsorted[written.key()].line = written->points;
        falls = stepResetsOf(all.value(mainTag(unsorted)), all.value(u"epoch"_s, all.value(u"train/epoch"_s)).points);
    }
    const size_t number = sections.size();
    sections.push_back(first);
    for (const StepReset& fall : falls) {
        if (fall.kind == StepReset::FreshStart)
            sections.push_back({.trainingsBegun = first.trainingsBegun, .startsAfresh = true});
    }
    for (auto written = all.begin(); written != all.end(); ++written) {
        qint64 begin = 0;
        size_t target = number;
        const auto addUpTo = [&](qint64 end) {
            if (end > begin)
                sections[target].curves.insert(written.key(), curveOf(written->part(begin, end), falls));
            begin = qMax(begin, end);
            ++target;
        };
        for (const StepReset& fall : falls) {
            if (fall.kind == StepReset::FreshStart)
                addUpTo(indexAt(*written, fall));
        }
        addUpTo(written->points.size());
    }
}

/// The points between two marks. `end` is the number of marks if it is the file's end.
WrittenByTag writtenBetween(FilePoints& file, std::optional<size_t> begin, size_t end) {
    WrittenByTag all;
    for (auto& [tag, track] : file.tracks()) {
        const qint64 from = begin ? track.sizeAtMark(*begin) : 0;
        const qint64 to = end < file.marks().size() ? track.sizeAtMark(end) : track.points().size();
        if (from == to)
            continue;
        Written whole{track.points(), track.falls(), {}};
        for (size_t mark = begin ? *begin + 1 : 0; mark < end; ++mark)
            whole.purges.emplace_back(track.sizeAtMark(mark), file.marks()[mark]);
        all.insert(fromUtf8(tag), whole.part(from, to));
    }
    return all;
}

} // namespace

std::optional<qint64> Section::onlyStep() const {
    std::optional<qint64> step;
    for (const Curve& curve : curves) {
        if (curve.line.isEmpty())
            continue;
        if (curve.line.size() > 1 || !curve.abandoned.empty() ||
            step.value_or(curve.line.first().step) != curve.line.first().step)
            return std::nullopt;
        step = curve.line.first().step;
    }
    return step;
}

std::vector<Section> sectionsOf(FilePoints& file) {
    using Mark = FilePoints::Mark;
    const std::vector<Mark>& marks = file.marks();
    std::vector<Section> sections;
    Section next;
    std::optional<size_t> begin;
    for (size_t number = 0; number <= marks.size(); ++number) {
        const bool isEnd = number == marks.size();
        if (!isEnd && marks[number].kind == Mark::Restart) {
            next.restarts.push_back(marks[number]);
            continue;
        }
        // A training that has only just begun has a section, so that it is seen before its first point.
        if (const WrittenByTag written = writtenBetween(file, begin, number);
            !written.isEmpty() || (isEnd && (!next.isAfterTraining || sections.empty()))) {
            addSections(sections, written, next);
            next.restarts.clear();
        }
        begin = number;
        next.isAfterTraining = !isEnd && marks[number].kind == Mark::TrainingEnded;
        next.trainingsBegun += !isEnd && marks[number].kind == Mark::TrainingBegan ? 1 : 0;
    }
    const auto last = std::find_if_not(sections.rbegin(), sections.rend() - 1, std::mem_fn(&Section::isAfterTraining));
    for (auto& [tag, track] : file.tracks()) {
        if (!track.repeats().isEmpty())
            last->curves[fromUtf8(tag)].repeats.append(track.repeats());
    }
    return sections;
}

} // namespace tw
