#include "engine/notices/notice_detector.h"

#include "analysis/resuming.h"
#include "analysis/state.h"
#include "base/format.h"
#include "base/language.h"
#include "model/finding.h"

namespace tw {
namespace {

Notice noticeOf(const QString& id, const RunSummary& run, const QString& event, const QString& what,
                QStringList lines) {
    lines.removeAll(QString());
    return {id,
            run.name,
            event,
            Tr::tr("%1: %2").arg(run.name, what),
            lines.join(u'\n'),
            run.state() != State::Finished,
            run.step};
}

Notice endingOf(const QString& id, const RunSummary& run) {
    QStringList lines;
    if (run.step)
        lines += run.maxSteps ? Tr::tr("Step %1 of %2.").arg(formatCount(*run.step), formatCount(*run.maxSteps))
                              : Tr::tr("Step %1.").arg(formatCount(*run.step));
    if (run.state() != State::Failed)
        lines += explain(run.status);
    if (const Finding* worst = worstOf(run.findings))
        lines << headlineOf(*worst) << evidenceOf(*worst) << adviceOf(*worst);
    if (run.state() == State::Finished && run.reward)
        lines += Tr::tr("Reward %1.").arg(formatValue(*run.reward));
    else if (run.state() == State::Finished && (run.evalLoss || run.loss))
        lines += run.evalLoss ? Tr::tr("Eval loss %1.").arg(formatValue(*run.evalLoss))
                              : Tr::tr("Loss %1.").arg(formatValue(run.loss.value_or(0)));
    else if (const auto* detail = dynamic_cast<const RunDetail*>(&run); !run.checkpoints.isEmpty())
        lines += workAtRisk(detail ? *detail : RunDetail(run));
    return noticeOf(id, run, stateName(run.state()), stateText(run.state()), lines);
}

} // namespace

QList<Notice> NoticeDetector::observe(const QString& id, const RunSummary& run) {
    if (!run.isLoaded() || run.outage)
        return {};
    const bool wasLive = std::exchange(m_wasLive, isLive(run.state()));
    // A job also leaves the queue's list when it is renamed, as an array's waiting rest is at each start.
    const bool hasLeftQueue = std::exchange(m_wasQueued, run.state() == State::Queued) && isOver(run.state()) &&
                              (!run.job || run.job->isOver());
    if (!m_wasLive) {
        m_told.clear();
        const bool isUsersOwnDoing = run.state() == State::Stopped &&
                                     (run.status.basis != RunStatus::StoppedHere || run.status.evidence.isEmpty());
        return (wasLive || hasLeftQueue) && (m_tellsWhatItFinds || !isUsersOwnDoing) ? QList<Notice>{endingOf(id, run)}
                                                                                     : QList<Notice>();
    }
    QList<Notice> notices;
    for (const Finding& finding : run.findings) {
        const bool isStall = finding.rule == Finding::Stalled;
        const QString key = isStall ? finding.key() : finding.kind();
        if ((finding.level != Finding::Error && !isStall) || m_told.contains(key))
            continue;
        m_told += key;
        if (!finding.isDismissed && (wasLive || m_tellsWhatItFinds))
            notices += noticeOf(id, run, finding.kind(), titleOf(finding), {evidenceOf(finding), adviceOf(finding)});
    }
    return notices;
}

bool isNews(qint64 lookedMs, const RunSummary& run) {
    if (run.state() != State::Stalled)
        return lookedMs > 0 && isOver(run.state()) && run.lastSignMs > lookedMs;
    const auto stall = std::ranges::find(run.findings, Finding::Stalled, &Finding::rule);
    return lookedMs > 0 && stall != run.findings.end() &&
           1000 * (stall->figures.value(0) + stall->figures.value(1)) > double(lookedMs);
}

QString newsSince(qint64 lookedMs, const QList<SummaryPtr>& runs) {
    const std::initializer_list<std::pair<State, QString>> wordings{
        {State::Failed, Tr::tr("%1 failed")},
        {State::Stalled, Tr::tr("%1 stalled")},
        {State::Ended, Tr::tr("%1 ended with no known cause")},
        {State::Stopped, Tr::tr("%1 stopped")},
        {State::Finished, Tr::tr("%1 finished")}};
    QStringList parts;
    for (const auto& wording : wordings) {
        if (const auto count = std::ranges::count_if(
                runs, [&](const SummaryPtr& run) { return run->state() == wording.first && isNews(lookedMs, *run); }))
            parts += wording.second.arg(count);
    }
    return parts.isEmpty() ? QString()
                           : Tr::tr("Since %1: %2.")
                                 .arg(formatClock(QDateTime::fromMSecsSinceEpoch(lookedMs)), parts.join(Tr::tr(", ")));
}

} // namespace tw
