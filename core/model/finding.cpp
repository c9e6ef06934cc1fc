#include "model/finding.h"

#include "base/literals.h"

namespace tw {

QString Finding::kind() const {
    static const QStringList kinds =
        u"exception late_error skipped_rows loss_scale non_finite non_finite zero_loss spike spike divergence overfitting no_signal no_signal no_signal slowdown data_bound stalled orphans disk_space time_budget"_s
            .split(u' ');
    return rule == Death && cause.signature ? cause.signature->kind : kinds.at(rule);
}

QString Finding::key() const {
    const bool hasFixedStart = rule == Death || rule == Stalled || rule == NonFinite || rule == HiddenNonFinite ||
                               rule == ZeroLoss || rule == OpenSpike;
    return u"%1:%2:%3"_s.arg(kind()).arg(int(level)).arg(hasFixedStart ? step.value_or(0) : 0);
}

const Finding* worstOf(const Findings& findings) {
    const auto found = std::ranges::find_if(
        findings, [](const Finding& finding) { return !finding.isDismissed && finding.level != Finding::Info; });
    return found == findings.end() ? nullptr : &*found;
}

} // namespace tw
