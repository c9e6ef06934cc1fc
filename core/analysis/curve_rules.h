#pragma once

#include "analysis/line_scans.h"
#include "model/curve.h"
#include "model/finding.h"

#include <map>

namespace tw {

struct CurveFacts {
    const Curves& curves;
    const QMap<QString, QString>& roles;
    QString taskType;
    bool isLanguageModel = true; ///< Other models' losses may rise or vanish with all being well.
    bool mayOverflow = true;     ///< It trains in fp16, or its settings do not say.
    bool isLive = false;
};

/// Finds what is wrong in the curves of one run. It reads only tags with roles, and old points only once.
/// docs/health.md states each rule.
class CurveRules {
public:
    [[nodiscard]] Findings judge(const CurveFacts& facts);

private:
    void addFaults(Findings& findings, const CurveFacts& facts);
    void addSpikes(Findings& findings, const CurveFacts& facts);

    Scanner<FaultScan> m_badLosses;
    Scanner<FaultScan> m_badGradients;
    std::map<QString, Scanner<FaultScan>> m_badEvaluations; ///< By role.
    Scanner<FaultScan> m_zeros{FaultScan{.seeksZeros = true}};
    Scanner<SpikeScan> m_spikes;
};

/// True under fp16, or if the precision is unknown. A gradient that is not finite is then only skipped.
[[nodiscard]] bool mayOverflow(const QVariantMap& settings);

} // namespace tw
