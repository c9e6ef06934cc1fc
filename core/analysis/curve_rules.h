#pragma once

#include "analysis/rules/curve_rule.h"

namespace tw {

/// Finds what is wrong in the curves of one run, by all the rules in analysis/rules.
class CurveRules {
public:
    CurveRules();

    [[nodiscard]] Findings judge(const CurveFacts& facts);
    /// The kinds of finding on which the guard may stop a run: all of them, or only those that mean that it is ruined.
    [[nodiscard]] static QStringList guardedKinds(bool onlyRuinous);

private:
    std::vector<std::unique_ptr<CurveRule>> m_rules;
};

/// True under fp16, or if the precision is unknown. A gradient that is not finite is then only skipped.
[[nodiscard]] bool mayOverflow(const QVariantMap& settings);

} // namespace tw
