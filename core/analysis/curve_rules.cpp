#include "analysis/curve_rules.h"

#include "analysis/efficiency.h"
#include "analysis/plots/layouts.h"
#include "base/literals.h"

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

/// The index of the first point of the last `steps` different steps. 0 if there are no more than those.
qint64 startOfLastSteps(const Series& line, qint64 steps) {
    qint64 begin = line.size();
    for (; steps > 0 && begin > 0; --steps)
        begin = qMin(begin - 1, line.lowerBound(line.at(begin - 1).step));
    return begin;
}

/// Whether the last `points` points go on for that many steps. The micro-batches of one step count once, but a line
/// that repeats its step very often, as one does that counts epochs, need not wait for the next.
bool lasts(const Series& line, qint64 points, qint64 steps) {
    constexpr qint64 kMostPointsAStep = 64;
    return points >= steps &&
           (points >= steps * kMostPointsAStep || line.size() - points < startOfLastSteps(line, steps - 1));
}

/// One point for each of the last steps, with the mean of its values: some loops log every batch of an evaluation.
std::vector<Point> lastEvaluations(const Series& line) {
    constexpr qint64 kMostEvaluations = 500;
    std::vector<Point> means;
    double count = 0;
    line.forEach(startOfLastSteps(line, kMostEvaluations), line.size(), [&](const Point& point) {
        if (means.empty() || means.back().step != point.step) {
            means.push_back(point);
            count = 1;
        } else {
            means.back().value += (point.value - means.back().value) / ++count;
        }
    });
    return means;
}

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

std::optional<Finding> overfittingOf(const Series& evaluated, const Series& loss) {
    constexpr qint64 kRises = 3;
    const std::vector<Point> evaluations = lastEvaluations(evaluated);
    const auto low = std::ranges::min_element(
        evaluations, {}, [](const Point& point) { return std::isnan(point.value) ? qInf() : point.value; });
    if (evaluations.end() - low <= kRises || loss.isEmpty())
        return std::nullopt;
    const Point best = *low;
    const auto fromEnd = [&](qint64 places) { return (evaluations.end() - places)->value; };
    Extent latest;
    for (qint64 places = 1; places <= kRises; ++places)
        latest.add(fromEnd(places));
    const bool keepsRising =
        fromEnd(1) > fromEnd(2) && fromEnd(2) > fromEnd(3) && fromEnd(3) > fromEnd(4) && fromEnd(1) > 1.02 * best.value;
    const bool staysHigh = latest.hasFinite() && latest.min > 1.1 * best.value;
    const qint64 then = qMin(loss.size(), loss.lowerBound(best.step) + 1);
    const qint64 span = std::clamp<qint64>((loss.size() - then) / kRises, 1, 50);
    if (best.value > 0 && (keepsRising || staysHigh) &&
        levelBefore(loss, loss.size(), span) < levelBefore(loss, then, span))
        return Finding{.rule = Finding::Overfitting,
                       .level = Finding::Warning,
                       .step = best.step,
                       .figures = {fromEnd(1), best.value},
                       .provenFrom = evaluations.back().step};
    return std::nullopt;
}

/// One finding, on the evaluation set whose loss has risen most.
void addOverfitting(Findings& findings, const CurveFacts& facts) {
    QStringList roles = rolesOfEachSet(facts.roles, u"eval_loss"_s);
    roles.removeAll(u"eval_loss/train"_s);
    Findings found;
    for (const QString& role : std::as_const(roles)) {
        if (std::optional<Finding> finding = overfittingOf(lineOf(facts, role), lineOf(facts, u"loss"_s))) {
            finding->tag = setOfRole(role).isEmpty() ? QString() : facts.roles[role];
            found += *finding;
        }
    }
    if (found.isEmpty())
        return;
    findings += std::ranges::max(found, {}, [](const Finding& own) { return own.figures[0] / own.figures[1]; });
    if (found.size() < roles.size()) // The guard must not stop a job that may still improve on another set.
        findings.last().provenFrom.reset();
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
        if (previous && previous->step == point.step) // A step is timed from its first point to the next one's.
            return;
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
        const qint64 begin = qMin(qMax(loss.size() - 2000, lastMinute), startOfLastSteps(loss, kRecent));
        const auto now = usualStepSeconds(loss, loss.size(), loss.size() - begin);
        const auto before = usualStepSeconds(loss, begin, qMax<qint64>(2000, loss.size() - begin));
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
    const FaultScan losses = m_badLosses.update(loss);
    const FaultScan gradients = m_badGradients.update(norm);
    FaultScan scores;
    QString scoredRole;
    for (const QString& role : rolesOfEachSet(facts.roles, u"eval_loss"_s)) {
        if (const FaultScan scan = m_badEvaluations[role].update(lineOf(facts, role)); scan.count > scores.count) {
            scores = scan;
            scoredRole = role;
        }
    }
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

    const bool staysZero = lasts(loss, zeros.streak, kPersistent);
    const bool lacksGradient = lasts(norm, gradients.streak, kPersistent);
    if (lasts(loss, losses.streak, kPersistent))
        findings += ongoing(Finding::NonFinite, loss, losses.streak, u"loss"_s);
    else if (staysZero && lacksGradient)
        findings += ongoing(Finding::HiddenNonFinite, norm, gradients.streak, u"grad_norm"_s);
    else if (lasts(norm, gradients.streak, facts.mayOverflow ? kLongestOverflow : kPersistent))
        findings += ongoing(Finding::NonFinite, norm, gradients.streak, u"grad_norm"_s);
    else if (losses.count > 0)
        findings += past(losses, Finding::Warning, u"loss"_s);
    else if (scores.count > 0)
        findings += past(scores, Finding::Warning, scoredRole);
    else if (gradients.count > 0 && !facts.mayOverflow)
        findings += past(gradients, Finding::Info, u"grad_norm"_s);

    if (!staysZero || lacksGradient)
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
    if (now > open.limit && (lasts(loss, open.length, kDivergedPoints) ||
                             (lasts(loss, open.length, 5) && now > 5 * qMax(open.usual, scan.initial))))
        diverged(open.step, now, open.usual, true);
    else if (lasts(loss, open.length, kPersistent))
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

bool mayOverflow(const QVariantMap& settings) {
    const bool isHalf = settings.value(u"fp16"_s).toBool() || settings.value(u"compute_type"_s) == u"fp16"_s;
    return isHalf || !(settings.contains(u"fp16"_s) || settings.value(u"bf16"_s).toBool());
}

} // namespace tw
