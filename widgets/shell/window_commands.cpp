// What the window's menu items and buttons do.
#include "base/licences.h"
#include "runs/report.h"
#include "shell/exporter.h"
#include "shell/main_window.h"
#include "shell/stop_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QFileDialog>
#include <QMessageBox>

namespace tw {

void MainWindow::connectCommands() {
    const Actions& actions = *m_actions;
    const auto on = [this](QAction* action, auto command) { connect(action, &QAction::triggered, this, command); };
    const auto onRun = [this, on](QAction* action, auto command) {
        on(action, [this, command] {
            if (const SnapshotPtr run = selectedRun())
                command(*run);
        });
    };
    on(actions.openFolder, [this] { askForPath(true); });
    on(actions.openFile, [this] { askForPath(false); });
    on(actions.demo, &MainWindow::startDemo);
    on(actions.quit, &MainWindow::close);
    const auto* exporter = new Exporter(m_page, actions, this);
    connect(exporter, &Exporter::noted, this, [this](const QString& sentence) { showNote(sentence); });
    connect(exporter, &Exporter::problemArose, this, &MainWindow::showProblem);
    connect(m_emptyPage, &EmptyPage::openRequested, this, &MainWindow::open);
    connect(m_page->header(), &RunHeader::openRequested, this, &MainWindow::open);

    for (qsizetype tab = 0; tab < actions.tabs.size(); ++tab)
        on(actions.tabs[tab], [this, tab] { m_page->tabs()->showTab(tabNames()[tab]); });
    connect(m_page->tabs()->requests(), &TabRequests::tensorBoardWanted, this, [this](const QString& folder) {
        const SnapshotPtr run = selectedRun();
        if (run && !run->hostName.isEmpty()) {
            showNote(tr("TensorBoard cannot read a folder on another host."));
            return;
        }
        m_traceFolder = folder;
        updateChrome();
        m_tensorBoards->open(folder, m_setup.preferences.tensorBoardProgram, run ? run->task : std::nullopt);
    });
    on(actions.find, [this] {
        if (m_page->log()->isAncestorOf(focusWidget()))
            m_page->log()->focusSearch();
        else
            m_page->tabs()->focusFilter();
    });
    on(actions.refresh, [this] { m_engine->refresh(); });
    on(actions.pause, [this](bool isPaused) { m_page->setPaused(isPaused); });
    connect(m_page, &RunPage::pausedChanged, actions.pause, &QAction::setChecked);

    on(actions.copyCommand, [this] { m_page->header()->copyCommand(); });
    onRun(actions.copyReport, [](const RunSnapshot& run) { QApplication::clipboard()->setText(reportOf(run)); });
    onRun(actions.guard, [this](const RunSnapshot& run) {
        if (run.task)
            m_watchman->setGuarded(*run.task, m_actions->guard->isChecked());
    });
    connect(m_page->tabs()->requests(), &TabRequests::dismissToggled, this,
            [this](const QString& key, bool isDismissed) {
                m_engine->editRecord(m_selection->id(), [key, isDismissed](RunRecord& record) {
                    record.dismissed.removeAll(key);
                    if (isDismissed)
                        record.dismissed += key;
                });
            });
    onRun(actions.showFolder,
          [](const RunSnapshot& run) { QDesktopServices::openUrl(QUrl::fromLocalFile(run.runDir)); });
    on(actions.openLog, [this] { m_page->log()->openFile(); });
    onRun(actions.tensorBoard, [this](const RunSnapshot& run) {
        m_traceFolder.clear();
        updateChrome();
        m_tensorBoards->open(run.loggingDir, m_setup.preferences.tensorBoardProgram, run.task);
    });

    on(actions.stop, &MainWindow::askToStop);
    on(actions.forget, [this] { m_engine->forget(QString(m_selection->id())); });
    on(actions.about, &MainWindow::showAbout);
}

void MainWindow::askForPath(bool wantsFolder) {
    auto* dialog =
        new QFileDialog(this, wantsFolder ? tr("Open a run, or a folder of runs") : tr("Open a log or an event file"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(wantsFolder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::ShowDirsOnly, wantsFolder);
    dialog->setOption(QFileDialog::ReadOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::open);
    dialog->open();
}

QString MainWindow::whyNotStoppable(const RunSnapshot& run) {
    if (run.outage)
        return tr("It cannot be stopped until %1 can be reached.").arg(run.hostName);
    if (run.task)
        return obstacleToStop(*run.host, *run.task);
    if (isLive(run.state()))
        return tr(
            "This run cannot be stopped from here: no task in sight is known to write it. Stop it where it was started.");
    return tr("This run is not running.");
}

void MainWindow::askToStop() {
    const SnapshotPtr run = selectedRun();
    if (!run)
        return;
    if (const QString reason = whyNotStoppable(*run); !reason.isEmpty() || !run->task) {
        showNote(reason);
        return;
    }
    auto* dialog = new StopDialog(run, shownName(*run), m_engine->tasks(), m_setup.stopGrace, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &StopDialog::stopped, this, [this, task = *run->task] { m_engine->noteStopped(task); });
    connect(dialog, &StopDialog::devicesChecked, this, [this](const QString& sentence) { showNote(sentence); });
    connect(dialog, &StopDialog::afterCheckpointWanted, this, [this, task = *run->task] {
        m_watchman->setAwaitsCheckpoint(task, true);
        updateChrome();
    });
    connect(m_engine, &Engine::runChanged, dialog,
            [dialog](const QString& /*id*/, const SnapshotPtr& news) { dialog->updateRun(news); });
    dialog->open();
}

void MainWindow::showAbout() {
    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("About Trainwatch"),
                                "Trainwatch "_L1 + QApplication::applicationVersion(), QMessageBox::Close, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIconPixmap(windowIcon().pixmap(64));
    box->setInformativeText(tr("A desktop monitor for language-model training.") + "\n\n"_L1 + licenceNotice());
    box->open();
}

} // namespace tw
