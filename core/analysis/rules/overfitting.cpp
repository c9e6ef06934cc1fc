#include "analysis/curve_rules.h"
#include "analysis/plots/layouts.h"
#include "analysis/rules/line_scans.h"

namespace tw {
namespace {

/// Figures: the latest evaluation loss, and the best.
Wording overfittingWording(const Finding& finding) {
    return {Tr::tr("Overfitting"),
            Tr::tr("The evaluation loss has risen to %1 while the training loss fell. It was %2 at step %3.")
                    .arg(finding.figureText(0), finding.figureText(1), finding.stepText()) +
                (finding.tag.isEmpty() ? QString() : QString(" ("_L1 + finding.tag + u')')),
            Tr::tr("Use the best checkpoint, not the last. More training is unlikely to help.")};
}
constexpr FindingType kOverfitting{"overfitting"_L1, overfittingWording};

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
        medianBefore(loss, loss.size(), span) < medianBefore(loss, then, span))
        return Finding{.rule = kOverfitting,
                       .level = Finding::Warning,
                       .step = best.step,
                       .figures = {fromEnd(1), best.value},
                       .provenFrom = evaluations.back().step};
    return std::nullopt;
}

/// An evaluation loss that rises while the training loss falls. There is one finding, on the set that has risen most.
void judgeOverfitting(const CurveFacts& facts, Findings& findings) {
    QStringList roles = rolesOfEachSet(facts.roles, u"eval_loss"_s);
    roles.removeAll(u"eval_loss/train"_s);
    Findings found;
    for (const QString& role : std::as_const(roles)) {
        if (std::optional<Finding> finding = overfittingOf(facts.line(role), facts.line(u"loss"_s))) {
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

const bool registeredOverfittingRule =
    registerRule({.position = 40, .guardedKind = kOverfitting.kind}, judgeOverfitting);

} // namespace
} // namespace tw
