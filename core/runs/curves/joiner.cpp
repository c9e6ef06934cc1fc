#include "runs/curves/joiner.h"

#include "base/literals.h"

namespace tw {
namespace {

constexpr qint64 kNoStep = std::numeric_limits<qint64>::max();

/// The lowest step at which two lines may differ.
qint64 firstChangedStep(const Series& before, const Series& now) {
    const qint64 same = before.sharedStart(now);
    return qMin(same < before.size() ? before.at(same).step : kNoStep, same < now.size() ? now.at(same).step : kNoStep);
}

/// Figures that were computed once, outside the training loop.
bool isOneOff(const Section& section, const Curves& launch, const Curves& run) {
    if (section.isAfterTraining || !section.onlyStep())
        return section.isAfterTraining;
    const bool isFirstStepOfLaunch = launch.isEmpty() && (run.isEmpty() || section.curves.contains(mainTag(run)));
    return !isFirstStepOfLaunch;
}

/// True if the results are those of an earlier checkpoint: their loss is exactly one that the line has further back.
bool repeatsEarlierLoss(const Curves& run, const Section& results) {
    for (auto result = results.curves.begin(); result != results.curves.end(); ++result) {
        const auto known = run.find(result.key());
        if (known == run.end() || !result.key().endsWith("loss"_L1) || isTrainingLoss(result.key()) ||
            result->line.isEmpty())
            continue;
        const Series& line = known->line;
        const Point point = result->line.first();
        std::optional<qint64> lastEqualStep;
        line.forEach([&](const Point& own) {
            if (std::abs(own.value - point.value) <= 1e-6 * std::abs(own.value))
                lastEqualStep = own.step;
        });
        if (lastEqualStep)
            return *lastEqualStep < point.step;
    }
    return false;
}

void addOneOff(Curves& run, const Section& results, bool loadsBestModel) {
    const bool isOfAnotherModel = repeatsEarlierLoss(run, results) || (loadsBestModel && results.isAfterTraining);
    for (auto result = results.curves.begin(); result != results.curves.end(); ++result) {
        Curve& curve = run[result.key()];
        const Series& own = result->line;
        curve.addSetAside(*result);
        if (own.isEmpty() || curve.line.isEmpty())
            curve.line.append(own);
        else if (isOfAnotherModel || own.first().step < curve.line.last().step)
            curve.repeats.append(own);
        else
            curve.continueWith(own);
    }
}

void addLaunch(Curves& run, const Curves& launch) {
    const Series main = launch.value(mainTag(launch)).line;
    for (auto curve = run.begin(); curve != run.end() && !main.isEmpty(); ++curve) {
        const Series own = isAlternateAxisTag(curve.key(), run) ? launch.value(curve.key()).line : main;
        if (!own.isEmpty())
            curve->markResume(own.first().step);
    }
    for (auto own = launch.begin(); own != launch.end(); ++own) {
        Curve& curve = run[own.key()];
        curve.continueWith(own->line);
        curve.addSetAside(*own);
    }
}

} // namespace

void Joiner::Merge::apply(Curve& curve, const Series& other) {
    const qint64 from = qMin(firstChangedStep(m_first, curve.line), firstChangedStep(m_second, other));
    m_first = curve.line;
    m_second = other;
    for (SeriesWriter* result : {&m_line, &m_repeats})
        result->series().takeFrom(result->series().lowerBound(from));
    qint64 copied = m_first.lowerBound(from); // The first line's points before this are on the result.
    qint64 passed = copied;
    qint64 index = m_second.lowerBound(from);
    qint64 repeatsFrom = index;
    for (; index < m_second.size() && passed < m_first.size(); ++index) {
        const qint64 step = m_second.at(index).step;
        if (m_first.at(passed).step < step) // Usually the very next point has that step.
            passed = passed + 1 < m_first.size() && m_first.at(passed + 1).step >= step ? passed + 1
                                                                                        : m_first.lowerBound(step);
        if (passed < m_first.size() && m_first.at(passed).step == step)
            continue;
        m_repeats.share(m_second, std::exchange(repeatsFrom, index + 1), index);
        m_line.share(m_first, std::exchange(copied, passed), passed);
        m_line.share(m_second, index, index + 1);
    }
    m_repeats.share(m_second, repeatsFrom, index);
    m_line.share(m_first, copied, m_first.size());
    m_line.share(m_second, index, m_second.size());
    curve.line = m_line.series();
    curve.repeats.append(m_repeats.series());
}

void Joiner::addToLaunch(Curves& launch, const Section& section) {
    for (const FilePoints::Mark& restart : section.restarts) {
        for (Curve& curve : launch)
            curve.purge(restart.step, restart.timeMs);
    }
    for (auto own = section.curves.begin(); own != section.curves.end(); ++own) {
        Curve& curve = launch[own.key()];
        if (!own->line.isEmpty() && !curve.line.isEmpty() && own->line.first().timeMs <= curve.line.last().timeMs &&
            own->line.first().step <= curve.line.last().step)
            m_merges[{own.key(), m_mergeCounts[own.key()]++}].apply(curve, own->line);
        else
            curve.continueWith(own->line);
        curve.addSetAside(*own);
    }
}

Curves Joiner::join(const Launches& launches, bool loadsBestModel) {
    m_mergeCounts.clear();
    Curves run;
    for (const Launch& source : launches) {
        Curves launch;
        std::vector<const Section*> oneOffs;
        for (const Section& section : source.points) {
            for (const FilePoints::Mark& restart : section.restarts) {
                for (Curve& curve : run) // Whatever the clocks say, an earlier launch's points are older.
                    curve.purge(restart.step, std::numeric_limits<qint64>::max());
            }
            if (isOneOff(section, launch, run))
                oneOffs.push_back(&section);
            else
                addToLaunch(launch, section);
        }
        addLaunch(run, launch);
        for (const Section* results : oneOffs)
            addOneOff(run, *results, source.settings.value(u"load_best_model_at_end"_s, loadsBestModel).toBool());
    }
    std::erase_if(m_merges, [&](const auto& merge) { return merge.first.second >= m_mergeCounts[merge.first.first]; });
    return run;
}

} // namespace tw
