#include "shell/main_window.h"

#include "base/encoding.h"
#include "base/licences.h"
#include "shell/close_question.h"
#include "shell/exporter.h"
#include "shell/settings_controller.h"
#include "shell/top_bar.h"
#include "theme/box_layout.h"

#include <QApplication>
#include <QMessageBox>
#include <QScreen>

namespace tw {

MainWindow::MainWindow(const WindowSetup& setup) : m_parts{this, setup.engine} {
    // The language and the theme come first, so that no widget is translated or styled twice.
    setLanguage(setup.language.value_or(setup.preferences.language.value_or(systemLanguage())));
    auto* themes = new ThemeSwitch(setup.theme.value_or(setup.preferences.theme), this);
    Engine* engine = setup.engine;
    m_parts.preferences = new PreferenceStore(setup.preferencesPath, setup.preferences, this);
    const Actions* actions = m_parts.actions = new Actions(menuBar(), this);
    m_parts.runList = new RunList(engine, {actions->showFolder, actions->copyCommand, actions->stop, actions->forget});
    Selection* selection = m_parts.selection = new Selection(
        engine, [this] { return m_parts.runList->firstId(); }, this);
    m_parts.page = new RunPage({engine, actions->guard, actions->copyReport, actions->comparePrevious}, *actions);
    m_parts.messages = new MessageBanner(engine);
    m_emptyPage = new EmptyPage(*actions, engine, selection);
    m_parts.tensorBoard = new TensorBoardBar;
    m_parts.pendingStop = named("pendingStop", new Banner);
    layOut();

    // Connected before the controllers are, since they work on what the page shows.
    connect(selection, &Selection::changed, this, [this, selection] {
        m_parts.runList->setCurrent(selection->ids());
        page()->showRun(selection->isComparing() ? nullptr : selection->run());
    });
    connect(selection, &Selection::updated, this, &MainWindow::showSelectedRun);
    m_tray = new Tray(this, actions->quit, engine);
    m_opener = new Opener(m_parts, setup.demoProgram);
    m_comparison = new ComparisonController(m_parts);
    m_commands = new RunCommands(m_parts);
    new Exporter(m_parts);
    new SettingsController(m_parts, themes, setup.notifyStore, setup.watcherProgram);
    if (!setup.watcherProgram.isEmpty())
        new CloseQuestion(this, engine, m_parts.preferences);
    connect(m_emptyPage, &EmptyPage::openRequested, m_opener, &Opener::open);
    connect(actions->quit, &QAction::triggered, this, &MainWindow::close);
    connect(actions->about, &QAction::triggered, this, &MainWindow::showAbout);
    retranslate();
}

void MainWindow::layOut() {
    m_parts.pendingStop->setDismissable(false);
    m_pages->addWidget(m_emptyPage);
    m_pages->addWidget(page());
    auto* news = new NewsBanner(this, m_parts.engine, m_parts.selection, m_parts.preferences);
    QBoxLayout* banners = makeColumn(4, {m_parts.messages, news, m_parts.pendingStop});
    banners->setContentsMargins(24, 8, 24, 0);
    auto* sideSplit = new QSplitter;
    sideSplit->addWidget(m_parts.runList);
    sideSplit->addWidget(installLayout(new QWidget, {}, makeColumn(0, {m_parts.tensorBoard, banners, {m_pages, 1}})));
    sideSplit->setHandleWidth(1);
    sideSplit->setCollapsible(1, false);
    sideSplit->setSizes({2000, 8000}); // As shares.
    m_parts.runList->setMinimumWidth(31 * fontMetrics().horizontalAdvance(u'0'));
    auto* topBar = new TopBar(*m_parts.actions, m_parts.engine, m_parts.selection);
    setCentralWidget(installLayout(new QWidget, {}, makeColumn(0, {topBar, {sideSplit, 1}})));
    m_parts.actions->addMenus({page()->tabs()->plotsMenu(), page()->log()->menu()});
    keepShape(sideSplit);
    m_pages->setFocus();
}

void MainWindow::keepShape(QSplitter* sideSplit) {
    Preferences& stored = m_parts.preferences->values;
    if (!restoreGeometry(stored.windowGeometry))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.94));
    sideSplit->restoreState(stored.sideSplit);
    page()->restoreState(stored.logSplit);
    page()->setFoldChoice(stored.isLogFolded);
    connect(m_parts.preferences, &PreferenceStore::aboutToSave, this, [this, sideSplit, &stored] {
        stored.windowGeometry = saveGeometry();
        stored.isLogFolded = page()->foldChoice();
        stored.sideSplit = sideSplit->saveState();
        if (page()->isVisible() || !stored.logSplit.isEmpty()) // A page that was never shown has no real sizes.
            stored.logSplit = page()->split();
    });
}

void MainWindow::showSelectedRun() {
    const SummaryPtr run = m_parts.selection->run();
    const bool isComparing = m_parts.selection->isComparing();
    if (!isComparing)
        page()->updateRun(run);
    m_pages->setCurrentWidget(run ? static_cast<QWidget*>(page()) : m_emptyPage);
    setWindowTitle(run ? QString((isComparing ? tr("Comparison") : withoutControls(run->name)) + u" — Trainwatch"_s)
                       : u"Trainwatch"_s);
}

bool MainWindow::hasLoaded() const {
    const LogDocument* log = page()->log()->document();
    return m_parts.engine->hasReadAll() && (!log || log->isIdle()) && !m_opener->isDemoStarting() &&
           !page()->tabs()->isReading() && m_comparison->isIdle() &&
           (m_parts.selection->run() || m_parts.runList->firstId().isEmpty());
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
    showSelectedRun();
    m_comparison->showSoon();
    m_commands->update();
    m_tray->refresh();
}

} // namespace tw
