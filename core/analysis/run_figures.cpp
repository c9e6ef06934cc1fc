#include "analysis/run_figures.h"

#include "model/curve.h"

namespace tw {

Series lineOfRole(const RunDetail& run, const QString& role) {
    const auto curve = run.roles.contains(role) ? run.curves.constFind(run.roles[role]) : run.curves.cend();
    if (curve == run.curves.cend())
        return {};
    const Series& line = curve->line;
    if (!role.startsWith("eval_"_L1) || curve->resumes.empty() || line.isEmpty())
        return line;
    // Until a resumed job evaluates again, its curve ends with evaluations of the steps that the resume abandoned.
    const qint64 resumed = curve->resumes.back();
    const Curve loss = run.curves.value(run.roles.value(u"loss"_s));
    const qint64 first = loss.line.lowerBound(resumed);
    const bool isAbandoned = !loss.abandoned.empty() && first < loss.line.size() && line.last().timeMs != kNoTime &&
                             line.last().timeMs < loss.line.at(first).timeMs &&
                             line.last().step <= loss.abandoned.back().last().step;
    return isAbandoned ? line.part(0, line.upperBound(resumed)) : line;
}

QString leadingTag(const RunDetail& run) {
    if (run.roles.contains(u"loss"_s) || run.curves.isEmpty())
        return run.roles.value(u"loss"_s);
    QString longest;
    for (qint64 most = -1; const auto& [tag, curve] : run.curves.asKeyValueRange()) {
        if (curve.line.size() > most && !tag.startsWith(kSystemPrefix)) {
            longest = tag;
            most = curve.line.size();
        }
    }
    return isAlternateAxisTag(longest, run.curves) ? longest.left(longest.lastIndexOf(" vs "_L1)) : longest;
}

Series leadingLine(const RunDetail& run) { return run.curves.value(leadingTag(run)).line; }

std::optional<Point> bestPoint(const Series& line, bool isLow) {
    const auto bestIn = [&](qint64 begin, qint64 end) {
        return isLow ? line.extent(begin, end).min : line.extent(begin, end).max;
    };
    const double best = bestIn(0, line.size());
    if (!std::isfinite(best))
        return std::nullopt;
    qint64 begin = 0;
    for (qint64 end = line.size(); end - begin > 1;) {
        const qint64 middle = begin + (end - begin) / 2;
        (bestIn(begin, middle) == best ? end : begin) = middle;
    }
    return line.at(begin);
}

std::optional<qint64> rankCount(const RunDetail& run) {
    for (const QString& name : {u"global_world_size"_s, u"world_size"_s, u"NPROC_PER_NODE"_s}) {
        if (const qint64 ranks = run.argument(name).toInt(); ranks > 0)
            return ranks * (name == "NPROC_PER_NODE"_L1 ? qMax(1, run.argument(u"NNODES"_s).toInt()) : 1);
    }
    return std::nullopt;
}

std::optional<qint64> effectiveBatch(const RunDetail& run, bool assumesOneRank) {
    const auto count = [&](const QString& name, qint64 otherwise = 0) {
        const qint64 value = run.argument(name).toLongLong();
        return value > 0 && value < 1'000'000 ? value : otherwise;
    };
    const qint64 ranks = rankCount(run).value_or(assumesOneRank ? 1 : 0);
    const qint64 batch = count(u"global_batch_size"_s,
                               count(u"per_device_train_batch_size"_s) * count(u"gradient_accumulation_steps"_s, 1) *
                                   qMin<qint64>(ranks, 100'000) / count(u"sequence_parallel_size"_s, 1));
    return batch > 0 ? std::optional(batch) : std::nullopt;
}

std::optional<double> latestOfRole(const RunDetail& run, const QString& role) {
    const Series line = lineOfRole(run, role);
    return line.isEmpty() || !std::isfinite(line.last().value) ? std::nullopt : std::optional(line.last().value);
}

std::optional<double> tokensPerSecond(const RunDetail& run) {
    constexpr qint64 kRecentPoints = 20;
    if (const std::optional<double> logged = latestOfRole(run, u"tokens_per_second"_s))
        return logged;
    const Series counts = lineOfRole(run, u"tokens"_s);
    if (counts.isEmpty() || !run.secondsPerStep)
        return std::nullopt;
    // Some trainers count from 0 again after a resume.
    qint64 first = counts.size() - 1;
    while (first > qMax<qint64>(0, counts.size() - kRecentPoints) &&
           counts.at(first - 1).value < counts.at(first).value)
        --first;
    const double steps = double(counts.last().step) - double(counts.at(first).step);
    const double rate = (counts.last().value - counts.at(first).value) / (steps * *run.secondsPerStep);
    return std::isfinite(rate) && rate > 0 ? std::optional(rate) : std::nullopt;
}

XMapping xMappingOf(const RunDetail& run, XMode mode) {
    if (mode == XMode::Step)
        return {};
    Series counts = lineOfRole(run, u"epoch"_s);
    if (mode == XMode::Samples || mode == XMode::Tokens)
        counts = consumed(mode == XMode::Samples ? u"samples"_s : u"tokens"_s, run.curves, run.roles);
    if (const auto batch = mode == XMode::Samples && counts.isEmpty() ? effectiveBatch(run) : std::nullopt) {
        SeriesWriter steady;
        steady.append(1, double(*batch), kNoTime);
        counts = steady.series();
    }
    return {mode, leadingLine(run), counts};
}

QList<double> sketchOf(const Series& line, qint64 count) {
    constexpr qint64 kWidestReach = 7;
    QList<double> sketch;
    count = qMin(count, line.size());
    const qint64 reach = qMin(kWidestReach, (line.size() - 1) / qMax<qint64>(1, count));
    for (qint64 part = 0; part < count; ++part) {
        const double share = double(part) / double(qMax<qint64>(1, count - 1));
        const double step = std::lerp(double(line.first().step), double(line.last().step), share);
        const qint64 index = count == line.size() ? part
                             : part + 1 == count  ? line.size() - 1
                                                  : XMapping().nearest(line, step);
        const std::vector<double> values = line.sortedFinite(index - reach, index + reach + 1);
        if (!values.empty())
            sketch += values[(values.size() - 1) / 2];
    }
    return sketch;
}

std::optional<Pace> paceOf(const Series& line) {
    constexpr size_t kRecentSteps = 50;
    constexpr double kOutlier = 10;
    struct Gap {
        double seconds;
        double steps;
        [[nodiscard]] double rate() const { return seconds / steps; }
    };
    // A step may have several points. Each gap runs from the first point of one step to the first of the next.
    const Series timed = line.timed();
    std::vector<Gap> gaps;
    for (qint64 index = timed.isEmpty() ? 0 : timed.lowerBound(timed.last().step), looked = 1;
         index > 0 && size_t(looked) < kRecentSteps; ++looked) {
        const Point later = timed.at(index);
        index = qMin(index - 1, timed.lowerBound(timed.at(index - 1).step));
        if (const Point earlier = timed.at(index); later.timeMs >= earlier.timeMs)
            gaps.push_back(
                {double(later.timeMs - earlier.timeMs) / 1000, qMax(1.0, double(later.step) - double(earlier.step))});
    }
    if (gaps.empty())
        return std::nullopt;
    std::ranges::sort(gaps, {}, &Gap::rate);
    if (gaps.size() > 2 && gaps.back().rate() > kOutlier * gaps[gaps.size() / 2].rate())
        gaps.pop_back();
    Gap sum{0, 0};
    Pace pace;
    for (const Gap& gap : gaps) {
        sum = {sum.seconds + gap.seconds, sum.steps + gap.steps};
        pace.longestWaitSeconds = qMax(pace.longestWaitSeconds, gap.seconds);
    }
    pace.secondsPerStep = sum.rate();
    return pace.secondsPerStep > 0 ? std::optional(pace) : std::nullopt;
}

} // namespace tw
