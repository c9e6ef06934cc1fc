#include "shell/main_window.h"

#include "base/paths.h"
#include "engine/named_job.h"
#include "model/host_path.h"

#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QMenu>
#include <QMimeData>
#include <QStackedWidget>

namespace tw {
namespace {

constexpr int kReviewMs = 500;

/// Language and theme come first, so that no widget is built twice over.
ThemeSwitch* applyLook(const WindowSetup& setup, QObject* owner) {
    setLanguage(setup.language.value_or(setup.preferences.language.value_or(systemLanguage())));
    return new ThemeSwitch(setup.theme.value_or(setup.preferences.theme), owner);
}

} // namespace

MainWindow::MainWindow(WindowSetup setup)
    : m_setup(std::move(setup)), m_themes(applyLook(m_setup, this)), m_engine(m_setup.engine),
      m_tensorBoards(new TensorBoards(this)), m_actions(new Actions(menuBar(), this)), m_topBar(new TopBar(*m_actions)),
      m_runList(new RunList({m_actions->showFolder, m_actions->copyCommand, m_actions->stop, m_actions->forget})),
      m_selection(new Selection(
          m_engine, [this] { return m_runList->firstId(); }, this)),
      m_emptyPage(new EmptyPage(*m_actions)), m_tensorBoardBar(new TensorBoardBar(m_tensorBoards)),
      m_page(new RunPage({m_engine, m_actions->guard, m_actions->copyReport, m_actions->comparePrevious})),
      m_notice(new Banner), m_pages(new QStackedWidget), m_sideSplit(new QSplitter) {
    setAcceptDrops(true);
    layOut();
    connectEngine();
    connectCommands();
    connectNews();
    connectComparison();

    connectSettings();
    connectHosts();
    retranslate();
}

void MainWindow::layOut() {
    m_notice->setObjectName(u"notice"_s);
    m_pages->addWidget(m_emptyPage);
    m_pages->addWidget(m_page);
    auto* noticeRow = new QVBoxLayout;
    noticeRow->setSpacing(4);
    noticeRow->setContentsMargins(24, 8, 24, 0);
    for (Banner* banner : {m_notice, m_news, m_pendingStop})
        noticeRow->addWidget(banner);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tensorBoardBar);
    column->addLayout(noticeRow);
    column->addWidget(m_pages, 1);
    m_sideSplit->addWidget(m_runList);
    m_sideSplit->addWidget(content);
    m_sideSplit->setHandleWidth(1);
    m_sideSplit->setCollapsible(1, false);
    m_sideSplit->setSizes({2000, 8000}); // As shares.
    m_runList->setMinimumWidth(31 * fontMetrics().horizontalAdvance(u'0'));
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_topBar);
    layout->addWidget(m_sideSplit, 1);

    const Preferences& preferences = m_setup.preferences;
    if (!restoreGeometry(preferences.windowGeometry))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.94));
    m_sideSplit->restoreState(preferences.sideSplit);
    m_page->restoreState(preferences.logSplit);
    PlotViewState* viewState = m_page->tabs()->viewState();
    viewState->setStyle(preferences.plots);
    connect(viewState, &PlotViewState::styleChanged, this, [this, viewState] {
        if (viewState->style().pins != m_setup.preferences.plots.pins)
            savePreferences();
    });
    m_actions->addMenus({m_page->tabs()->plotsMenu(), m_page->log()->menu()});
    m_pages->setFocus();
}

