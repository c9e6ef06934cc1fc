#include "engine/report.h"

#include "analysis/resuming.h"
#include "analysis/state.h"
#include "analysis/verdicts.h"
#include "base/documents.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/paths.h"
#include "base/secrets.h"
#include "base/shell.h"
#include "engine/checkpoint_commands.h"
#include "model/finding.h"

#include <QCoreApplication>

namespace tw {
namespace {

/// More backticks than the text has in a row, so that it cannot end its own quotation.
QString fenceFor(const QString& text, qsizetype least) {
    QString fence(least, u'`');
    while (text.contains(fence))
        fence += u'`';
    return fence;
}

QString codeSpan(const QString& text) {
    const QString fence = fenceFor(text, 1);
    const QString pad = fence.size() > 1 ? u" "_s : QString();
    return text.isEmpty() ? text : QString(fence + pad + withoutControls(text) + pad + fence);
}

class Report {
    Q_DECLARE_TR_FUNCTIONS(Report)

public:
    explicit Report(const RunDetail& run) : m_run(run) {}

    QString write() {
        m_lines << tr("# %1: %2").arg(codeSpan(m_run.shownName()), verdictOf(m_run).word()) << QString();
        addProgress();
        for (const Finding& finding : m_run.findings)
            addFinding(finding);
        addCheckpoints();
        addSettings();
        return maskSecrets(m_lines.join(u'\n').trimmed()) + u'\n';
    }

private:
    void addHeading(const QString& title) {
        if (!m_lines.last().isEmpty())
            m_lines += QString();
        m_lines << "## "_L1 + title << QString();
    }
    void addItem(const QString& name, const QString& value) {
        if (!value.isEmpty())
            m_lines += tr("- %1: %2").arg(name, value);
    }
    void addParagraph(const QString& text) {
        if (!text.isEmpty())
            m_lines << text << QString();
    }
    void addBlock(const QStringList& lines) {
        const QString fence = fenceFor(lines.join(u'\n'), 3);
        m_lines += fence;
        for (const QString& line : lines)
            m_lines += withoutControls(line);
        m_lines << fence << QString();
    }

    void addProgress() {
        if (m_run.status.line == 0 && m_run.state() != State::Failed)
            addParagraph(m_run.status.basis == RunStatus::Record ? QString() : explain(m_run.status));
        addItem(tr("Note"), codeSpan(m_run.note.simplified()));
        addItem(tr("Trainer"), codeSpan(QString(m_run.trainer + u' ' + m_run.taskType).trimmed()));
        addItem(tr("Model"), codeSpan(m_run.model));
        if (m_run.step)
            addItem(tr("Step"), formatCount(*m_run.step) +
                                    (m_run.maxSteps ? QString(" / "_L1 + formatCount(*m_run.maxSteps)) : QString()));
        addItem(tr("Loss"), m_run.loss ? formatValue(*m_run.loss, 4) : QString());
        addItem(tr("Eval loss"), m_run.evalLoss ? formatValue(*m_run.evalLoss, 4) : QString());
        addItem(tr("Speed"), m_run.secondsPerStep ? formatSpeed(*m_run.secondsPerStep) : QString());
        addItem(tr("Last wrote at"),
                m_run.updatedMs ? QDateTime::fromMSecsSinceEpoch(*m_run.updatedMs).toString(u"yyyy-MM-dd HH:mm:ss t")
                                : QString());
        addItem(tr("Host"), codeSpan(m_run.hostName));
        addItem(tr("Job"), m_run.job ? codeSpan(m_run.job->title()) : QString());
        addItem(tr("Folder"), codeSpan(shownPath(m_run.address())));
        addItem(tr("Log"), codeSpan(shownPath(m_run.logFile)));
    }

    void addFinding(const Finding& finding) {
        addHeading(finding.rule == Finding::Death ? tr("Cause: %1").arg(headlineOf(finding)) : headlineOf(finding));
        if (finding.cause.line > 0)
            addParagraph(
                tr("Line %1 of %2:").arg(QString::number(finding.cause.line), codeSpan(shownPath(finding.file))));
        if (finding.cause.text.isEmpty())
            addParagraph(evidenceOf(finding)); // Its tag is a spelling of ours.
        else
            addBlock(finding.cause.excerpt.isEmpty() ? QStringList{finding.cause.text} : finding.cause.excerpt);
        if (const std::optional<CodePlace>& frame = finding.cause.ownFrame)
            addParagraph(tr("In your code: %1").arg(codeSpan(frame->file + u':' + QString::number(frame->line))));
        addParagraph(falloutOf(finding));
        addParagraph(adviceOf(finding));
    }

    void addCheckpoints() {
        const std::optional<Checkpoint> saved = lastGoodCheckpoint(m_run);
        const bool isCutShort = m_run.state() != State::Finished || isSpoilt(m_run, m_run.step.value_or(0));
        if (m_run.checkpoints.isEmpty() && (!isCutShort || workAtRisk(m_run).isEmpty()))
            return;
        addHeading(tr("Checkpoints"));
        addParagraph(isCutShort ? workAtRisk(m_run) : QString());
        if (saved && isCutShort) {
            const ResumeAdvice advice = resumeAdvice(m_run, *saved);
            addBlock({advice.command.isEmpty() ? saved->path : advice.command});
            addParagraph(advice.note);
        }
        for (const Checkpoint& checkpoint : m_run.checkpoints.last(qMin<qsizetype>(5, m_run.checkpoints.size())))
            addItem(codeSpan(shownPath(checkpoint.path)), checkpoint.conditionText());
    }

    void addSettings() {
        static const QStringList usual =
            u"learning_rate lr lr_scheduler_type per_device_train_batch_size micro_batch_size global_batch_size gradient_accumulation_steps max_length cutoff_len seq_length bf16 fp16 deepspeed world_size tuner_type finetuning_type lora_rank beta dataset seed"_s
                .split(u' ');
        addHeading(tr("Versions and settings"));
        if (!m_run.startedWith.command.isEmpty())
            addBlock({shellJoin(m_run.startedWith.command)});
        addItem(u"Trainwatch"_s, QCoreApplication::applicationVersion());
        const QList<TextEntry> config = m_run.texts.value(u"model_config/text_summary"_s);
        addItem(u"transformers"_s, codeSpan(parseJsonObject(view(config.value(config.size() - 1).text.toUtf8()))
                                                .valueOr({})
                                                .value(u"transformers_version"_s)
                                                .toString()));
        for (const Argument& argument : m_run.arguments) {
            const bool isVersion =
                argument.name.endsWith("_version"_L1) && argument.value.typeId() == QMetaType::QString;
            if (!argument.value.isNull() &&
                (isVersion || argument.origin == Argument::Environment || usual.contains(argument.name)))
                addItem(codeSpan(argument.name), codeSpan(maskSecrets(argument.valueText()).left(200)));
        }
    }

    const RunDetail& m_run;
    QStringList m_lines;
};

} // namespace

QString reportOf(const RunDetail& run) { return Report(run).write(); }

} // namespace tw
