// What the window's menu items and buttons do.
#include "base/licences.h"
#include "engine/guard.h"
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
    on(actions.refresh, [this] { m_engine->send(command::Refresh{}); });
    on(actions.pause, [this](bool isPaused) { m_page->setPaused(isPaused); });
    connect(m_page, &RunPage::pausedChanged, actions.pause, &QAction::setChecked);

    on(actions.copyCommand, [this] { m_page->header()->copyCommand(); });
    onRun(actions.copyReport, [](const RunSnapshot& run) { QApplication::clipboard()->setText(reportOf(run)); });
    onRun(actions.guard, [this](const RunSnapshot& run) {
        if (run.task)
            m_engine->send(command::GuardFindings{run.task->id, m_actions->guard->isChecked() ? Guard::ruinousKinds()
                                                                                              : QStringList()});
    });
    connect(m_page->tabs()->requests(), &TabRequests::dismissToggled, this,
            [this](const QString& key, bool isDismissed) {
                m_engine->send(command::Dismiss{m_selection->id(), key, isDismissed});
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
    on(actions.forget, [this] { m_engine->send(command::Forget{m_selection->id()}); });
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

void MainWindow::askToStop() {
    const SnapshotPtr run = selectedRun();
    if (!run)
        return;
    if (const QString reason = m_engine->whyNotStoppable(*run); !reason.isEmpty() || !run->task) {
        showNote(reason);
        return;
    }
    auto* dialog = new StopDialog(m_engine, run, shownName(*run), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, &MainWindow::updateChrome);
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
