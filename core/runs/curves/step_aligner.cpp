#include "runs/curves/step_aligner.h"

namespace tw {
namespace {

/// A writer that is given no step logs 0.
bool hasNoSteps(const Series& line) { return line.size() > 2 && line.first().step == 0 && line.last().step == 0; }

/// The step of the last training point up to that time. `training` must not be empty.
qint64 stepAtTime(const Series& training, qint64 timeMs) {
    const qint64 after = training.partitionPoint([timeMs](const Point& point) { return point.timeMs <= timeMs; });
    return training.at(qMax<qint64>(0, after - 1)).step;
}

/// A separate evaluator that lags behind training also has low steps, but its steps lie many apart.
bool hasOwnCounter(const Series& line, const Series& training) {
    constexpr double kLeastRatio = 3;
    constexpr double kMostEpochsApart = 10;
    const Point first = line.first();
    const Point last = line.last();
    if (first.timeMs == kNoTime || last.timeMs == kNoTime || first.step < 0)
        return false;
    const auto reached = double(stepAtTime(training, last.timeMs));
    if (reached < kLeastRatio * (double(last.step) + 1) || first.timeMs < training.first().timeMs - 3'600'000)
        return false;
    if (line.size() == 1) // The first epoch's result, unless it came before or after all training.
        return last.step <= 1 && last.timeMs > training.first().timeMs && last.timeMs < training.last().timeMs;
    const double advance = reached - double(stepAtTime(training, first.timeMs));
    return usualStepGap(line) <= kMostEpochsApart && advance > 0 &&
           advance >= kLeastRatio * (double(last.step) - double(first.step));
}

} // namespace

void StepAligner::move(const QString& tag, Curve& curve, const Series& training) {
    Moved& moved = m_moved[tag];
    qint64 kept = curve.line.sharedStart(moved.logged);
    if (!training.isEmpty() || !moved.training.isEmpty()) {
        const qint64 same = training.sharedStart(moved.training);
        const qint64 settledMs = same > 0 ? training.at(same - 1).timeMs : kNoTime;
        kept = qMin(kept, curve.line.partitionPoint([&](const Point& point) { return point.timeMs < settledMs; }));
    }
    moved.line.series().takeFrom(kept);
    moved.line.pack();
    qint64 step = kept > 0 ? moved.line.series().last().step : 0;
    curve.line.forEach(kept, curve.line.size(), [&](const Point& point) {
        step = training.isEmpty() ? step + 1 : qMax(step, stepAtTime(training, point.timeMs));
        moved.line.append(step, point.value, point.timeMs);
    });
    moved.training = training;
    moved.logged = curve.ownSteps = std::exchange(curve.line, moved.line.series());
}

void StepAligner::align(Curves& curves) {
    const QString main = mainTag(curves);
    if (main.isEmpty())
        return;
    const qint64 mainSize = curves[main].line.size();
    const bool isNumbered = hasNoSteps(curves[main].line);
    if (isNumbered)
        move(main, curves[main], {});
    const Series training = curves[main].line.timed();
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        const Series& line = curve->line;
        if (curve.key() == main || line.isEmpty() || isAlternateAxisTag(curve.key(), curves))
            continue;
        if (hasNoSteps(line) && ((isNumbered && qAbs(line.size() - mainSize) <= 1) || line.last().timeMs == kNoTime))
            move(curve.key(), *curve, {}); // It is logged together with the main tag, or has no times.
        else if (!training.isEmpty() && hasOwnCounter(line, training))
            move(curve.key(), *curve, training);
    }
    std::erase_if(m_moved, [&](const auto& entry) { return curves.value(entry.first).ownSteps.isEmpty(); });
}

} // namespace tw
