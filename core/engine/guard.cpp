#include "engine/guard.h"

#include "analysis/curve_rules.h"
#include "base/language.h"

namespace tw {

QString GuardRules::obstacleFor(const Task& task) const {
    if (isArmed() && task.isFolderGuessed)
        return Tr::tr("The job cannot be stopped automatically while it is only a guess that it writes %1.")
            .arg(task.runDir);
    if ((isArmed() && !task.rivals.isEmpty()) || (afterCheckpoint && task.sharesRunDir))
        return Tr::tr("The job cannot be stopped automatically while another job writes %1 too. "
                      "Give each job a folder of its own.")
            .arg(task.runDir);
    if (!findingKinds.isEmpty() && task.sharesLog)
        return Tr::tr("The job cannot be stopped automatically while another job prints to %1 too. "
                      "Give each job a log of its own.")
            .arg(task.output.path);
    return {};
}

QStringList Guard::knownKinds() { return CurveRules::guardedKinds(false) << Finding::Stalled.kind; }

std::optional<QString> Guard::check(const RunSummary& run, qint64 nowMs) {
    if (!run.task || !run.isLoaded() || run.outage)
        return std::nullopt;
    // Nothing counts that was seen of another run, or while the run was in doubt.
    const bool isInDoubt = !rules.obstacleFor(*run.task).isEmpty();
    if (isInDoubt || m_folder != run.runDir) {
        m_folder = run.runDir;
        m_armedMs = 0;
        m_known.reset();
        m_savedMs = 0;
    }
    if (isInDoubt)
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
        // A long wait with a time-out of its own looks like a hang, so blocked processes alone are no reason to stop.
        const bool isProven =
            finding.rule == Finding::Stalled
                ? finding.figures.value(4) == 0 && double(nowMs - m_armedMs) / 1000 >= finding.figures.value(1)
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
    return (!saved->epoch && run.step > saved->step) || nowMs - m_savedMs >= kOtherRanksMs;
}

} // namespace tw
