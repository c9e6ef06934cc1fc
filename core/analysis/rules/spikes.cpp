#include "analysis/curve_rules.h"
#include "analysis/rules/line_scans.h"

namespace tw {
namespace {

/// A loss that jumps up. It is a spike if it comes back, and a divergence if it stays up.
class SpikeRule {
    /// Figures: the highest peak, and the usual loss before it.
    static Wording healedWording(const Finding& finding) {
        return {Tr::tr("The loss spiked and healed"),
                Tr::tr("It reached %1 at step %2, from about %3. Spikes in all: %4.")
                    .arg(finding.figureText(0), finding.stepText(), finding.figureText(1), formatCount(finding.count)),
                Tr::tr("Nothing needs doing, unless they become frequent.")};
    }
    /// Figures: the peak, the usual loss before it, and the loss now.
    static Wording openWording(const Finding& finding) {
        return {Tr::tr("The loss spiked and has not healed"),
                Tr::tr("From step %1 it rose from about %2 to %3, and is now %4.")
                    .arg(finding.stepText(), finding.figureText(1), finding.figureText(0), finding.figureText(2)),
                Tr::tr("If it stays up, go back to a checkpoint from before step %1.").arg(finding.stepText())};
    }
    /// Figures: the loss now, and before.
    static Wording divergedWording(const Finding& finding) {
        return {Tr::tr("The loss has diverged"),
                Tr::tr("It was about %1 before step %2, and is now about %3.")
                    .arg(finding.figureText(1), finding.stepText(), finding.figureText(0)),
                adviceToGoBack(finding)};
    }

public:
    static constexpr FindingType kHealed{"spike"_L1, healedWording};
    static constexpr FindingType kOpen{kHealed.kind, openWording, FindingType::FixedStart};
    static constexpr FindingType kDiverged{"divergence"_L1, divergedWording};

    void operator()(const CurveFacts& facts, Findings& findings) {
        constexpr qint64 kDivergedPoints = 20;
        const Series loss = facts.isReinforcement() ? Series() : facts.line(u"loss"_s);
        const SpikeScan scan = m_spikes.update(loss);
        const double now =
            medianBefore(loss, loss.size(), scan.open ? qMin<qint64>(scan.open->length, 10) : kDivergedPoints);
        const auto addDivergence = [&](qint64 step, double before, bool isSure) {
            findings +=
                Finding{.rule = kDiverged,
                        .level = isSure && facts.isLanguageModel ? Finding::Error : Finding::Warning,
                        .step = step,
                        .figures = {now, before},
                        .provenFrom = isSure ? std::optional(stepFromEnd(loss, kPersistentSteps)) : std::nullopt};
        };
        const std::vector<double> recent = sortedValues(loss, loss.size(), 2 * kDivergedPoints);
        const SpikeScan::Spike open = scan.open.value_or(SpikeScan::Spike());
        if (now > open.limit && (lasts(loss, open.length, kDivergedPoints) ||
                                 (lasts(loss, open.length, 5) && now > 5 * qMax(open.usual, scan.initial))))
            addDivergence(open.step, open.usual, true);
        else if (lasts(loss, open.length, kPersistentSteps))
            findings += Finding{kOpen, Finding::Warning, open.step, {open.peak, open.usual, now}};
        else if (const Point best = scan.best.value_or(Point());
                 scan.best && !scan.open && !recent.empty() &&
                 recent[recent.size() / 4] > best.value + qMax(best.value, 0.3 * scan.initial))
            addDivergence(best.step, best.value, recent[recent.size() / 4] > 2 * scan.initial);
        if (const SpikeScan::Spike& highest = scan.highestHealed; scan.healedCount > 0)
            findings += Finding{kHealed, Finding::Info, highest.step, {highest.peak, highest.usual}, scan.healedCount};
    }

private:
    Scanner<SpikeScan> m_spikes;
};

const bool registeredSpikeRule = registerRule({.position = 30, .guardedKind = SpikeRule::kDiverged.kind}, SpikeRule());

} // namespace
} // namespace tw
