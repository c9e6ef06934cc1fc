#include "model/finding.h"

#include "base/format.h"
#include "base/language.h"
#include "base/literals.h"
#include "base/numbers.h"
#include "model/failure_wording.h"

#include <QDateTime>
#include <QRegularExpression>

namespace tw {
namespace {

Wording skippedRowsWording(const Finding& finding) {
    return {Tr::tr("Bad rows were skipped"),
            Tr::tr("Rows of the data that raised an error: %1.").arg(formatCount(finding.count)),
            Tr::tr("If they are many, read the tracebacks in the log and fix the data.")};
}
Wording scaleFloorWording(const Finding& finding) {
    return {Tr::tr("The fp16 loss scale collapsed"),
            Tr::tr("Overflows with the loss scale already at 1: %1.").arg(formatCount(finding.count)),
            Tr::tr("Use bf16, or else lower the learning rate.")};
}
/// Figures, in seconds: the Unix time of the last progress, the silence that is allowed, and the usual gap or 0.
/// The fourth is 1 if the processes show a hang, and the fifth if that is all the evidence: the allowed silence is not
/// over yet.
Wording stalledWording(const Finding& finding) {
    const QString idle = formatDuration(double(QDateTime::currentSecsSinceEpoch()) - finding.figures.value(0));
    const double usual = finding.figures.value(2);
    QStringList evidence{
        usual > 0 ? Tr::tr("Nothing new for %1; usually it takes %2.").arg(idle, formatDuration(qMax(1.0, usual)))
                  : Tr::tr("Nothing new for %1.").arg(idle)};
    if (finding.figures.value(3) > 0)
        evidence += finding.cause.rank ? Tr::tr("Rank %1 is blocked, and does no work at all.").arg(*finding.cause.rank)
                                       : Tr::tr("Its processes are blocked, and do no work at all.");
    return {Tr::tr("No progress"), evidence.join(u' '),
            Tr::tr("Look at its stacks (trainwatch-cli stacks) before you stop it. It may never time out by itself.")};
}
Wording orphansWording(const Finding& finding) {
    return {Tr::tr("Orphaned processes"),
            Tr::tr("Their launcher is gone. Processes left: %1.").arg(formatCount(finding.count)),
            Tr::tr("They may still hold GPUs. Stop the task unless it is still making steps.")};
}
/// Figures: the free bytes, and those of a checkpoint.
Wording diskSpaceWording(const Finding& finding) {
    return {Tr::tr("Too little disk for the next checkpoint"),
            Tr::tr("%1 is free, and a checkpoint takes %2.")
                .arg(formatBytes(wholeOf(finding.figures.value(0))), formatBytes(wholeOf(finding.figures.value(1)))),
            Tr::tr("Free some space before the next save.")};
}
/// Figures: the seconds needed and left, and the step of the last save before the limit: 0 for none, -1 if unknown.
Wording timeBudgetWording(const Finding& finding) {
    const double lastSave = finding.figures.value(2);
    const QString times = lastSave > 0
                              ? Tr::tr("It needs %1, and the limit comes in %2. The last save before then is step %3.")
                          : lastSave == 0 ? Tr::tr("It needs %1, and the limit comes in %2, before its next save.")
                                          : Tr::tr("It needs %1, and the limit comes in %2.");
    const QString filled =
        times.arg(formatDuration(finding.figures.value(0)), formatDuration(finding.figures.value(1)));
    return {Tr::tr("The time limit comes before the end"),
            lastSave > 0 ? filled.arg(formatCount(wholeOf(lastSave))) : filled,
            Tr::tr("Ask for a longer limit, or submit a job that resumes from the last checkpoint.")};
}

} // namespace

const FindingType Finding::Death{"exception"_L1, deathWording, FindingType::FixedStart};
const FindingType Finding::LateError{"late_error"_L1, lateErrorWording};
const FindingType Finding::SkippedRows{"skipped_rows"_L1, skippedRowsWording};
const FindingType Finding::ScaleFloor{"loss_scale"_L1, scaleFloorWording};
const FindingType Finding::Stalled{"stalled"_L1, stalledWording, FindingType::FixedStart};
const FindingType Finding::Orphans{"orphans"_L1, orphansWording};
const FindingType Finding::DiskSpace{"disk_space"_L1, diskSpaceWording};
const FindingType Finding::TimeBudget{"time_budget"_L1, timeBudgetWording};

QString Finding::kind() const { return rule == Death && cause.signature ? cause.signature->kind : QString(rule.kind); }

const Signature* Finding::signature() const {
    return cause.signature || rule != Death ? cause.signature : signatureNamed(u"unexplained"_s);
}

QString Finding::key() const {
    return u"%1:%2:%3"_s.arg(kind()).arg(int(level)).arg(rule.start == FindingType::FixedStart ? step.value_or(0) : 0);
}

QString Finding::stepText() const { return formatCount(step.value_or(0)); }

QString Finding::figureText(int index) const { return formatValue(figures.value(index)); }

const Finding* worstOf(const Findings& findings) {
    const auto found = std::ranges::find_if(
        findings, [](const Finding& finding) { return !finding.isDismissed && finding.level != Finding::Info; });
    return found == findings.end() ? nullptr : &*found;
}

QString headlineOf(const Finding& finding) {
    QStringList parts{titleOf(finding)};
    if (finding.cause.rank)
        parts += Tr::tr("rank %1").arg(*finding.cause.rank);
    if (finding.rule == Finding::Death && finding.cause.isEvaluating)
        parts += Tr::tr("during evaluation");
    if (finding.step)
        parts += Tr::tr("step %1").arg(formatCount(*finding.step));
    return parts.join(u" · "_s);
}

QString ownFrameOf(const Finding& finding) {
    const std::optional<CodePlace>& frame = finding.cause.ownFrame;
    if (!frame)
        return {};
    const QString place = frame->file + u':' + QString::number(frame->line);
    return frame->function.isEmpty() || frame->function.startsWith(u'<')
               ? Tr::tr("In your code: %1").arg(place)
               : Tr::tr("In your code: %1, in %2").arg(place, frame->function);
}

QString falloutOf(const Finding& finding) {
    const Cause& cause = finding.cause;
    static const QRegularExpression timeout(uR"(Timeout\(ms\)=(\d+))"_s);
    QStringList sentences;
    std::set<int> others;
    std::ranges::set_difference(cause.fallout, cause.ranks, std::inserter(others, others.end()));
    if (cause.ranks.size() > 1)
        sentences += Tr::tr("Ranks %1 reported the same.").arg(formatRanges(cause.ranks));
    if (!others.empty())
        sentences += Tr::tr("Other errors, from rank %1, are taken to be its fallout.").arg(formatRanges(others));
    const auto waited = timeout.match(cause.text);
    if (!waited.hasMatch())
        return sentences.join(u' ');
    sentences +=
        Tr::tr("The hang began %1 before this line.").arg(formatDuration(waited.captured(1).toDouble() / 1000));
    std::set<int> silent;
    for (int rank = 0; cause.ranks.size() > 1 && rank < *cause.ranks.rbegin() && silent.size() <= cause.ranks.size();
         ++rank) {
        if (!cause.ranks.contains(rank))
            silent.insert(rank);
    }
    if (!silent.empty() && silent.size() <= cause.ranks.size()) // Else the log has only some nodes.
        sentences += Tr::tr("Suspect rank %1, which did not report it.").arg(formatRanges(silent));
    return sentences.join(u' ');
}

} // namespace tw
