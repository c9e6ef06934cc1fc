#include "analysis/curve_rules.h"

namespace tw {

std::multimap<int, CurveRule>& registeredRules() {
    static std::multimap<int, CurveRule> rules;
    return rules;
}

Findings CurveRules::judge(const CurveFacts& facts) {
    Findings findings;
    for (const auto& [position, rule] : m_rules)
        rule.judge(facts, findings);
    return findings;
}

QStringList CurveRules::guardedKinds(bool onlyRuinous) {
    QStringList kinds;
    for (const auto& [position, rule] : registeredRules()) {
        if (!rule.guardedKind.isEmpty() && (rule.isRuinous || !onlyRuinous))
            kinds += rule.guardedKind;
    }
    return kinds;
}

QString adviceToGoBack(const Finding& finding) {
    return Tr::tr("Go back to a checkpoint from before step %1, with a lower learning rate.").arg(finding.stepText());
}

bool mayOverflow(const QVariantMap& settings) {
    const bool isHalf = settings.value(u"fp16"_s).toBool() || settings.value(u"compute_type"_s) == u"fp16"_s;
    return isHalf || !(settings.contains(u"fp16"_s) || settings.value(u"bf16"_s).toBool());
}

} // namespace tw
