#include "engine/notices/notice_wording.h"

#include "analysis/resuming.h"
#include "analysis/state.h"
#include "analysis/verdicts.h"
#include "base/format.h"
#include "base/language.h"

namespace tw {
namespace {

QString stepLineOf(const RunSummary& run) {
    if (!run.step)
        return {};
    return run.maxSteps ? Tr::tr("Step %1 of %2.").arg(formatCount(*run.step), formatCount(*run.maxSteps))
                        : Tr::tr("Step %1.").arg(formatCount(*run.step));
}

/// Empty for a run that has saved nothing here, since it may save in a way that is not recognised.
QString checkpointLineOf(const RunSummary& run) {
    if (run.checkpoints.isEmpty())
        return {};
    if (const auto* detail = dynamic_cast<const RunDetail*>(&run))
        return workAtRisk(*detail);
    RunDetail known(run); // Without the curves, only the summary's own choice can be trusted.
    known.checkpoints = run.goodCheckpoint ? Checkpoints{*run.goodCheckpoint} : Checkpoints();
    return workAtRisk(known);
}

Notice noticeAbout(const QString& id, const RunSummary& run, const Verdict& verdict, const QString& event,
                   const QString& headline, QStringList lines) {
    lines.removeAll(QString());
    return {.runId = id,
            .runName = run.shownName(),
            .event = event,
            .title = Tr::tr("%1: %2").arg(run.shownName(), headline),
            .body = lines.join(u'\n'),
            .isUrgent = verdict.kind != Verdict::Finished,
            .step = run.step,
            .verdict = verdict.name()};
}

} // namespace

Notice noticeOfEnd(const QString& id, const RunSummary& run, qint64 nowMs) {
    constexpr qint64 kLateMs = 120'000;
    const Verdict verdict = verdictOf(run, nowMs);
    QStringList lines{stepLineOf(run)};
    if (run.lastSignMs > 0 && nowMs - run.lastSignMs > kLateMs) // As when nothing was watching at the time.
        lines += Tr::tr("It last wrote something %1 ago.").arg(formatDuration(double(nowMs - run.lastSignMs) / 1000));
    if (run.state() != State::Failed)
        lines += explain(run.status);
    const Finding* cause = verdict.finding ? &*verdict.finding : worstOf(run.findings);
    if (cause)
        lines << (verdict.reason.startsWith(titleOf(*cause)) ? QString() : headlineOf(*cause)) << evidenceOf(*cause)
              << ownFrameOf(*cause);
    if (verdict.kind != Verdict::Finished)
        lines += checkpointLineOf(run);
    if (cause)
        lines += adviceOf(*cause);
    return noticeAbout(id, run, verdict, stateName(run.state()), verdict.line(), lines);
}

Notice noticeOfFinding(const QString& id, const RunSummary& run, const Finding& finding, qint64 nowMs) {
    const Verdict verdict = verdictOf(run, nowMs);
    const bool isDecisive = verdict.finding && verdict.finding->kind() == finding.kind();
    return noticeAbout(id, run, verdict, finding.kind(),
                       isDecisive ? verdict.line() : QString(verdict.word() + u" · "_s + headlineOf(finding)),
                       {stepLineOf(run), evidenceOf(finding), checkpointLineOf(run), adviceOf(finding)});
}

Notice noticeOfRule(const QString& id, const RunSummary& run, const UserRule& rule, const Point& point, qint64 nowMs) {
    constexpr int kDigits = 5; // Enough to tell the value from the limit.
    const Verdict verdict = verdictOf(run, nowMs);
    Notice notice =
        noticeAbout(id, run, verdict, u"rule"_s, rule.condition(),
                    {Tr::tr("It is %1 at step %2.").arg(formatValue(point.value, kDigits), formatCount(point.step)),
                     verdict.line()});
    notice.isUrgent = false;
    notice.step = point.step;
    return notice;
}

Notice noticeOfFreeDevices(const QString& machine, const QList<Device>& free) {
    const UserRule met{.kind = UserRule::FreeDevices, .limit = double(free.size())};
    return {.event = u"gpus_free"_s,
            .title = Tr::tr("%1: %2").arg(machine, met.condition()),
            .body = Tr::tr("%1: %2").arg(nameDevices(free), free.value(0).model)};
}

} // namespace tw
