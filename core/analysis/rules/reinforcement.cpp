#include "analysis/curve_rules.h"
#include "analysis/rules/line_scans.h"

namespace tw {
namespace {

/// Fewer points show no trend.
constexpr qint64 kLeastPolicyPoints = 40;

/// NaN if none of the points is finite.
double medianOfPart(const Series& line, qint64 begin, qint64 count) {
    const std::vector<double> values = line.sortedFinite(begin, begin + count);
    return values.empty() ? qQNaN() : values[values.size() / 2];
}
double medianOfLast(const Series& line, qint64 count) { return medianOfPart(line, line.size() - count, count); }

/// Empty unless the run is one of reinforcement learning, with enough points in that role.
Series policyLine(const CurveFacts& facts, const QString& role) {
    const Series line = facts.line(role);
    return facts.isReinforcement() && line.size() >= kLeastPolicyPoints ? line : Series();
}

/// The highest median of up to 20 evenly spaced stretches of the line, and the spread of the points in that stretch.
std::pair<double, double> bestStretchOf(const Series& line, qint64 length) {
    constexpr qint64 kStretches = 20;
    std::pair best(-qInf(), 0.0);
    for (qint64 begin = 0; begin + length <= line.size(); begin += qMax(length / 2, line.size() / kStretches)) {
        if (const std::vector<double> values = line.sortedFinite(begin, begin + length); !values.empty())
            best = qMax(best, std::pair(values[values.size() / 2],
                                        values[values.size() * 9 / 10] - values[values.size() / 10]));
    }
    return best;
}

// The figures of these four: the earlier level, and the present one.

Wording entropyCollapseWording(const Finding& finding) {
    return {Tr::tr("The entropy has collapsed"),
            Tr::tr("It fell from %1 to %2, so the policy hardly explores any more.")
                .arg(finding.figureText(0), finding.figureText(1)),
            Tr::tr("Unless the task is solved, go back to an earlier checkpoint. Lower the learning rate, raise the "
                   "upper clip limit or add an entropy bonus.")};
}
Wording rewardCollapseWording(const Finding& finding) {
    return {Tr::tr("The reward has collapsed"),
            Tr::tr("It fell from about %1 to about %2.").arg(finding.figureText(0), finding.figureText(1)),
            Tr::tr("Read some completions. Unless the task has become harder, go back to an earlier checkpoint, with a "
                   "lower learning rate.")};
}
Wording klExplosionWording(const Finding& finding) {
    return {Tr::tr("The KL divergence has exploded"),
            Tr::tr("It rose from %1 to %2, so the policy is far from its reference.")
                .arg(finding.figureText(0), finding.figureText(1)),
            Tr::tr("Read some completions for signs of reward hacking. Go back to an earlier checkpoint, with a higher "
                   "KL coefficient or a lower learning rate.")};
}
Wording lengthLimitWording(const Finding& finding) {
    return {Tr::tr("Answers run into the length limit"),
            Tr::tr("%2% of the completions are cut off. At the start, %1% were.")
                .arg(formatValue(100 * finding.figures.value(0)), formatValue(100 * finding.figures.value(1))),
            Tr::tr("Read some completions. If they repeat themselves, penalise length or mask those that are cut off. "
                   "If they are sound, raise the limit.")};
}

void judgeReinforcement(const CurveFacts& facts, Findings& findings) {
    const auto add = [&](const FindingType& type, const QString& role, qint64 points, double before, double now) {
        findings += Finding{.rule = type,
                            .level = Finding::Warning,
                            .step = stepFromEnd(facts.line(role), points),
                            .figures = {before, now},
                            .tag = facts.roles.value(role)};
    };
    if (const Series rewards = policyLine(facts, u"reward"_s); !rewards.isEmpty()) {
        const auto [best, spread] = bestStretchOf(rewards, 20);
        if (const double now = medianOfLast(rewards, 20); best - now > qMax(std::abs(best) / 2, 2 * spread))
            add({"reward_collapse"_L1, rewardCollapseWording}, u"reward"_s, 20, best, now);
    }
    if (const Series entropy = policyLine(facts, u"entropy"_s); !entropy.isEmpty()) {
        const double start = medianOfPart(entropy, 0, 10);
        // The entropy of continuous actions is negative in sound runs.
        if (const double now = medianOfLast(entropy, 20); now >= 0 && now < qMin(0.05, start / 10))
            add({"entropy_collapse"_L1, entropyCollapseWording}, u"entropy"_s, 20, start, now);
    }
    if (const Series kl = policyLine(facts, u"kl"_s); !kl.isEmpty()) {
        const bool isSumOverTokens = facts.roles.value(u"kl"_s).endsWith("objective/kl"_L1);
        const qint64 count = qMin<qint64>(kl.size() / 2, 200);
        const double before = medianOfPart(kl, kl.size() / 2 - count, count);
        if (const double now = medianOfLast(kl, 10); now > (isSumOverTokens ? 100 : 1) && now > 10 * before)
            add({"kl_explosion"_L1, klExplosionWording}, u"kl"_s, 10, before, now);
    }
    if (const Series truncated = policyLine(facts, u"truncated_share"_s); !truncated.isEmpty()) {
        const double start = medianOfPart(truncated, 0, 10);
        const double now = medianOfLast(truncated, 20);
        // Some tasks are meant to be cut off from the start, and are learnt all the same.
        const Series reward = policyLine(facts, u"reward"_s);
        const bool learnsNothing = !reward.isEmpty() && medianOfLast(reward, 20) <= medianOfPart(reward, 0, 20);
        if (now > 0.5 && now <= 1 && (now >= start + 0.3 || learnsNothing))
            add({"length_limit"_L1, lengthLimitWording}, u"truncated_share"_s, 20, start, now);
    }
}

const bool registeredReinforcementRule = registerRule({.position = 55}, judgeReinforcement);

} // namespace
} // namespace tw