void MainWindow::connectEngine() {
    connect(m_engine, &Engine::tasksChanged, this, &MainWindow::showTasks);
    connect(m_engine, &Engine::runChanged, this, [this](const QString& id, const SnapshotPtr& run) {
        m_runList->setRun(id, run);
        if (m_selection->isComparing() && m_selection->ids().contains(id))
            showComparisonSoon();
        else if (id == m_selection->id())
            m_page->updateRun(run);
        updateChrome();
    });
    connect(m_engine, &Engine::runRemoved, this, [this](const QString& id) {
        m_runList->removeRun(id);
        updateChrome();
    });
    connect(m_engine, &Engine::problemArose, this, &MainWindow::showProblem);
    connect(m_selection, &Selection::changed, this, &MainWindow::showSelection);
    connect(m_runList, &RunList::chosen, this, &MainWindow::compareRuns);
    connect(m_engine, &Engine::opened, this, [this](const QStringList& ids) {
        if (m_toCompare)
            *m_toCompare += ids;
        else
            m_selection->choose(ids.first());
        startPendingComparison();
    });
    connect(m_topBar->picker(), &TaskPicker::chosen, m_selection, &Selection::choose);
    auto* review = new QTimer(this);
    connect(review, &QTimer::timeout, this, [this] {
        startPendingComparison();
        m_selection->review();
        updateChrome();
        updateTray();
        if (m_isNewsDue && m_engine->hasReadAll())
            showNews();
    });
    review->start(kReviewMs);
}

void MainWindow::openFrom(const QString& typed, const QString& folder) {
    m_problem.reset();
    m_notice->setLines(Banner::Note, {});
    bool isNumber = false;
    const qint64 pid = typed.toLongLong(&isNumber);
    if (isNumber && std::ranges::any_of(m_engine->tasks(), [pid](const Task& task) {
            return task.hostName.isEmpty() && task.hasPid(pid);
        })) {
        m_selection->chooseTaskOf(pid);
        return;
    }
    const QString path = typed.startsWith("file:"_L1) ? QUrl(typed).toLocalFile() : typed;
    const bool isElsewhere =
        (jobIdIn(path) || !HostPath::parse(path).host.isEmpty()) && !QFileInfo::exists(joinPath(folder, path));
    m_engine->send(command::Open{isElsewhere ? path : joinPath(folder, withHome(path, QDir::homePath()))});
}

void MainWindow::startDemo() {
    if (!m_demo)
        m_demo = std::make_unique<DemoJob>();
    const Result<qint64> pid = m_demo->isRunning() ? m_demo->pid() : m_demo->start(m_setup.demoProgram);
    if (pid)
        m_selection->chooseTaskOf(*pid);
    else
        showProblem(pid.problem());
}

bool MainWindow::hasLoaded() const {
    const SnapshotPtr run = selectedRun();
    const bool isDemoStarting = m_selection->isAwaitingTask() ||
                                (run && run->isDemo && (run->runDir.isEmpty() || run->lossStep < kDemoHeadStart));
    const LogDocument* log = m_page->log()->document();
    return m_engine->hasReadAll() && (!log || log->isIdle()) && !isDemoStarting && !m_toCompare &&
           !m_restoresComparison && !m_comparisonTimer.isActive() && (run || m_runList->firstId().isEmpty());
}

void MainWindow::showSelection() {
    m_traceFolder.clear();
    m_runList->setCurrent(m_selection->ids());
    m_topBar->picker()->setCurrentRun(m_selection->id());
    ComparisonView& view = m_setup.preferences.comparison;
    if (m_selection->isComparing() || !m_comparison.members.isEmpty()) { // Else the stored one may be another window's.
        view.ids = m_selection->isComparing() ? m_selection->ids() : QStringList();
        view.hidden.removeIf([&](const QString& id) { return !view.ids.contains(id); });
    }
    m_page->showRun(m_selection->isComparing() ? nullptr : selectedRun());
    showComparison();
    updateChrome();
}

void MainWindow::showTasks() {
    startPendingComparison();
    QList<Task> tasks = m_engine->tasks();
    const auto hidden =
        tasks.removeIf([this](const Task& task) { return !task.isOwn && !m_setup.preferences.showsOtherUsers; });
    m_topBar->picker()->setTasks(tasks, int(hidden));
    m_selection->review();
    updateChrome();
}

void MainWindow::showProblem(const Problem& problem) {
    m_problem = problem;
    m_notice->forgetDismissed();
    m_notice->setLines(Banner::Warning, {describe(problem)});
    emit problemShown(describe(problem));
}

