#include "shell/run_commands.h"

#include "analysis/curve_rules.h"
#include "analysis/stacks/stack_wording.h"
#include "engine/report.h"
#include "shell/note_dialog.h"
#include "shell/stacks_dialog.h"
#include "shell/stop_dialog.h"
#include "theme/desktop.h"

#include <QFileInfo>
#include <QMenu>

namespace tw {

RunCommands::RunCommands(const WindowParts& parts) : QObject(parts.window), m_parts(parts) {
    const Actions& actions = *parts.actions;
    const auto onRun = [this](auto* sender, auto signal, auto command) {
        connect(sender, signal, this, [this, command] {
            if (const SummaryPtr run = m_parts.selection->run())
                command(detailSoFar(run));
            update();
        });
    };
    onRun(actions.copyReport, &QAction::triggered, [](const DetailPtr& run) { copyToClipboard(reportOf(*run)); });
    onRun(actions.editNote, &QAction::triggered, [this](const DetailPtr& /*run*/) {
        openDialog(new NoteDialog(m_parts.engine, m_parts.selection->id(), m_parts.window));
    });
    onRun(actions.showFolder, &QAction::triggered, [](const DetailPtr& run) { showInFileManager(run->runDir); });
    onRun(actions.guard, &QAction::triggered, [this](const DetailPtr& run) {
        const QStringList kinds = m_parts.actions->guard->isChecked() ? CurveRules::guardedKinds(true) : QStringList();
        if (run->task)
            m_parts.engine->send(
                command::SetGuard{run->task->id, {kinds, m_parts.engine->guardOf(run->task->id).afterCheckpoint}});
    });
    onRun(parts.pendingStop, &Banner::actionClicked, [this](const DetailPtr& run) {
        if (!run->task)
            return;
        const GuardRules guard = m_parts.engine->guardOf(run->task->id);
        if (run->task->isFolderGuessed && guard.isArmed() && !guard.afterCheckpoint)
            m_parts.engine->send(command::Attach{m_parts.selection->id(), run->task->runDir});
        else
            m_parts.engine->send(command::SetGuard{run->task->id, {guard.findingKinds, false}});
    });
    connect(actions.stop, &QAction::triggered, this, &RunCommands::askToStop);
    connect(actions.refresh, &QAction::triggered, this, [this] { m_parts.engine->send(command::Refresh{}); });
    connect(actions.forget, &QAction::triggered, this,
            [this] { m_parts.engine->send(command::Forget{m_parts.selection->id()}); });
    connect(actions.tensorBoard, &QAction::triggered, this, [this] { openTensorBoard({}); });
    const TabRequests* requests = parts.page->tabs()->requests();
    connect(requests, &TabRequests::tensorBoardWanted, this, &RunCommands::openTensorBoard);
    connect(requests, &TabRequests::stacksWanted, this, &RunCommands::showStacks);
    connect(actions.stacks, &QAction::triggered, this, &RunCommands::showStacks);
    connect(requests, &TabRequests::dismissToggled, this, [this](const QString& key, bool isDismissed) {
        m_parts.engine->send(command::Dismiss{m_parts.selection->id(), key, isDismissed});
    });
    connectView();

    connect(parts.selection, &Selection::changed, this, [this] { m_traceFolder.clear(); });
    connect(parts.selection, &Selection::updated, this, &RunCommands::update);
    connect(parts.engine, &Engine::guardTriggered, this, &RunCommands::update, Qt::QueuedConnection);
    connect(parts.engine, &Engine::watcherChanged, this, &RunCommands::update);
    connect(parts.page, &RunPage::pausedChanged, this, &RunCommands::update, Qt::QueuedConnection);
    connect(parts.page->sheet(), &SheetPanel::rowsChanged, this, &RunCommands::update);
}

void RunCommands::connectView() {
    const Actions& actions = *m_parts.actions;
    RunPage* page = m_parts.page;
    for (qsizetype tab = 0; tab < actions.tabs.size(); ++tab)
        connect(actions.tabs[tab], &QAction::triggered, page, [page, tab] { page->tabs()->showGroup(tab); });
    connect(actions.find, &QAction::triggered, page, [page] {
        if (page->log()->isAncestorOf(page->window()->focusWidget()))
            page->log()->focusSearch();
        else
            page->tabs()->focusFilter();
    });
    connect(actions.pause, &QAction::triggered, page, &RunPage::setPaused);
    connect(page, &RunPage::pausedChanged, actions.pause, &QAction::setChecked);
    connect(actions.copyCommand, &QAction::triggered, page->header(), &RunHeader::copyCommand);
    connect(actions.openLog, &QAction::triggered, page->log(), &LogPanel::openFile);
}

void RunCommands::update() {
    const Actions& actions = *m_parts.actions;
    const RunPage& page = *m_parts.page;
    const Selection& selection = *m_parts.selection;
    const SummaryPtr run = selection.run();
    const bool isAlone = run && !selection.isComparing();
    const bool isLocal = run && run->hostName.isEmpty();
    const DetailPtr detail = detailOf(run);
    const auto enable = [](const QList<QAction*>& some, bool isEnabled) {
        for (QAction* action : some)
            action->setEnabled(isEnabled);
    };
    enable(actions.tabs + QList{actions.find, actions.pause, page.tabs()->plotsMenu()->menuAction()}, run != nullptr);
    enable({actions.comparePrevious, page.log()->menu()->menuAction()}, isAlone);
    enable({actions.exportCharts, actions.copyCharts, actions.exportData, actions.addChart},
           run && page.plotted().hasCurves());
    actions.exportPage->setEnabled(run != nullptr);
    actions.exportTable->setEnabled(selection.isComparing());
    actions.copyReport->setEnabled(detail != nullptr);
    actions.copyCommand->setEnabled(isAlone && detail && !detail->startedWith.command.isEmpty());
    actions.openLog->setEnabled(isAlone && isLocal && detail && !detail->shownLog.isEmpty());
    actions.attachLog->setEnabled(isAlone && !run->outage);
    // A run that is over and has a folder is that folder.
    actions.attachFolder->setEnabled(isAlone && !run->outage && (run->task || selection.id().key == run->logFile));
    actions.showFolder->setEnabled(isLocal && !run->runDir.isEmpty());
    actions.tensorBoard->setEnabled(isLocal && !run->loggingDir.isEmpty());
    actions.tensorBoard->setStatusTip(run && !isLocal ? tr("TensorBoard cannot read a folder on another host.")
                                                      : QString());
    m_parts.tensorBoard->setFolder(m_traceFolder.isEmpty() && isLocal ? run->loggingDir : m_traceFolder);

    const Task* task = run && run->task ? &*run->task : nullptr;
    const GuardRules guard = task ? m_parts.engine->guardOf(task->id) : GuardRules();
    actions.stacks->setEnabled(isAlone && isLive(run->state()));
    actions.guard->setEnabled(task && task->isOwn);
    actions.guard->setChecked(!guard.findingKinds.isEmpty());
    const QString pending =
        m_parts.engine->watcher().isRunning()
            ? tr("It will be stopped after its next checkpoint, even if you close this window.")
            : tr("It will be stopped after its next checkpoint, if this window or a watcher is running then.");
    const QString cancel = guard.afterCheckpoint ? tr("Let it run") : QString();
    if (const QString obstacle = task ? guard.obstacleFor(*task) : QString(); !obstacle.isEmpty())
        m_parts.pendingStop->setLines(Banner::Warning, {obstacle},
                                      task->isFolderGuessed && cancel.isEmpty() ? tr("Confirm the folder") : cancel);
    else
        m_parts.pendingStop->setLines(Banner::Note, {guard.afterCheckpoint ? pending : QString()}, cancel);
    const bool isInSight = !selection.isComparing() || page.sheet()->currentId() == selection.id();
    actions.editNote->setEnabled(isInSight && run);
    actions.forget->setEnabled(isInSight && !selection.id().isEmpty() && !task);
    actions.stop->setEnabled(isInSight && run && !isOver(run->state())); // If it cannot be stopped, a click says why.
    actions.stop->setStatusTip(run ? m_parts.engine->whyNotStoppable(*run) : QString());
}

void RunCommands::openTensorBoard(const QString& traceFolder) {
    const SummaryPtr run = m_parts.selection->run();
    if (!run || !run->hostName.isEmpty()) {
        m_parts.messages->showNote(m_parts.actions->tensorBoard->statusTip());
        return;
    }
    m_traceFolder = traceFolder;
    update();
    m_parts.tensorBoard->servers()->open(traceFolder.isEmpty() ? run->loggingDir : traceFolder,
                                         m_parts.preferences->values.tensorBoardProgram, run->task);
}

void RunCommands::askToStop() {
    const SummaryPtr run = m_parts.selection->run();
    if (!run)
        return;
    if (const QString reason = m_parts.engine->whyNotStoppable(*run); !reason.isEmpty() || !run->task) {
        m_parts.messages->showNote(reason);
        return;
    }
    const auto* dialog = openDialog(new StopDialog(m_parts.engine, run, shownName(*run), m_parts.window));
    connect(dialog, &QDialog::finished, this, &RunCommands::update);
}

void RunCommands::showStacks() {
    const SummaryPtr run = m_parts.selection->run();
    if (!run)
        return;
    if (const QString obstacle = obstacleToStackDump(*run); !obstacle.isEmpty())
        m_parts.messages->showNote(obstacle);
    else
        openDialog(new StacksDialog(m_parts.engine, run, shownName(*run), m_parts.window));
}

QString RunCommands::shownName(const RunSummary& run) const {
    const QList<Member>& members = m_parts.page->plotted().members();
    const auto member = std::ranges::find(members, m_parts.selection->id(), &Member::id);
    const QString name = member == members.end() ? run.alias : member->name;
    const QString addition = " ("_L1 + run.name + u')';
    return name.isEmpty() || name == run.name ? run.name : name.contains(addition) ? name : QString(name + addition);
}

} // namespace tw
