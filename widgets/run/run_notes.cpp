#include "run/run_notes.h"

#include "base/encoding.h"
#include "base/paths.h"
#include "model/host_path.h"
#include "run/page_metrics.h"
#include "shell/actions.h"
#include "theme/box_layout.h"

#include <QApplication>
#include <QKeyEvent>
#include <QTimer>

namespace tw {
namespace {

QString shownPathOf(const RunDetail& run) {
    QString path = run.loggingDir.isEmpty() && !run.task ? run.logFile : run.loggingDir;
    if (path.isEmpty()) // The run may be one file, or lie in a database.
        path = run.runDir;
    return path.isEmpty() ? path : run.hostName.isEmpty() ? shownPath(path) : HostPath{run.hostName, path}.text();
}

QString commandLineOf(const RunDetail& run) {
    return !run.startedWith.command.isEmpty() ? run.startedWith.shellLine() : run.job ? run.job->command : QString();
}

/// Where a live job runs, if that is more than a host.
QString placeFactsOf(const RunDetail& run) {
    if (!run.task)
        return {};
    QStringList facts = run.job ? run.job->facts() : QStringList();
    if (run.task->isContained)
        facts += RunNotes::tr("in a container");
    return facts.join(u" · "_s);
}

void setElidedText(QToolButton* button, const QString& text, Qt::TextElideMode mode, int width) {
    button->setText(button->fontMetrics().elidedText(withoutControls(text), mode, width).replace(u'&', u"&&"_s));
}

} // namespace

RunNotes::RunNotes(const Actions& actions) {
    for (IconButton* button : {m_note, m_path, m_copy}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize({14, 14});
    }
    m_facts->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_pathField->setAcceptDrops(false);
    m_pathField->hide();
    m_resume->setVisible(actions.pause->isChecked());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(fontMetrics().height() + 10);
    installLayout(this, {kVerdictIndent - 6, 0, 0, 0},
                  makeRow(8, {m_note, m_path, {m_pathField, 100}, m_copy, {m_facts, 1}, m_reading, m_resume}));

    connect(m_note, &QToolButton::clicked, actions.editNote, &QAction::trigger);
    connect(m_copy, &QToolButton::clicked, this, &RunNotes::copyCommand);
    connect(m_resume, &QToolButton::clicked, actions.pause, &QAction::trigger);
    connect(actions.pause, &QAction::toggled, m_resume, &QWidget::setVisible);
    connect(m_path, &QToolButton::clicked, this, [this] { setEditing(true); });
    connect(m_pathField, &QLineEdit::returnPressed, this, [this] {
        const QString typed = m_pathField->text().trimmed();
        setEditing(false);
        if (!typed.isEmpty())
            emit openRequested(typed);
    });
    // The user may switch to another window to copy a path, which leaves the field this window's focus widget.
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* from, const QWidget* to) {
        if (from == m_pathField && to && to->window() == window())
            setEditing(false);
    });
    retranslate();
}

void RunNotes::setRun(const SummaryPtr& summary, const DetailPtr& run) {
    if (m_run && run && m_run->runDir != run->runDir)
        setEditing(false);
    m_summary = summary;
    m_run = run;
    m_pathText = run ? shownPathOf(*run) : QString();
    retranslate();
}

void RunNotes::setEditing(bool isEditing) {
    if (m_pathField->isHidden() != isEditing)
        return;
    m_path->setVisible(!isEditing);
    if (isEditing) {
        m_pathField->setText(m_pathText);
        m_pathField->show();
        m_pathField->setFocus();
        m_pathField->selectAll();
        return;
    }
    if (m_pathField->hasFocus())
        m_path->setFocus();
    m_pathField->hide();
}

void RunNotes::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_pathField->isVisible())
        setEditing(false);
    else
        event->ignore();
}

void RunNotes::copyCommand() {
    if (!m_run || commandLineOf(*m_run).isEmpty())
        return;
    copyToClipboard(commandLineOf(*m_run));
    m_hasJustCopied = true;
    retranslate();
    QTimer::singleShot(std::chrono::seconds(1), this, [this] {
        m_hasJustCopied = false;
        retranslate();
    });
}

void RunNotes::retranslate() {
    m_pathField->setPlaceholderText(tr("Type a folder and press Enter"));
    m_pathField->setAccessibleName(tr("Logging folder"));
    m_resume->setText(tr("Updates are paused. Resume"));
    m_copy->setText(m_hasJustCopied ? tr("Copied") : tr("Copy command"));
    if (!m_run)
        return;
    QStringList remarks{m_summary->note};
    for (const QString& tag : m_summary->tags)
        remarks += u'#' + tag;
    const QString note = remarks.join(u' ').trimmed();
    setElidedText(m_note, note.isEmpty() ? tr("Add a note") : note, Qt::ElideRight, width() * 3 / 10);
    m_note->setAccessibleName(note.isEmpty() ? tr("Add a note") : tr("Edit the note: %1").arg(note));
    m_note->setToolTip(plainToolTip(note));

    setElidedText(m_path, m_pathText.isEmpty() ? tr("No folder is known") : m_pathText, Qt::ElideMiddle,
                  width() * 3 / 10);
    m_path->setAccessibleName(tr("Logging folder: %1").arg(m_pathText));
    m_path->setToolTip(
        plainToolTip(QString(m_pathText + u'\n' + tr("Click to copy it, or to type another.")).trimmed()));

    m_facts->setText(placeFactsOf(*m_run));
    const QString command = commandLineOf(*m_run);
    m_copy->setVisible(!command.isEmpty());
    m_copy->setToolTip(plainToolTip(command));
    setTextOrHide(m_reading, m_summary->isLoaded() || m_summary->outage
                                 ? QString()
                                 : tr("Reading… %1%").arg(int(100 * m_summary->loadedShare)));
}

} // namespace tw
