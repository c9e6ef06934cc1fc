#include "analysis/curve_rules.h"
#include "analysis/rules/line_scans.h"

#include <numbers>

namespace tw {
namespace {

Wording equalRewardsWording(const Finding& finding) {
    return {Tr::tr("No learning signal"),
            Tr::tr("In the last %1 points, all completions of each prompt got the same reward.").arg(finding.count),
            Tr::tr("Read some completions. Fix the reward, the length limit or the task's difficulty.")};
}
Wording flatLossWording(const Finding& finding) {
    return {Tr::tr("No learning signal"),
            Tr::tr("In the last %1 points, the loss has not left 0.693.").arg(finding.count),
            Tr::tr("Check that chosen and rejected answers differ, and that the weights are not frozen.")};
}
Wording noGradientWording(const Finding& finding) {
    return {Tr::tr("No learning signal"), Tr::tr("In the last %1 points, the gradient norm is 0.").arg(finding.count),
            Tr::tr("Check the labels or the rewards, and that the weights are not frozen.")};
}
constexpr QLatin1StringView kNoSignal = "no_signal"_L1;

bool endsWithin(const Series& line, qint64 points, double low, double high) {
    const Extent extent = line.extent(qMax<qint64>(0, line.size() - points), line.size());
    return line.size() >= points && !extent.hasNonFinite && extent.min >= low && extent.max <= high;
}

/// Training goes on, but the model has nothing to learn from.
void judgeNoSignal(const CurveFacts& facts, Findings& findings) {
    const auto addIfWithin = [&](auto wording, const QString& role, qint64 points, double low, double high) {
        const Series line = facts.line(role);
        const bool holds = endsWithin(line, points, low, high);
        if (holds)
            findings += Finding{.rule = {kNoSignal, wording},
                                .level = Finding::Warning,
                                .step = stepFromEnd(line, points),
                                .count = points,
                                .provenFrom = stepFromEnd(line, kPersistentSteps)};
        return holds;
    };
    if (addIfWithin(equalRewardsWording, u"zero_spread_share"_s, 10, 0.99, 1))
        return;
    if (facts.taskType == "dpo"_L1 &&
        addIfWithin(flatLossWording, u"loss"_s, 20, std::numbers::ln2 - 1e-4, std::numbers::ln2 + 1e-4))
        return;
    // Some trainers report a norm of 0 when they do not clip, so the loss must stand still too.
    const Series loss = facts.line(u"loss"_s);
    const double level = facts.isReinforcement() || loss.isEmpty() ? 0 : loss.last().value;
    if (endsWithin(loss, 10, level, level) && std::ranges::count(findings, "zero_loss"_L1, &Finding::kind) == 0)
        addIfWithin(noGradientWording, u"grad_norm"_s, 10, 0, 0);
}

const bool registeredNoSignalRule = registerRule({.position = 50, .guardedKind = kNoSignal}, judgeNoSignal);

} // namespace
} // namespace tw
