#pragma once

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "model/curve.h"
#include "model/finding.h"

#include <functional>
#include <map>

// A rule on curves is one file in analysis/rules that calls registerRule(). docs/reference/findings.md states the rules
// for users.
namespace tw {

/// What the rules know of a run.
struct CurveFacts {
    const Curves& curves;
    const QMap<QString, QString>& roles;
    QString taskType;
    bool isLanguageModel = true; ///< Other models' losses may rise or vanish with all being well.
    bool mayOverflow = true;     ///< The run trains in fp16, or its settings do not say.
    bool isLive = false;

    /// Empty if no tag has that role.
    [[nodiscard]] Series line(const QString& role) const {
        return roles.contains(role) ? curves.value(roles[role]).line : Series();
    }
    /// Empty after a restart, until the new launch has logged a norm.
    [[nodiscard]] Series gradientNorm() const {
        const Series loss = line(u"loss"_s);
        const Series norm = line(u"grad_norm"_s);
        const bool isOfEarlierLaunch = !norm.isEmpty() && !loss.isEmpty() && norm.last().step > loss.last().step &&
                                       norm.last().timeMs < loss.last().timeMs;
        return isOfEarlierLaunch ? Series() : norm;
    }
    /// A policy-gradient loss hovers around zero, and says nothing of progress.
    [[nodiscard]] bool isReinforcement() const {
        return taskType == "grpo"_L1 || taskType == "ppo"_L1 || roles.contains(u"reward"_s);
    }
};

/// One test on the curves of one run.
struct CurveRule {
    int position = 0; ///< Rules run in this order.
    /// The kind of finding on which the guard may stop a run, if any.
    QLatin1StringView guardedKind = {};
    bool isRuinous = false; ///< The run is then beyond saving, so the window's guard acts on that kind too.
    /// Adds to the findings of the rules before it. Each run has a copy of its own, so it can keep a Scanner and look
    /// only at new points.
    std::function<void(const CurveFacts&, Findings&)> judge = {};
};

[[nodiscard]] std::multimap<int, CurveRule>& registeredRules();

/// Each rule's file calls this to initialise a constant, and so before main().
template <typename Judge>
bool registerRule(CurveRule rule, Judge judge) noexcept {
    rule.judge = std::move(judge);
    registeredRules().emplace(rule.position, rule);
    return true;
}

/// Finds what is wrong in the curves of one run.
class CurveRules {
public:
    [[nodiscard]] Findings judge(const CurveFacts& facts);

    /// The kinds of finding on which the guard may stop a run: all of them, or only those that mean that it is ruined.
    [[nodiscard]] static QStringList guardedKinds(bool onlyRuinous);

private:
    std::multimap<int, CurveRule> m_rules = registeredRules();
};

/// A fault that lasts for this many steps is no accident.
constexpr qint64 kPersistentSteps = 3;

[[nodiscard]] QString adviceToGoBack(const Finding& finding);

/// True under fp16, or if the precision is unknown. A gradient that is not finite is then only skipped.
[[nodiscard]] bool mayOverflow(const QVariantMap& settings);

} // namespace tw
