#include "log/log_panel.h"

#include "runs/log_source.h"
#include "text/format.h"
#include "text/paths.h"
#include "theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDesktopServices>
#include <QUrl>

namespace tw {

LogPanel::LogPanel(QWidget* parent) : Translated(parent), m_follow(new QCheckBox) {
    m_title->setFont(uiFont(TextSize::Normal, true));
    m_path->setFont(fixedFont());
    m_note->setObjectName(u"logNote"_s);
    m_follow->setChecked(true);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(12);
    heading->addWidget(m_title);
    heading->addWidget(m_path);
    heading->addWidget(m_note);
    heading->addStretch(1);
    heading->addWidget(m_open);
    heading->addWidget(m_follow);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 8, 24, 12);
    layout->setSpacing(6);
    layout->addLayout(heading);
    layout->addWidget(m_view, 1);
    connect(m_follow, &QCheckBox::toggled, m_view, &LogView::setFollowing);
    connect(m_view, &LogView::followingChanged, m_follow, &QCheckBox::setChecked);
    connect(m_open, &QToolButton::clicked, this, &LogPanel::openFile);
    retranslate();
}

void LogPanel::setRun(const SnapshotPtr& run) {
    m_run = run;
    m_view->setLog(run->log);
    retranslate();
}

void LogPanel::openFile() const {
    if (m_run && !m_run->log.file.isEmpty())
        QDesktopServices::openUrl(QUrl::fromLocalFile(m_run->log.file));
}

QString LogPanel::whyNoConsole() const {
    switch (m_run->task ? m_run->task->output.kind : Output::File) {
    case Output::Terminal:
        return tr("This job prints only to its terminal.");
    case Output::Pipe:
        return tr("This job prints to another program, not to a file.");
    case Output::Discarded:
        return tr("This job's output is discarded.");
    case Output::Unknown:
        return tr("Where this job's output goes cannot be seen.");
    case Output::File:
        break;
    }
    return tr("No console log is known for this run.");
}

void LogPanel::retranslate() {
    m_title->setText(tr("Log"));
    m_open->setText(tr("Open file"));
    m_follow->setText(tr("Follow"));
    m_view->setAccessibleName(tr("Log"));
    if (!m_run)
        return;
    const LogSnapshot& log = m_run->log;
    m_path->setText(isWithin(log.file, m_run->runDir) ? log.file.mid(m_run->runDir.size() + 1) : log.file);
    m_open->setEnabled(!log.file.isEmpty());
    if (log.isStandIn)
        m_note->setText(whyNoConsole());
    else if (log.hasSkippedStart || log.rows.isTrimmed() || m_view->rowCount() < log.rows.size())
        m_note->setText(tr("Showing the last %1 lines.").arg(formatCount(m_view->rowCount())));
    else
        m_note->clear();
    if (!m_run->hasDetails || !m_run->isLoaded())
        m_view->setEmptyText(tr("Reading…"));
    else if (log.file.isEmpty())
        m_view->setEmptyText(
            tr("%1\nTo get one next time, add  2>&1 | tee train.log  to the command.").arg(whyNoConsole()));
    else
        m_view->setEmptyText(tr("Nothing has been written to this file yet."));
}

} // namespace tw