void MainWindow::updateChrome() {
    const SnapshotPtr run = selectedRun();
    if (!m_selection->id().isEmpty() || !m_runList->firstId().isEmpty())
        m_emptyPage->setReason(EmptyPage::Reading);
    else if (std::ranges::any_of(m_engine->hosts(),
                                 [](const HostStatus& host) { return !host.hasAnswered && !host.outage; }))
        m_emptyPage->setReason(EmptyPage::Connecting);
    else if (!m_engine->hasReadAll() || m_selection->isAwaitingTask())
        m_emptyPage->setReason(EmptyPage::Looking);
    else
        m_emptyPage->setReason(m_engine->tasks().isEmpty() ? EmptyPage::NothingFound : EmptyPage::OnlyOthers);
    m_pages->setCurrentWidget(run ? static_cast<QWidget*>(m_page) : m_emptyPage);
    setWindowTitle(
        run ? QString((m_selection->isComparing() ? tr("Comparison") : withoutControls(run->name)) + u" — Trainwatch"_s)
            : u"Trainwatch"_s);
    m_topBar->picker()->setState(run ? run->state() : State::Starting);
    const bool isHere = run && run->hostName.isEmpty();
    m_tensorBoardBar->setFolder(m_traceFolder.isEmpty() && isHere ? run->loggingDir : m_traceFolder);

    for (QAction* action : m_actions->tabs)
        action->setEnabled(run != nullptr);
    for (QAction* action : {m_actions->find, m_actions->pause, m_page->tabs()->plotsMenu()->menuAction(),
                            m_page->log()->menu()->menuAction()})
        action->setEnabled(run != nullptr);
    m_actions->copyCommand->setEnabled(run && !m_selection->isComparing() && !run->startedWith.command.isEmpty());
    for (QAction* action : {m_actions->exportCharts, m_actions->copyCharts, m_actions->exportData})
        action->setEnabled(run && m_page->plotted().hasCurves());
    m_actions->comparePrevious->setEnabled(run && !m_selection->isComparing());
    m_actions->exportTable->setEnabled(m_selection->isComparing());
    m_page->log()->menu()->menuAction()->setEnabled(run && !m_selection->isComparing());
    m_actions->copyReport->setEnabled(run && run->hasDetails);
    const std::optional<Task> task = run ? run->task : std::nullopt;
    m_actions->guard->setEnabled(task && task->isOwn);
    const GuardRules guard = task ? m_engine->guardOf(task->id) : GuardRules();
    m_actions->guard->setChecked(!guard.findingKinds.isEmpty());
    m_pendingStop->setLines(Banner::Note,
                            {guard.afterCheckpoint
                                 ? tr("It will be stopped after its next checkpoint, if this window stays open.")
                                 : QString()},
                            tr("Let it run"));
    m_actions->showFolder->setEnabled(isHere && !run->runDir.isEmpty());
    m_actions->openLog->setEnabled(isHere && !m_selection->isComparing() && !run->log.file.isEmpty());
    m_actions->tensorBoard->setEnabled(isHere && !run->loggingDir.isEmpty());
    m_actions->tensorBoard->setStatusTip(run && !isHere ? tr("TensorBoard cannot read a folder on another host.")
                                                        : QString());
    const bool isInSight = !m_selection->isComparing() || m_page->sheet()->currentId() == m_selection->id();
    m_actions->forget->setEnabled(isInSight && !m_selection->id().isEmpty() && !(run && run->task));
    m_actions->stop->setEnabled(isInSight && run && !isOver(run->state())); // Even if it cannot: a click then says why.
    m_actions->stop->setStatusTip(run ? m_engine->whyNotStoppable(*run) : QString());
}

void MainWindow::retranslate() {
    m_actions->retranslate();
    m_notice->setLines(Banner::Warning, {m_problem && m_notice->isVisible() ? describe(*m_problem) : QString()});
    if (m_news->isVisible())
        showNews();
    showComparisonSoon();
    updateChrome();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction); // Never a move: the file manager would delete the run.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            open(url.toLocalFile());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace tw
