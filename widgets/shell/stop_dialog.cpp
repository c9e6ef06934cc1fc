#include "shell/stop_dialog.h"

#include "analysis/resuming.h"
#include "base/encoding.h"
#include "base/format.h"
#include "base/shell.h"
#include "theme/box_layout.h"
#include "theme/theme.h"

#include <QHeaderView>

namespace tw {

StopDialog::StopDialog(Engine* engine, const SummaryPtr& run, QString runName, QWidget* parent)
    : QDialog(parent), m_engine(engine), m_run(detailSoFar(run)), m_runName(std::move(runName)),
      m_task(m_run->task.value_or(Task())) {
    m_risk->setDismissable(false);
    m_question->setFont(uiFont(TextSize::Figure, true));
    setWindowTitle(tr("Stop task"));
    m_processes->setHeaderLabels({u"PID"_s, tr("Command")});
    m_processes->setAccessibleName(tr("Processes"));
    m_ownerConsent->setText(tr("Yes, stop the task of %1").arg(QString(m_task.owner.name).replace(u'&', "&&"_L1)));
    m_processes->setItemsExpandable(false);
    m_processes->setRootIsDecorated(false);
    m_processes->setIndentation(12);
    m_processes->setSelectionMode(QAbstractItemView::NoSelection);
    m_processes->setFocusPolicy(Qt::TabFocus);
    m_processes->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    QHash<qint64, QTreeWidgetItem*> items;
    for (const Process& process : std::as_const(m_task.processes)) {
        auto* item = new QTreeWidgetItem(
            {QString::number(process.id.pid), process.isFork ? tr("Forked worker") : shortCommand(process.argv)});
        item->setToolTip(1, plainToolTip(shellJoin(process.argv)));
        item->setFont(0, fixedFont());
        item->setFont(1, fixedFont());
        items.value(process.parent, m_processes->invisibleRootItem())->addChild(item);
        items.insert(process.id.pid, item);
    }
    m_processes->expandAll();
    m_processes->setVisible(!m_task.isWholeJob());
    m_job->setVisible(m_task.isWholeJob());
    m_countdown->setRange(0, m_task.isWholeJob() ? 0 : kDefaultGraceSeconds);
    m_countdown->setTextVisible(false);
    m_stop->setProperty("danger", true);
    m_cancel->setDefault(true);

    auto* buttons = makeRow(kUsualSpacing, {stretchItem(), m_cancel, m_later, m_stop});
    installLayout(this, {24, 20, 24, 16},
                  makeColumn(12, {m_question, m_job, m_risk, m_explanation, m_processes, m_ownerConsent, m_countdown,
                                  stretchItem(m_task.isWholeJob() ? 1 : 0), buttons}));
    resize(90 * fontMetrics().horizontalAdvance(u'0'), (m_task.isWholeJob() ? 15 : 26) * fontMetrics().height());
    connect(m_cancel, &QPushButton::clicked, this, &StopDialog::reject);
    connect(m_ownerConsent, &QCheckBox::toggled, this, &StopDialog::showState);
    connectEngine();
    showState();
}

void StopDialog::stopNow() {
    m_forcesNow = std::exchange(m_hasAgreed, true);
    m_engine->send(m_forcesNow ? Command(command::ForceStop{m_task.id}) : command::Stop{m_task});
    showState();
}

void StopDialog::stopLater() {
    m_engine->send(command::SetGuard{m_task.id, {m_engine->guardOf(m_task.id).findingKinds, true}});
    accept();
}

void StopDialog::connectEngine() {
    connect(m_engine, &Engine::hostsChanged, this, &StopDialog::showState);
    connect(m_engine, &Engine::runChanged, this, [this](const RunId& /*id*/, const SummaryPtr& run) {
        if (run->task && run->task->id == m_task.id) { // The work at risk has grown.
            m_run = detailSoFar(run);
            showState();
        }
    });
    connect(m_engine, &Engine::stopProgressed, this, [this](const Task& task, const StopProgress& progress) {
        if (task.id == m_task.id)
            showProgress(progress);
    });
    connect(m_engine, &Engine::stopFinished, this, [this](const Task& task, const StopProgress& outcome) {
        if (task.id == m_task.id && outcome.hasSucceeded())
            accept();
    });
}

bool StopDialog::mayClose() const {
    // Signals cannot be taken back, so Cancel would mislead. A scheduler's job may take minutes to end.
    return !m_hasAgreed || isHostLost() ||
           (m_progress && (m_progress->phase == StopProgress::Done || m_progress->phase == StopProgress::Cancelling));
}

void StopDialog::reject() {
    if (mayClose())
        QDialog::reject();
}

void StopDialog::showProgress(const StopProgress& progress) {
    m_hasAgreed = true; // A guard may have begun the stop.
    m_progress = progress;
    for (QTreeWidgetItemIterator item(m_processes); *item; ++item) {
        const qint64 pid = (*item)->text(0).toLongLong();
        const bool isAlive =
            std::ranges::any_of(progress.alive, [pid](const auto& survivor) { return survivor.process.id.pid == pid; });
        QFont font = fixedFont();
        font.setStrikeOut(!isAlive);
        (*item)->setFont(0, font);
        (*item)->setFont(1, font);
    }
    m_countdown->setValue(kDefaultGraceSeconds - progress.secondsLeft);
    showState();
}

QString StopDialog::whatCancelDoes(const ClusterJob& job) {
    if (job.isRay())
        return tr(
            "Ray is asked to stop this job. It does not record whose job it is, so make sure that it is yours. Stopping saves no checkpoint.");
    if (job.form == ClusterJob::Step)
        return tr(
            "Only this step is cancelled. The allocation stays, unless srun made it for this step alone. Stopping saves no checkpoint.");
    return job.status == ClusterJob::Pending
               ? tr("It is cancelled with scancel, and loses its place in the queue.")
               : tr("The whole job is cancelled with scancel, with whatever else its script would have run. Stopping saves no checkpoint.");
}

QString StopDialog::riskText() const {
    QString text = workAtRisk(*m_run);
    if (const std::optional<Checkpoint> saved = lastGoodCheckpoint(*m_run); saved && !text.isEmpty())
        text += u' ' + tr("That checkpoint is %1 old.")
                           .arg(formatDuration(double(QDateTime::currentMSecsSinceEpoch() - saved->modifiedMs) / 1000));
    return text;
}

void StopDialog::showJob(const ClusterJob& job) {
    QStringList parts =
        QStringList{m_task.hostName, job.title(), job.label(),
                    tr("submitted %1").arg(formatClock(QDateTime::fromMSecsSinceEpoch(job.submittedMs)))} +
        job.facts();
    parts.removeAll(QString());
    m_job->setText(withoutControls(parts.join(u" · "_s)));
    m_stop->setText(tr("Stop %1").arg(withoutControls(job.title()).replace(u'&', "&&"_L1)));
    m_stop->setVisible(!m_hasAgreed);
}

void StopDialog::showState() {
    const StopProgress progress = m_progress.value_or(StopProgress{StopProgress::Asking, kDefaultGraceSeconds, {}});
    const bool isDone = progress.phase == StopProgress::Done;
    m_ownerConsent->setVisible(!m_task.isOwn && !m_hasAgreed);
    m_countdown->setVisible(m_hasAgreed && !isDone);
    m_cancel->setText(m_hasAgreed && mayClose() ? tr("Close") : m_task.isWholeJob() ? tr("Keep it") : tr("Cancel"));
    m_cancel->setEnabled(mayClose());
    m_stop->setText(m_hasAgreed ? tr("Force now") : tr("Stop %n process(es)", nullptr, int(m_task.processes.size())));
    m_stop->setEnabled(m_hasAgreed ? m_progress && progress.phase < StopProgress::Forcing && !m_forcesNow
                                   : m_task.isOwn || m_ownerConsent->isChecked());
    if (m_task.job && m_task.isWholeJob())
        showJob(*m_task.job);
    const bool isSaving = m_run->phase.kind == Phase::Saving;
    m_later->setText(isSaving ? tr("Stop after this checkpoint") : tr("Stop after the next checkpoint"));
    m_later->setVisible(!m_hasAgreed && m_run->state() != State::Stalled && m_run->state() != State::Queued &&
                        !m_task.runDir.isEmpty() &&
                        (isSaving || !m_run->checkpoints.isEmpty() || !m_run->saving.isOff));
    const QString obstacle = GuardRules{.afterCheckpoint = true}.obstacleFor(m_run->task.value_or(m_task));
    m_later->setEnabled(m_stop->isEnabled() && obstacle.isEmpty());
    m_later->setToolTip(obstacle.isEmpty() ? obstacle : plainToolTip(obstacle));
    const QStringList cautions = m_task.cautionsOnStop();
    const QString risk = isSaving ? tr("A checkpoint is being written, and stopping now would spoil it.") : riskText();
    m_risk->setLines(isSaving || !cautions.isEmpty() ? Banner::Warning : Banner::Note,
                     m_hasAgreed ? QStringList() : cautions + QStringList{risk});
    if (!m_hasAgreed) {
        const QString name = m_task.hostName.isEmpty() || m_task.isWholeJob()
                                 ? m_runName
                                 : tr("%1 on %2").arg(m_runName, m_task.hostName);
        m_question->setText(m_task.isOwn ? tr("Stop %1?").arg(name)
                                         : tr("Stop %1, which belongs to %2?").arg(name, m_task.owner.name));
        m_explanation->setText(
            m_task.job && m_task.isWholeJob() ? whatCancelDoes(*m_task.job)
            : m_task.isOnWindows
                ? tr("Only these processes, and any that they start, are ended. If Ctrl-C can reach them without harming another program, they get that and %1 s to end. Otherwise they are forced at once, and save nothing.")
                      .arg(kDefaultGraceSeconds)
                : tr("Only these processes, and any that they start, are asked to end. Any that are left after %1 s are forced, unless a checkpoint is being written. Only a trainer that saves on SIGTERM saves now.")
                      .arg(kDefaultGraceSeconds));
    } else if (progress.hasSucceeded()) {
        m_explanation->setText(tr("Its processes are gone. Checking that its devices are free…"));
    } else if (isDone) {
        m_question->setText(progress.refusal     ? tr("Nothing was stopped")
                            : progress.isJobLeft ? tr("The job is still ending")
                                                 : tr("Some processes survived"));
        m_explanation->setText(progress.shortcomings().join(u'\n'));
    } else if (isHostLost()) {
        m_explanation->setText(tr("%1 cannot be reached. The stop goes on when it is back.").arg(m_task.hostName));
    } else {
        m_question->setText(tr("Stopping %1…").arg(m_runName));
        m_explanation->setText(m_task.isWholeJob() ? tr("Waiting for the scheduler to confirm that it has ended…")
                               : progress.phase == StopProgress::Forcing ? tr("Forcing the remaining processes…")
                               : progress.phase == StopProgress::AwaitingSave
                                   ? tr("A checkpoint is being written. Waiting for it before forcing them…")
                                   : tr("Waiting for them to end. Forcing in %1 s.").arg(progress.secondsLeft));
    }
}

} // namespace tw
