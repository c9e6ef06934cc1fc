#include "analysis/curve_rules.h"
#include "analysis/plots/layouts.h"
#include "analysis/rules/line_scans.h"

#include <map>

namespace tw {
namespace {

/// NaN or infinity in the loss, the gradient norm or an evaluation loss.
class NonFiniteRule {
    static Wording plainWording(const Finding& finding) {
        return {Tr::tr("NaN or infinity"),
                Tr::tr("%1 was first not finite at step %2. Points like it: %3.")
                    .arg(finding.tag, finding.stepText(), formatCount(finding.count)),
                finding.provenFrom  ? adviceToGoBack(finding)
                : finding.count > 2 ? Tr::tr("Look for samples with no tokens to predict, and for overflows in fp16.")
                                    : Tr::tr("If it recurs, look at the data near that step.")};
    }
    static Wording hiddenWording(const Finding& finding) {
        return {Tr::tr("NaN hidden behind a loss of 0"),
                Tr::tr("From step %1 the gradient norm is not finite, and the Trainer logs the loss as 0.")
                    .arg(finding.stepText()),
                adviceToGoBack(finding)};
    }

public:
    static constexpr FindingType kPlain{"non_finite"_L1, plainWording, FindingType::FixedStart};
    static constexpr FindingType kHidden{kPlain.kind, hiddenWording, FindingType::FixedStart};

    void operator()(const CurveFacts& facts, Findings& findings) {
        constexpr qint64 kLongestOverflow = 20; // fp16 halves its loss scale at each overflow, from 2^16 or more.
        const Series loss = facts.line(u"loss"_s);
        const Series norm = facts.gradientNorm();
        const FaultScan losses = m_losses.update(loss);
        const FaultScan gradients = m_gradients.update(norm);
        FaultScan evaluations;
        QString evaluatedRole;
        for (const QString& role : rolesOfEachSet(facts.roles, u"eval_loss"_s)) {
            if (const FaultScan scan = m_evaluations[role].update(facts.line(role)); scan.count > evaluations.count) {
                evaluations = scan;
                evaluatedRole = role;
            }
        }
        const auto addOngoing = [&](const FindingType& type, const Series& line, qint64 streak, const QString& role) {
            findings += Finding{.rule = type,
                                .step = stepFromEnd(line, streak),
                                .count = streak,
                                .tag = facts.roles[role],
                                .provenFrom = stepFromEnd(line, kPersistentSteps)};
        };
        const auto addPast = [&](const FaultScan& scan, Finding::Level level, const QString& role) {
            findings += Finding{
                .rule = kPlain, .level = level, .step = scan.firstStep, .count = scan.count, .tag = facts.roles[role]};
        };
        if (lasts(loss, losses.streak, kPersistentSteps))
            addOngoing(kPlain, loss, losses.streak, u"loss"_s);
        else if (lasts(norm, gradients.streak, kPersistentSteps) && !facts.isReinforcement() &&
                 lasts(loss, m_zeros.update(loss).streak, kPersistentSteps))
            addOngoing(kHidden, norm, gradients.streak, u"grad_norm"_s);
        else if (lasts(norm, gradients.streak, facts.mayOverflow ? kLongestOverflow : kPersistentSteps))
            addOngoing(kPlain, norm, gradients.streak, u"grad_norm"_s);
        else if (losses.count > 0)
            addPast(losses, Finding::Warning, u"loss"_s);
        else if (evaluations.count > 0)
            addPast(evaluations, Finding::Warning, evaluatedRole);
        else if (gradients.count > 0 && !facts.mayOverflow)
            addPast(gradients, Finding::Info, u"grad_norm"_s);
    }

private:
    Scanner<FaultScan> m_losses;
    Scanner<FaultScan> m_gradients;
    std::map<QString, Scanner<FaultScan>> m_evaluations; ///< By role.
    Scanner<FaultScan> m_zeros{FaultScan{.seeksZeros = true}};
};

const bool registeredNonFiniteRule =
    registerRule({.position = 10, .guardedKind = NonFiniteRule::kPlain.kind, .isRuinous = true}, NonFiniteRule());

} // namespace
} // namespace tw
