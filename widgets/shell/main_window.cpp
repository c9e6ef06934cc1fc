#include "shell/main_window.h"

#include "base/encoding.h"
#include "base/licences.h"
#include "plots/chart_view.h"
#include "shell/close_question.h"
#include "shell/exporter.h"
#include "shell/job_commands.h"
#include "shell/mac_conventions.h"
#include "shell/own_chart_commands.h"
#include "shell/settings_controller.h"
#include "theme/box_layout.h"
#include "theme/style_sheet_delay.h"

#include <QApplication>
#include <QMenu>
#include <QMessageBox>
#include <QScreen>

namespace tw {

MainWindow::MainWindow(const WindowSetup& setup) : m_parts{this, setup.engine} {
    // The language and the theme come first, so that no widget is translated or coloured twice.
    setLanguage(setup.language.value_or(setup.preferences.language.value_or(systemLanguage())));
    auto unstyled = std::make_unique<StyleSheetDelay>();
    auto* themes = new ThemeSwitch(setup.theme.value_or(setup.preferences.theme), this);
    Engine* engine = setup.engine;
    m_parts.preferences = new PreferenceStore(setup.preferencesPath, setup.preferences, this);
    const Actions* actions = m_parts.actions = new Actions(this);
    const qint64 lookedMs = setup.preferences.lookedMs;
    m_jobs = new JobsModel(engine, lookedMs > 0 ? lookedMs : QDateTime::currentMSecsSinceEpoch(), this);
    auto* sidePanel = new SidePanel(*actions, engine, m_jobs);
    m_parts.runList = sidePanel->list();
    Selection* selection = m_parts.selection = new Selection(engine, this);
    m_topBar = new TopBar(*actions, engine, selection);
    m_jobsPage = new JobsPage(*actions, engine, m_jobs);
    m_parts.page = new RunPage({engine, actions->guard, actions->copyReport, actions->comparePrevious}, *actions);
    m_parts.messages = new MessageBanner(engine);
    m_parts.tensorBoard = new TensorBoardBar;
    m_parts.pendingStop = named("pendingStop", new Banner);
    layOut(sidePanel);
    unstyled.reset();
    keepShape();

    // Connected before the controllers are, since they work on what the page shows.
    connect(selection, &Selection::changed, this, [this, selection] {
        m_parts.runList->setCurrent(selection->ids());
        m_parts.messages->hidePlainNote(); // It was about the page before.
        page()->showRun(selection->isComparing() ? nullptr : selection->run());
        if (selection->showsAllJobs())
            page()->leave();
    });
    connect(selection, &Selection::updated, this, &MainWindow::showSelection);
    m_tray = new Tray(this, actions->quit, engine, m_jobs);
    m_opener = new Opener(m_parts, setup.demoProgram);
    m_comparison = new ComparisonController(m_parts);
    m_commands = new RunCommands(m_parts);
    new JobCommands(m_parts, m_jobs, m_jobsPage);
    new Exporter(m_parts);
    new OwnChartCommands(m_parts);
    new SettingsController(m_parts, themes, setup.notifyStore, setup.watcherProgram);
    if (!setup.watcherProgram.isEmpty())
        new CloseQuestion(this, engine, m_parts.preferences);
    if (setup.desktop == Desktop::MacOs) {
        connect(new MacConventions(this, *actions), &MacConventions::openRequested, this, [this](const QString& path) {
            m_opener->open(path);
            bringToFront();
        });
    }
    connectFrame(sidePanel);
    connect(actions->quit, &QAction::triggered, this, &MainWindow::close);
    connect(actions->about, &QAction::triggered, this, &MainWindow::showAbout);
    retranslate();
}

void MainWindow::layOut(SidePanel* sidePanel) {
    m_parts.pendingStop->setDismissable(false);
    for (QWidget* each : std::initializer_list<QWidget*>{m_jobsPage, m_reading, page()})
        m_pages->addWidget(each);
    // The banners are below the page, so that one that appears moves nothing under the pointer.
    QBoxLayout* content =
        makeColumn(0, {m_topBar, m_parts.tensorBoard, {m_pages, 1}, m_parts.pendingStop, m_parts.messages});
    m_frame = new SideFrame(sidePanel, makeSideRail(*m_parts.actions, m_parts.engine, m_jobs),
                            installLayout(new QWidget, {}, content));
    setCentralWidget(m_frame);
    m_parts.actions->addMenus({page()->tabs()->plotsMenu(), page()->log()->menu()});
    m_pages->setFocus();
}

void MainWindow::connectFrame(SidePanel* sidePanel) {
    const Actions& actions = *m_parts.actions;
    connect(actions.showMenu, &QAction::triggered, this,
            [this] { m_parts.actions->mainMenu()->popup(mapToGlobal(QPoint(8, m_topBar->height() - 6))); });
    connect(actions.allJobs, &QAction::triggered, this, [this] {
        m_frame->closeOverlay();
        selection()->showAllJobs();
        showSelection(); // The action stays checked if the page was shown already.
        m_jobsPage->view()->setFocus();
    });
    connect(actions.sideList, &QAction::triggered, m_frame, &SideFrame::togglePanel);
    connect(actions.findRun, &QAction::triggered, m_frame, &SideFrame::showPanel);
    connect(actions.findRun, &QAction::triggered, sidePanel, &SidePanel::focusSearch);
    connect(sidePanel, &SidePanel::openRequested, m_opener, &Opener::open);
    connect(m_tray, &Tray::chosen, selection(), &Selection::choose);
}

void MainWindow::startOn(const QString& name) {
    if (name == kJobsPageName) {
        selection()->startOnAllJobs();
    } else if (!name.isEmpty()) {
        selection()->startOnRun();
        page()->tabs()->showTab(name);
    }
}

void MainWindow::keepShape() {
    Preferences& stored = m_parts.preferences->values;
    if (!restoreGeometry(stored.windowGeometry))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.94));
    m_frame->restoreSplit(stored.sideSplit);
    m_parts.runList->runs()->setFoldedProjects(stored.foldedProjects);
    page()->restoreState(stored.logSplit);
    page()->setFoldChoice(stored.isLogFolded);
    connect(m_parts.preferences, &PreferenceStore::aboutToSave, this, [this, &stored] {
        stored.windowGeometry = saveGeometry();
        stored.isLogFolded = page()->foldChoice();
        if (const QByteArray split = m_frame->saveSplit(); !split.isEmpty())
            stored.sideSplit = split;
        stored.foldedProjects = m_parts.runList->runs()->foldedProjects();
        if (page()->isVisible() || !stored.logSplit.isEmpty()) // A page that was never shown has no real sizes.
            stored.logSplit = page()->split();
    });
}

