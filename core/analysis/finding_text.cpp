#include "analysis/finding_text.h"

#include "base/format.h"
#include "base/literals.h"
#include "base/numbers.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QRegularExpression>

namespace tw {
namespace {

struct Wording {
    QString title;
    QString evidence;
    QString advice;
};

class FindingText {
    Q_DECLARE_TR_FUNCTIONS(FindingText)

public:
    static Wording of(const Finding& finding) {
        const auto figure = [&](int index) { return finding.figures.value(index); };
        const auto value = [&](int index) { return formatValue(figure(index)); };
        const QString step = formatCount(finding.step.value_or(0));
        const QString count = formatCount(finding.count);
        const QString goBack = tr("Go back to a checkpoint from before step %1, with a lower learning rate.").arg(step);
        switch (finding.rule) {
        case Finding::Death:
            return ofDeath(finding.cause);
        case Finding::LateError:
            return {tr("An error came after training had ended"), finding.cause.text,
                    tr("Check the last checkpoint. There is no need to train again.")};
        case Finding::SkippedRows:
            return {tr("Bad rows were skipped"), tr("Rows of the data that raised an error: %1.").arg(count),
                    tr("If they are many, read the tracebacks in the log and fix the data.")};
        case Finding::ScaleFloor:
            return {tr("The fp16 loss scale collapsed"),
                    tr("Overflows with the loss scale already at 1: %1.").arg(count),
                    tr("Use bf16, or else lower the learning rate.")};
        case Finding::NonFinite:
            return {tr("NaN or infinity"),
                    tr("%1 was first not finite at step %2. Points like it: %3.").arg(finding.tag, step, count),
                    finding.provenFrom ? goBack : tr("If it recurs, look at the data near that step.")};
        case Finding::HiddenNonFinite:
            return {tr("NaN hidden behind a loss of 0"),
                    tr("From step %1 the gradient norm is not finite, and the Trainer logs the loss as 0.").arg(step),
                    goBack};
        case Finding::ZeroLoss:
            return {
                tr("The loss is zero"), tr("It has been exactly 0 since step %1.").arg(step),
                finding.level == Finding::Error
                    ? tr("Check that the labels are not all masked or cut off, and that the weights are not frozen.")
                    : tr("The data seems to be learnt by heart. More steps are unlikely to help.")};
        case Finding::HealedSpike:
            return {
                tr("The loss spiked and healed"),
                tr("It reached %1 at step %2, from about %3. Spikes in all: %4.").arg(value(0), step, value(1), count),
                tr("Nothing needs doing, unless they become frequent.")};
        case Finding::OpenSpike:
            return {
                tr("The loss spiked and has not healed"),
                tr("From step %1 it rose from about %2 to %3, and is now %4.").arg(step, value(1), value(0), value(2)),
                tr("If it stays up, go back to a checkpoint from before step %1.").arg(step)};
        case Finding::Divergence:
            return {tr("The loss has diverged"),
                    tr("It was about %1 before step %2, and is now about %3.").arg(value(1), step, value(0)), goBack};
        case Finding::Overfitting:
            return {tr("Overfitting"),
                    tr("The evaluation loss has risen to %1 while the training loss fell. It was %2 at step %3.")
                            .arg(value(0), value(1), step) +
                        (finding.tag.isEmpty() ? QString() : QString(" ("_L1 + finding.tag + u')')),
                    tr("Keep the best checkpoint, and consider stopping.")};
        case Finding::EqualRewards:
            return {tr("No learning signal"),
                    tr("In the last %1 points, all completions of each prompt got the same reward.").arg(count),
                    tr("Read some completions. Fix the reward, the length limit or the task's difficulty.")};
        case Finding::FlatLoss:
            return {tr("No learning signal"), tr("In the last %1 points, the loss has not left 0.693.").arg(count),
                    tr("Check that chosen and rejected answers differ, and that the weights are not frozen.")};
        case Finding::NoGradient:
            return {tr("No learning signal"), tr("In the last %1 points, the gradient norm is 0.").arg(count),
                    tr("Check the labels or the rewards, and that the weights are not frozen.")};
        case Finding::Slowdown:
            return {tr("Training has slowed down"),
                    tr("It now makes %1, against %2 before.").arg(formatSpeed(figure(0)), formatSpeed(figure(1))),
                    tr("Look for another job on the GPUs, a hot GPU, or a slow file system.")};
        case Finding::DataBound:
            return {tr("Waiting for data"),
                    tr("%1% of each step is spent waiting for the next batch.").arg(qRound(100 * figure(0))),
                    tr("Use more loader workers, prepare the data in advance, or move it to a faster disk.")};
        case Finding::Stalled: {
            const QString idle = formatDuration(double(QDateTime::currentSecsSinceEpoch()) - figure(0));
            return {tr("No progress"),
                    figure(2) > 0
                        ? tr("Nothing new for %1; usually it takes %2.").arg(idle, formatDuration(qMax(1.0, figure(2))))
                        : tr("Nothing new for %1.").arg(idle),
                    tr("Take a py-spy dump of each rank, then stop it. Its own time-out may be months away.")};
        }
        case Finding::Orphans:
            return {tr("Orphaned processes"), tr("Their launcher is gone. Processes left: %1.").arg(count),
                    tr("They may still hold GPUs. Stop the task unless it is still making steps.")};
        case Finding::TimeBudget: {
            const QString times =
                figure(2) > 0    ? tr("It needs %1, and the limit comes in %2. The last save before then is step %3.")
                : figure(2) == 0 ? tr("It needs %1, and the limit comes in %2, before its next save.")
                                 : tr("It needs %1, and the limit comes in %2.");
            const QString filled = times.arg(formatDuration(figure(0)), formatDuration(figure(1)));
            return {tr("The time limit comes before the end"),
                    figure(2) > 0 ? filled.arg(formatCount(wholeOf(figure(2)))) : filled,
                    tr("Ask for a longer limit, or submit a job that resumes from the last checkpoint.")};
        }
        case Finding::DiskSpace:
            break;
        }
        return {tr("Too little disk for the next checkpoint"),
                tr("%1 is free, and a checkpoint takes %2.")
                    .arg(formatBytes(wholeOf(figure(0))), formatBytes(wholeOf(figure(1)))),
                tr("Free some space before the next save.")};
    }

