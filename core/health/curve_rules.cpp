#include "health/curve_rules.h"

#include "health/efficiency.h"
#include "text/literals.h"

#include <numbers>

namespace tw {
namespace {

constexpr qint64 kPersistent = 3;
/// fp16 halves its loss scale at each overflow, from 2^16 or more.
constexpr qint64 kLongestOverflow = 20;
constexpr qint64 kDivergedPoints = 20;

Series lineOf(const CurveFacts& facts, const QString& role) {
    return facts.roles.contains(role) ? facts.curves.value(facts.roles[role]).line : Series();
}

qint64 stepFromEnd(const Series& line, qint64 points) { return line.at(qMax<qint64>(0, line.size() - points)).step; }

/// A policy-gradient loss hovers around zero, and says nothing of progress.
bool isReinforcement(const CurveFacts& facts) {
    return facts.taskType == "grpo"_L1 || facts.taskType == "ppo"_L1 || facts.roles.contains(u"reward"_s);
}

double levelBefore(const Series& line, qint64 end, qint64 count) {
    const std::vector<double> values = sortedValues(line, end, count);
    return values.empty() ? qQNaN() : values[values.size() / 2];
}

bool endsWithin(const Series& line, qint64 points, double low, double high) {
    const Extent extent = line.extent(qMax<qint64>(0, line.size() - points), line.size());
    return line.size() >= points && !extent.hasNonFinite && extent.min >= low && extent.max <= high;
}

void addOverfitting(Findings& findings, const CurveFacts& facts) {
    constexpr qint64 kRises = 3;
    const Series evaluations = lineOf(facts, u"eval_loss"_s);
    const Series loss = lineOf(facts, u"loss"_s);
    constexpr qint64 kSearched = 500;
    qint64 low = qMax<qint64>(0, evaluations.size() - kSearched);
    for (qint64 index = low; index < evaluations.size(); ++index) {
        if (const double least = evaluations.at(low).value; evaluations.at(index).value < least || std::isnan(least))
            low = index;
    }
    if (evaluations.size() - 1 - low < kRises || loss.isEmpty())
        return;
    const Point best = evaluations.at(low);
    const Extent latest = evaluations.extent(evaluations.size() - kRises, evaluations.size());
    const auto fromEnd = [&](qint64 places) { return evaluations.at(evaluations.size() - places).value; };
    const bool keepsRising =
        fromEnd(1) > fromEnd(2) && fromEnd(2) > fromEnd(3) && fromEnd(3) > fromEnd(4) && fromEnd(1) > 1.02 * best.value;
    const qint64 then = qMin(loss.size(), loss.lowerBound(best.step) + 1);
    const qint64 span = std::clamp<qint64>((loss.size() - then) / kRises, 1, 50);
    if (best.value > 0 && (keepsRising || latest.min > 1.1 * best.value) &&
        levelBefore(loss, loss.size(), span) < levelBefore(loss, then, span))
        findings += Finding{.rule = Finding::Overfitting,
                            .level = Finding::Warning,
                            .step = best.step,
                            .figures = {evaluations.last().value, best.value},
                            .provenFrom = stepFromEnd(evaluations, 1)};
}

void addNoSignal(Findings& findings, const CurveFacts& facts) {
    const auto add = [&](Finding::Rule rule, const QString& role, qint64 points, double low, double high) {
        const Series line = lineOf(facts, role);
        const bool holds = endsWithin(line, points, low, high);
        if (holds)
            findings += Finding{.rule = rule,
                                .level = Finding::Warning,
                                .step = stepFromEnd(line, points),
                                .count = points,
                                .provenFrom = stepFromEnd(line, kPersistent)};
        return holds;
    };
    const bool isZero = std::ranges::count(findings, Finding::ZeroLoss, &Finding::rule) > 0;
    // DeepSpeed and Megatron report a norm of 0 when they do not clip, so the loss must stand still too.
    const Series loss = lineOf(facts, u"loss"_s);
    const bool isStill = isReinforcement(facts)
                             ? endsWithin(loss, 10, 0, 0)
                             : !loss.isEmpty() && endsWithin(loss, 10, loss.last().value, loss.last().value);
    if (!add(Finding::EqualRewards, u"zero_spread_share"_s, 10, 0.99, 1) &&
        !(facts.taskType == "dpo"_L1 &&
          add(Finding::FlatLoss, u"loss"_s, 20, std::numbers::ln2 - 1e-4, std::numbers::ln2 + 1e-4)) &&
        !isZero && isStill)
        add(Finding::NoGradient, u"grad_norm"_s, 10, 0, 0);
}

/// The middle of the gaps before `end`, in seconds a step, so that evaluations and saves do not count.
std::optional<double> usualStepSeconds(const Series& line, qint64 end, qint64 count) {
    std::vector<double> gaps;
    std::optional<Point> previous;
    line.forEach(qMax<qint64>(0, end - count), end, [&](const Point& point) {
        if (previous && previous->timeMs != kNoTime && point.timeMs > previous->timeMs)
            gaps.push_back(double(point.timeMs - previous->timeMs) / 1000 /
                           (double(point.step) - double(previous->step)));
        previous = point;
    });
    std::ranges::sort(gaps);
    return gaps.size() < 10 ? std::nullopt : std::optional(gaps[gaps.size() / 2]);
}

void addSlowness(Findings& findings, const CurveFacts& facts) {
    constexpr qint64 kRecent = 20;
    const Series loss = lineOf(facts, u"loss"_s);
    // Completions grow longer as a policy learns, and its steps with them.
    if (facts.isLive && loss.size() >= 2 * kRecent && !isReinforcement(facts)) {
        const qint64 lastMinute = loss.partitionPoint(
            [sinceMs = loss.last().timeMs - 60'000](const Point& point) { return point.timeMs < sinceMs; });
        const qint64 begin = qMax(loss.size() - 2000, qMin(lastMinute, loss.size() - kRecent));
        const auto now = usualStepSeconds(loss, loss.size(), loss.size() - begin);
        const auto before = usualStepSeconds(loss, begin, 2000);
        if (now && before && *now > 1.5 * *before)
            findings += Finding{.rule = Finding::Slowdown,
                                .level = Finding::Warning,
                                .step = loss.at(begin).step,
                                .figures = {*now, *before}};
    }
    const Series waiting = lineOf(facts, u"data_time"_s);
    if (const auto share = dataWaitShare(waiting, lineOf(facts, u"model_time"_s)); share > 0.3 && waiting.size() >= 10)
        findings += Finding{.rule = Finding::DataBound, .level = Finding::Warning, .figures = {share.value_or(0)}};
}

} // namespace

void CurveRules::addFaults(Findings& findings, const CurveFacts& facts) {
    const Series loss = lineOf(facts, u"loss"_s);
    Series norm = lineOf(facts, u"grad_norm"_s);
    if (!norm.isEmpty() && !loss.isEmpty() && norm.last().step > loss.last().step &&
        norm.last().timeMs < loss.last().timeMs)
        norm = {}; // A restart has not logged it yet.
    const Series evaluations = lineOf(facts, u"eval_loss"_s);
    const FaultScan losses = m_badLosses.update(loss);
    const FaultScan gradients = m_badGradients.update(norm);
    const FaultScan scores = m_badEvaluations.update(evaluations);
    const FaultScan zeros = m_zeros.update(isReinforcement(facts) ? Series() : loss);
    const auto ongoing = [&](Finding::Rule rule, const Series& line, qint64 streak, const QString& role) {
        return Finding{.rule = rule,
                       .step = stepFromEnd(line, streak),
                       .count = streak,
                       .tag = facts.roles[role],
                       .provenFrom = stepFromEnd(line, kPersistent)};
    };
    const auto past = [&](const FaultScan& scan, Finding::Level level, const QString& role) {
        return Finding{.rule = Finding::NonFinite,
                       .level = level,
                       .step = scan.firstStep,
                       .count = scan.count,
                       .tag = facts.roles[role]};
    };

    if (losses.streak >= kPersistent)
        findings += ongoing(Finding::NonFinite, loss, losses.streak, u"loss"_s);
    else if (zeros.streak >= kPersistent && gradients.streak >= kPersistent)
        findings += ongoing(Finding::HiddenNonFinite, norm, gradients.streak, u"grad_norm"_s);
    else if (gradients.streak >= (facts.mayOverflow ? kLongestOverflow : kPersistent))
        findings += ongoing(Finding::NonFinite, norm, gradients.streak, u"grad_norm"_s);
    else if (losses.count > 0)
        findings += past(losses, Finding::Warning, u"loss"_s);
    else if (scores.count > 0)
        findings += past(scores, Finding::Warning, u"eval_loss"_s);
    else if (gradients.count > 0 && !facts.mayOverflow)
        findings += past(gradients, Finding::Info, u"grad_norm"_s);

    if (zeros.streak < kPersistent || gradients.streak >= kPersistent)
        return;
    // A loss that is rounded for the log can fade to zero, and then still has a gradient.
    const qint64 before = loss.size() - zeros.streak;
    std::vector<double> earlier;
    loss.forEach(qMax<qint64>(0, before - 30), before,
                 [&](const Point& point) { earlier.push_back(std::isnan(point.value) ? qInf() : point.value); });
    std::ranges::sort(earlier);
    const bool hasGradient = !norm.isEmpty() && norm.last().value > 0;
    const bool hasFaded = (hasGradient && facts.roles.contains(u"reward_margin"_s)) ||
                          levelBefore(loss, before, 3) < 0.01 ||
                          (!earlier.empty() && earlier[earlier.size() / 2] < (hasGradient ? 0.05 : 0.01));
    Finding& zero = findings.emplaceBack(ongoing(Finding::ZeroLoss, loss, zeros.streak, u"loss"_s));
    if (hasFaded || !facts.isLanguageModel) {
        zero.level = Finding::Info;
        zero.provenFrom.reset();
    }
}

void CurveRules::addSpikes(Findings& findings, const CurveFacts& facts) {
    const Series loss = isReinforcement(facts) ? Series() : lineOf(facts, u"loss"_s);
    const SpikeScan scan = m_spikes.update(loss);

    const auto diverged = [&](qint64 step, double now, double before, bool isSure) {
        findings += Finding{.rule = Finding::Divergence,
                            .level = isSure && facts.isLanguageModel ? Finding::Error : Finding::Warning,
                            .step = step,
                            .figures = {now, before},
                            .provenFrom = isSure ? std::optional(stepFromEnd(loss, kPersistent)) : std::nullopt};
    };
    const double now =
        levelBefore(loss, loss.size(), scan.open ? qMin<qint64>(scan.open->length, 10) : kDivergedPoints);
    const std::vector<double> recent = sortedValues(loss, loss.size(), 2 * kDivergedPoints);
    const SpikeScan::Spike open = scan.open.value_or(SpikeScan::Spike());
    if (now > open.limit &&
        (open.length >= kDivergedPoints || (open.length >= 5 && now > 5 * qMax(open.usual, scan.initial))))
        diverged(open.step, now, open.usual, true);
    else if (open.length >= kPersistent)
        findings += Finding{.rule = Finding::OpenSpike,
                            .level = Finding::Warning,
                            .step = open.step,
                            .figures = {open.peak, open.usual, now}};
    else if (const Point best = scan.best.value_or(Point());
             scan.best && !scan.open && !recent.empty() &&
             recent[recent.size() / 4] > best.value + qMax(best.value, 0.3 * scan.initial))
        diverged(best.step, now, best.value, recent[recent.size() / 4] > 2 * scan.initial);
    if (const SpikeScan::Spike& highest = scan.highestHealed; scan.healedCount > 0)
        findings += Finding{.rule = Finding::HealedSpike,
                            .level = Finding::Info,
                            .step = highest.step,
                            .figures = {highest.peak, highest.usual},
                            .count = scan.healedCount};
}

Findings CurveRules::judge(const CurveFacts& facts) {
    Findings findings;
    addFaults(findings, facts);
    addSpikes(findings, facts);
    addOverfitting(findings, facts);
    addNoSignal(findings, facts);
    addSlowness(findings, facts);
    return findings;
}

} // namespace tw
