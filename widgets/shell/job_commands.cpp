#include "shell/job_commands.h"

#include "analysis/resuming.h"
#include "analysis/verdicts.h"
#include "engine/checkpoint_commands.h"
#include "shell/note_dialog.h"
#include "shell/stop_dialog.h"

namespace tw {

JobCommands::JobCommands(const WindowParts& parts, JobsModel* jobs, JobsPage* page)
    : QObject(parts.window), m_parts(parts), m_jobs(jobs), m_page(page) {
    const JobsView* view = page->view();
    connect(view, &JobsView::openWanted, parts.selection, &Selection::choose);
    connect(page->devices(), &DevicesPanel::runChosen, parts.selection, &Selection::choose);
    connect(view, &JobsView::actionWanted, this, &JobCommands::carryOut);
    connect(view, &JobsView::noteWanted, this, [this](const RunId& id) {
        if (m_parts.engine->snapshot(id))
            openDialog(new NoteDialog(m_parts.engine, id, m_parts.window));
    });
    connect(parts.selection, &Selection::changed, this, [this] { m_pendingId = {}; });
    connect(parts.selection, &Selection::updated, this, &JobCommands::finishPending);

    QAction* markSeen = parts.actions->markSeen;
    markSeen->setEnabled(false);
    connect(jobs, &JobsModel::arranged, this, [this, markSeen] { markSeen->setEnabled(m_jobs->hasUnseen()); });
    connect(markSeen, &QAction::triggered, this, [this] {
        m_jobs->markAsSeen();
        m_parts.preferences->values.lookedMs = m_jobs->lookedMs();
        m_parts.preferences->values.liveAtLook = m_jobs->liveIds();
        m_parts.preferences->save();
    });
    parts.preferences->values.lookedMs = jobs->lookedMs();
    jobs->setLiveAtLook(parts.preferences->values.liveAtLook);
    page->installEventFilter(this);
    connect(parts.preferences, &PreferenceStore::aboutToSave, this, [this] {
        if (m_page->isVisible() && m_page->isActiveWindow())
            noteLook();
    });
}

bool JobCommands::eventFilter(QObject* /*page*/, QEvent* event) {
    if ((event->type() == QEvent::Hide && m_page->isActiveWindow()) ||
        (event->type() == QEvent::WindowDeactivate && m_page->isVisible()))
        noteLook();
    return false;
}

void JobCommands::noteLook() {
    // Until then the page may lack runs that have ended, and they must be news at the next start.
    const auto isLost = [](const HostStatus& host) {
        return host.outage ? !host.outage->isAsleep() : !host.hasAnswered;
    };
    if (m_parts.selection->hasStarted() && m_parts.engine->hasReadAll() &&
        std::ranges::none_of(m_parts.engine->hosts(), isLost)) {
        m_parts.preferences->values.lookedMs = QDateTime::currentMSecsSinceEpoch();
        m_parts.preferences->values.liveAtLook = m_jobs->liveIds();
    }
}

void JobCommands::carryOut(const RunId& id, Verdict::Action action) {
    const SummaryPtr run = m_parts.engine->snapshot(id);
    if (!run)
        return;
    m_parts.messages->showNote({});
    if (action == Verdict::Reconnect) {
        m_parts.engine->send(command::Reconnect{id.host});
        return;
    }
    if (action == Verdict::Stop) {
        askToStop(id, run);
        return;
    }
    if (action == Verdict::CopyResumeCommand)
        m_parts.engine->send(command::Watch{{id}});
    else
        m_parts.selection->choose(id);
    m_pendingId = id;
    m_pendingAction = action;
    finishPending();
}

void JobCommands::askToStop(const RunId& id, const SummaryPtr& run) {
    if (const QString reason = m_parts.engine->whyNotStoppable(*run); !reason.isEmpty() || !run->task) {
        m_parts.messages->showNote(reason);
        return;
    }
    m_parts.engine->send(command::Watch{{id}}); // The dialog tells from the detail what a stop would lose.
    const QString name = run->alias.isEmpty() ? run->name : u"%1 (%2)"_s.arg(run->alias, run->name);
    const auto* dialog = openDialog(new StopDialog(m_parts.engine, run, name, m_parts.window));
    connect(dialog, &QDialog::finished, this, [this, id, task = run->task->id](int result) {
        if (result == QDialog::Accepted && m_parts.engine->guardOf(task).afterCheckpoint)
            m_parts.selection->choose(id); // Its page shows that a stop is pending, and can call it off.
        watchSelection();
    });
}

void JobCommands::finishPending() {
    const DetailPtr run = detailOf(m_parts.engine->snapshot(m_pendingId));
    if (!run || !run->isLoaded())
        return;
    const RunId id = std::exchange(m_pendingId, {});
    if (m_pendingAction == Verdict::CopyResumeCommand)
        copyResumeCommand(id, *run);
    else if (m_pendingAction == verdictOf(*run).action) // The whole reading may have changed the verdict.
        m_parts.page->header()->takeVerdictAction();
}

void JobCommands::copyResumeCommand(const RunId& id, const RunDetail& run) {
    const std::optional<Checkpoint> checkpoint = lastGoodCheckpoint(run);
    const ResumeAdvice advice = checkpoint ? resumeAdvice(run, *checkpoint) : ResumeAdvice{{}, workAtRisk(run)};
    if (!advice.command.isEmpty()) {
        copyToClipboard(advice.command);
        m_page->view()->showCopied(id);
    }
    m_parts.messages->showNote(advice.note, advice.command.isEmpty() ? Banner::Warning : Banner::Note);
    QTimer::singleShot(0, this, &JobCommands::watchSelection); // Not at once: the engine may still be publishing.
}

void JobCommands::watchSelection() {
    if (m_pendingId.isEmpty())
        m_parts.engine->send(command::Watch{m_parts.selection->ids()});
}

} // namespace tw
