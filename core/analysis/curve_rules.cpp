#include "analysis/curve_rules.h"

#include "analysis/rules/data_bound.h"
#include "analysis/rules/no_signal.h"
#include "analysis/rules/non_finite.h"
#include "analysis/rules/overfitting.h"
#include "analysis/rules/slowdown.h"
#include "analysis/rules/spikes.h"
#include "analysis/rules/zero_loss.h"

namespace tw {

CurveRules::CurveRules() {
    m_rules.push_back(std::make_unique<NonFiniteRule>());
    m_rules.push_back(std::make_unique<ZeroLossRule>());
    m_rules.push_back(std::make_unique<SpikeRule>());
    m_rules.push_back(std::make_unique<OverfittingRule>());
    m_rules.push_back(std::make_unique<NoSignalRule>());
    m_rules.push_back(std::make_unique<SlowdownRule>());
    m_rules.push_back(std::make_unique<DataBoundRule>());
}

Findings CurveRules::judge(const CurveFacts& facts) {
    Findings findings;
    for (const auto& rule : m_rules)
        rule->judge(facts, findings);
    return findings;
}

QStringList CurveRules::guardedKinds(bool onlyRuinous) {
    QStringList kinds;
    const CurveRules all;
    for (const auto& rule : all.m_rules) {
        if (const auto guarded = rule->guardedKind(); guarded && (guarded->isRuinous || !onlyRuinous))
            kinds += guarded->kind;
    }
    return kinds;
}

bool mayOverflow(const QVariantMap& settings) {
    const bool isHalf = settings.value(u"fp16"_s).toBool() || settings.value(u"compute_type"_s) == u"fp16"_s;
    return isHalf || !(settings.contains(u"fp16"_s) || settings.value(u"bf16"_s).toBool());
}

} // namespace tw
