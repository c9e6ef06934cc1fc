#pragma once

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "model/curve.h"
#include "model/finding.h"

// To add a rule on curves, write a header in this folder with a class that derives from CurveRule, and list it in
// analysis/curve_rules.cpp. docs/reference/findings.md states the rules for users.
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

/// One test on the curves of one run. The object lives as long as the run is read, so it can keep a Scanner and look
/// only at new points.
class CurveRule {
public:
    /// The kind of finding on which the guard may stop a run.
    struct GuardedKind {
        QString kind;
        bool isRuinous = false; ///< The run is beyond saving, so the window's guard acts on this kind too.
    };

    virtual ~CurveRule() = default;
    /// Adds to `findings`, which holds those of the rules that are registered before this one.
    virtual void judge(const CurveFacts& facts, Findings& findings) = 0;
    [[nodiscard]] virtual std::optional<GuardedKind> guardedKind() const { return std::nullopt; }

protected:
    /// A fault that lasts for this many steps is no accident.
    static constexpr qint64 kPersistent = 3;

    [[nodiscard]] static bool hasFinding(const Findings& findings, const FindingType& type) {
        return std::ranges::count(findings, type, &Finding::rule) > 0;
    }
    [[nodiscard]] static QString adviceToGoBack(const Finding& finding) {
        return Tr::tr("Go back to a checkpoint from before step %1, with a lower learning rate.")
            .arg(finding.stepText());
    }
};

} // namespace tw
