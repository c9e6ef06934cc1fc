#include "analysis/curve_rules.h"
#include "analysis/rules/line_scans.h"

namespace tw {
namespace {

/// Figures: the seconds a step takes now, and before.
Wording slowdownWording(const Finding& finding) {
    return {Tr::tr("Training has slowed down"),
            Tr::tr("It now makes %1, against %2 before.")
                .arg(formatSpeed(finding.figures.value(0)), formatSpeed(finding.figures.value(1))),
            Tr::tr("Look for another job on the GPUs, a hot GPU, or a slow file system.")};
}

/// Over the `count` points before `end`. A median, so that evaluations and saves do not count.
std::optional<double> medianStepSeconds(const Series& line, qint64 end, qint64 count) {
    std::vector<double> gaps;
    std::optional<Point> previous;
    line.forEach(qMax<qint64>(0, end - count), end, [&](const Point& point) {
        if (previous && previous->step == point.step) // A step is timed from its first point to the next step's.
            return;
        if (previous && previous->timeMs != kNoTime && point.timeMs > previous->timeMs)
            gaps.push_back(double(point.timeMs - previous->timeMs) / 1000 /
                           (double(point.step) - double(previous->step)));
        previous = point;
    });
    std::ranges::sort(gaps);
    return gaps.size() < 10 ? std::nullopt : std::optional(gaps[gaps.size() / 2]);
}

/// Steps that take much longer than they used to.
void judgeSlowdown(const CurveFacts& facts, Findings& findings) {
    constexpr qint64 kRecent = 20;
    const Series loss = facts.line(u"loss"_s);
    // In reinforcement learning, completions grow longer as the policy learns, and steps with them.
    if (!facts.isLive || loss.size() < 2 * kRecent || facts.isReinforcement())
        return;
    const qint64 lastMinute = loss.partitionPoint(
        [sinceMs = loss.last().timeMs - 60'000](const Point& point) { return point.timeMs < sinceMs; });
    const qint64 begin = qMin(qMax(loss.size() - 2000, lastMinute), startOfLastSteps(loss, kRecent));
    const auto now = medianStepSeconds(loss, loss.size(), loss.size() - begin);
    const auto before = medianStepSeconds(loss, begin, qMax<qint64>(2000, loss.size() - begin));
    if (now && before && *now > 1.5 * *before)
        findings += Finding{{"slowdown"_L1, slowdownWording}, Finding::Warning, loss.at(begin).step, {*now, *before}};
}

const bool registeredSlowdownRule = registerRule({.position = 60}, judgeSlowdown);

} // namespace
} // namespace tw