    static QString headline(const Finding& finding) {
        QStringList parts{titleOf(finding)};
        if (finding.cause.rank)
            parts += tr("rank %1").arg(*finding.cause.rank);
        if (finding.rule == Finding::Death && finding.cause.isEvaluating)
            parts += tr("during evaluation");
        if (finding.step)
            parts += tr("step %1").arg(formatCount(*finding.step));
        return parts.join(u" · "_s);
    }

    static QString fallout(const Cause& cause) {
        static const QRegularExpression timeout(uR"(Timeout\(ms\)=(\d+))"_s);
        QStringList sentences;
        std::set<int> others;
        std::ranges::set_difference(cause.fallout, cause.ranks, std::inserter(others, others.end()));
        if (cause.ranks.size() > 1)
            sentences += tr("Ranks %1 reported the same.").arg(formatRanges(cause.ranks));
        if (!others.empty())
            sentences += tr("Other errors, from rank %1, are taken to be its fallout.").arg(formatRanges(others));
        const auto waited = timeout.match(cause.text);
        if (!waited.hasMatch())
            return sentences.join(u' ');
        sentences +=
            tr("The hang began %1 before this line.").arg(formatDuration(waited.captured(1).toDouble() / 1000));
        std::set<int> silent;
        for (int rank = 0;
             cause.ranks.size() > 1 && rank < *cause.ranks.rbegin() && silent.size() <= cause.ranks.size(); ++rank) {
            if (!cause.ranks.contains(rank))
                silent.insert(rank);
        }
        if (!silent.empty() && silent.size() <= cause.ranks.size()) // Else the log has only some nodes.
            sentences += tr("Suspect rank %1, which did not report it.").arg(formatRanges(silent));
        return sentences.join(u' ');
    }

private:
    static Wording ofDeath(const Cause& cause) {
        const Signature& signature = cause.signature ? *cause.signature : signatures().back();
        const auto translated = [](const QString& text) {
            return QCoreApplication::translate("Failures", text.toUtf8().constData());
        };
        const bool isEvalMemory = cause.isEvaluating && signature.kind == "cuda_oom"_L1;
        return {translated(signature.title), cause.text,
                isEvalMemory ? tr("It happened while evaluating: cut the evaluation's batch size.")
                             : translated(signature.advice)};
    }
};

} // namespace

QString titleOf(const Finding& finding) { return FindingText::of(finding).title; }

QString headlineOf(const Finding& finding) { return FindingText::headline(finding); }

QString evidenceOf(const Finding& finding) { return FindingText::of(finding).evidence; }

QString adviceOf(const Finding& finding) { return FindingText::of(finding).advice; }

QString falloutOf(const Finding& finding) { return FindingText::fallout(finding.cause); }

} // namespace tw
