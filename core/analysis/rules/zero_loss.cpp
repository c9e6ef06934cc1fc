#include "analysis/curve_rules.h"
#include "analysis/rules/line_scans.h"

namespace tw {
namespace {

/// A loss that stays at exactly 0.
class ZeroLossRule {
    static Wording wording(const Finding& finding) {
        return {
            Tr::tr("The loss is zero"), Tr::tr("It has been exactly 0 since step %1.").arg(finding.stepText()),
            finding.level == Finding::Error
                ? Tr::tr("Check that the labels are not all masked or cut off, and that the weights are not frozen.")
                : Tr::tr("The data seems to be learnt by heart. More steps are unlikely to help.")};
    }

public:
    static constexpr FindingType kType{"zero_loss"_L1, wording, FindingType::FixedStart};

    void operator()(const CurveFacts& facts, Findings& findings) {
        const Series loss = facts.isReinforcement() ? Series() : facts.line(u"loss"_s);
        const qint64 streak = m_zeros.update(loss).streak;
        const auto isOngoingNan = [](const Finding& other) {
            return other.rule.kind == "non_finite"_L1 && other.provenFrom;
        };
        if (!lasts(loss, streak, kPersistentSteps) || std::ranges::any_of(findings, isOngoingNan))
            return;
        const bool isFault = facts.isLanguageModel && !hasFaded(facts, loss, loss.size() - streak);
        findings += Finding{.rule = kType,
                            .level = isFault ? Finding::Error : Finding::Info,
                            .step = stepFromEnd(loss, streak),
                            .count = streak,
                            .tag = facts.roles[u"loss"_s],
                            .provenFrom = isFault ? std::optional(stepFromEnd(loss, kPersistentSteps)) : std::nullopt};
    }

private:
    /// A loss that is rounded for the log can shrink to zero, and then still has a gradient.
    static bool hasFaded(const CurveFacts& facts, const Series& loss, qint64 firstZero) {
        std::vector<double> earlier;
        loss.forEach(qMax<qint64>(0, firstZero - 30), firstZero,
                     [&](const Point& point) { earlier.push_back(std::isnan(point.value) ? qInf() : point.value); });
        std::ranges::sort(earlier);
        const Series norm = facts.gradientNorm();
        const bool hasGradient = !norm.isEmpty() && norm.last().value > 0;
        return (hasGradient && facts.roles.contains(u"reward_margin"_s)) || medianBefore(loss, firstZero, 3) < 0.01 ||
               (!earlier.empty() && earlier[earlier.size() / 2] < (hasGradient ? 0.05 : 0.01));
    }

    Scanner<FaultScan> m_zeros{FaultScan{.seeksZeros = true}};
};

const bool registeredZeroLossRule =
    registerRule({.position = 20, .guardedKind = ZeroLossRule::kType.kind, .isRuinous = true}, ZeroLossRule());

} // namespace
} // namespace tw
