#include "engine/guard.h"

#include "analysis/curve_rules.h"

namespace tw {

QStringList Guard::knownKinds() { return CurveRules::guardedKinds(false) << Finding::Stalled.kind; }

std::optional<QString> Guard::check(const RunSummary& run, qint64 nowMs) {
    if (!run.task || !run.isLoaded() || run.outage)
        return std::nullopt;
    return hasSaved(run, nowMs) ? QString() : checkFindings(run, nowMs);
}

std::optional<QString> Guard::checkFindings(const RunSummary& run, qint64 nowMs) {
    if (rules.findingKinds.isEmpty() || m_armedMs == 0) {
        m_armedMs = rules.findingKinds.isEmpty() ? 0 : nowMs;
        m_armedStep.reset();
    }
    // A resume rewinds the curve, and the points from there on are new. A file that is read again only seems to.
    if (!m_armedStep || !run.lossStep || run.lossStep < m_armedStep)
        m_armedStep = run.lossStep;
    for (const Finding& finding : run.findings) {
        const bool isProven =
            finding.rule == Finding::Stalled
                ? double(nowMs - m_armedMs) / 1000 >= finding.figures.value(1)
                : m_armedStep && finding.provenFrom > m_armedStep && finding.provenFrom <= run.lossStep;
        if (isProven && rules.findingKinds.contains(finding.kind()))
            return finding.kind();
    }
    return std::nullopt;
}

bool Guard::hasSaved(const RunSummary& run, qint64 nowMs) {
    constexpr qint64 kOtherRanksMs = 5000; // They write their own files, perhaps a moment after rank 0's last.
    if (!rules.afterCheckpoint || run.runDir.isEmpty()) {
        m_known.reset();
        m_savedMs = 0;
        return false;
    }
    if (!m_known || run.step < m_awaitedFrom) // A resume goes back.
        m_awaitedFrom = run.step.value_or(0);
    if (!m_known)
        m_known = run.checkpoints;
    const auto saved = std::ranges::find_if(run.checkpoints, [&](const Checkpoint& checkpoint) {
        const auto known = std::ranges::find(*m_known, checkpoint.path, &Checkpoint::path);
        return checkpoint.isUsable() && checkpoint.modifiedMs >= run.task->startedMs &&
               (known == m_known->end() || known->condition == Checkpoint::Writing ||
                (known->modifiedMs != checkpoint.modifiedMs && checkpoint.step > m_awaitedFrom));
    });
    if (saved == run.checkpoints.end())
        return false;
    m_savedMs = m_savedMs > 0 ? m_savedMs : nowMs;
    return run.step > saved->step || nowMs - m_savedMs >= kOtherRanksMs;
}

} // namespace tw
