#include "analysis/curve_rules.h"
#include "analysis/efficiency.h"

namespace tw {
namespace {

/// Figure: the share of a step that is spent waiting.
Wording dataBoundWording(const Finding& finding) {
    return {Tr::tr("Waiting for data"),
            Tr::tr("%1% of each step is spent waiting for the next batch.").arg(qRound(100 * finding.figures.value(0))),
            Tr::tr("Use more loader workers, prepare the data in advance, or move it to a faster disk.")};
}

/// Much of each step is spent waiting for the data loader.
void judgeDataBound(const CurveFacts& facts, Findings& findings) {
    const Series waiting = facts.line(u"data_time"_s);
    const double share = dataWaitShare(waiting, facts.line(u"model_time"_s)).value_or(0);
    if (share > 0.3 && waiting.size() >= 10)
        findings += Finding{.rule = {"data_bound"_L1, dataBoundWording}, .level = Finding::Warning, .figures = {share}};
}

const bool registeredDataBoundRule = registerRule({.position = 70}, judgeDataBound);

} // namespace
} // namespace tw