void MainWindow::showSelection() {
    const SummaryPtr run = m_parts.selection->run();
    const bool isComparing = m_parts.selection->isComparing();
    if (!isComparing)
        page()->updateRun(run);
    const bool showsAllJobs = selection()->showsAllJobs();
    m_parts.actions->allJobs->setChecked(showsAllJobs);
    m_jobsPage->setAwaitsTask(selection()->isAwaitingTask());
    QWidget* shown = run ? static_cast<QWidget*>(page()) : showsAllJobs ? static_cast<QWidget*>(m_jobsPage) : m_reading;
    if (shown != m_pages->currentWidget() && m_pages->isAncestorOf(focusWidget()))
        m_pages->setFocus(); // Otherwise the new page's first button would take the focus, and light up.
    m_pages->setCurrentWidget(shown);
    setWindowTitle(run ? QString(withoutControls(m_topBar->title()) + u" — Trainwatch"_s) : u"Trainwatch"_s);
}

bool MainWindow::hasLoaded() const {
    const LogDocument* log = page()->log()->document();
    return m_parts.engine->hasReadAll() && (!log || log->isIdle()) && !m_opener->isDemoStarting() &&
           !page()->tabs()->isReading() && m_comparison->isIdle() && selection()->hasStarted() &&
           (selection()->run() || selection()->showsAllJobs()) && m_jobs->isIdle() && m_jobsPage->devices()->isIdle() &&
           m_parts.runList->runs()->isIdle() && ChartView::areAllExact(this);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QMainWindow::closeEvent(event);
    emit closed();
}

void MainWindow::showAbout() {
    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("About Trainwatch"),
                                "Trainwatch "_L1 + QApplication::applicationVersion(), QMessageBox::Close, this);
    box->setIconPixmap(windowIcon().pixmap(64));
    box->setInformativeText(tr("A desktop monitor for language-model training.") + "\n\n"_L1 + licenceNotice());
    openDialog(box);
}

void MainWindow::retranslate() {
    m_parts.actions->retranslate();
    m_reading->setText(tr("Reading the run…"));
    showSelection();
    m_comparison->showSoon();
    m_commands->update();
    m_tray->refresh();
}

} // namespace tw
