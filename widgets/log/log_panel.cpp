#include "log/log_panel.h"

#include "base/format.h"
#include "base/paths.h"
#include "theme/box_layout.h"
#include "theme/desktop.h"

#include <QInputDialog>
#include <QUrl>

namespace tw {

LogPanel::LogPanel(const Engine* engine, QWidget* parent)
    : Translated(parent), m_engine(engine),
      m_find(m_menu->addAction({}, Qt::CTRL | Qt::SHIFT | Qt::Key_F, this, &LogPanel::focusSearch)),
      m_next(m_menu->addAction({}, Qt::Key_F3, this, [this] { findMatch(true); })),
      m_previous(m_menu->addAction({}, Qt::SHIFT | Qt::Key_F3, this, [this] { findMatch(false); })),
      m_goToLine(m_menu->addAction({}, Qt::CTRL | Qt::Key_G, this, &LogPanel::askForLine)),
      m_fold(m_menu->addAction({}, Qt::CTRL | Qt::Key_J, this, [this] { emit foldToggled(m_shape != Folded); })) {
    setObjectName(u"logPanel"_s);
    m_menu->addSeparator();
    m_menu->addActions(m_filter->commands());
    m_view->addActions({m_find, m_goToLine});
    m_newsEnd.setSingleShot(true);
    m_title->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_title->setFont(uiFont(TextSize::Normal, true));
    m_follow->setCheckable(true);
    m_follow->setChecked(true);
    m_follow->setFocusPolicy(Qt::TabFocus);
    m_follow->setProperty("quiet", true);
    m_tools->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    installLayout(m_tools, {}, makeRow(12, {m_path, m_note, stretchItem(1), m_search, m_filter, m_follow, m_enlarge}));
    QWidget* heading = installLayout(new QWidget, {0, 0, 8, 0}, makeRow(8, {m_title, {m_bar, 1}, {m_tools, 1}}));
    heading->setFixedHeight(kFoldedHeight);
    installLayout(this, {18, 0, 12, 0}, makeColumn(0, {heading, {m_view, 1}}));
    m_bar->hide();
    m_view->setMinimumHeight(7 * m_view->fontMetrics().height());

    connect(m_title, &QToolButton::clicked, m_fold, &QAction::trigger);
    connect(m_enlarge, &QToolButton::clicked, this, [this] { emit enlargeToggled(m_shape != Enlarged); });
    connect(m_bar, &LogBar::fileWanted, this, &LogPanel::fileWanted);
    connect(m_view, &LogView::rowsShown, this, &LogPanel::showLastLine);
    connect(m_follow, &QToolButton::toggled, m_view, &LogView::setFollowing);
    connect(m_follow, &QToolButton::toggled, this, &LogPanel::retranslate);
    connect(m_view, &LogView::followingChanged, m_follow, &QToolButton::setChecked);
    connect(m_search, &SearchBox::patternChanged, this, &LogPanel::applySearch);
    connect(m_search, &SearchBox::matchWanted, this, &LogPanel::findMatch);
    connect(m_search, &SearchBox::closed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_filter, &LogFilter::changed, this, &LogPanel::applyFilter);
    connect(m_view, &LogView::selectionTooLarge, this, [this] {
        tell(tr("Not copied: the selection is over %1 MiB.").arg(LogDocument::kMostCopiedBytes / kMiB));
    });
    connect(&m_newsEnd, &QTimer::timeout, this, [this] { tell({}); });
    retranslate();
}

void LogPanel::setRun(const DetailPtr& run) {
    const DetailPtr before = std::exchange(m_run, run);
    if ((before && before->hostName != run->hostName) || run->shownLog != (m_document ? m_document->path() : QString()))
        open(run->shownLog);
    else if (m_document)
        m_document->refresh();
    showState();
}

void LogPanel::clear() {
    open({});
    m_run = nullptr;
}

void LogPanel::setShape(Shape shape) {
    if (std::exchange(m_shape, shape) == shape)
        return;
    const bool isFolded = shape == Folded;
    if (isFolded) { // The bar shows the last line of the whole log.
        m_filter->setQuery({});
        m_view->setFollowing(true);
        if (isAncestorOf(window()->focusWidget())) // Otherwise the focus would leave the page.
            m_title->setFocus();
    }
    m_view->setVisible(!isFolded);
    m_tools->setVisible(!isFolded);
    m_bar->setVisible(isFolded);
    setMaximumHeight(isFolded ? kFoldedHeight : QWIDGETSIZE_MAX);
    retranslate();
}

void LogPanel::focusSearch() {
    emit viewNeeded();
    m_search->takeFocus();
}

void LogPanel::open(const QString& file) {
    const HostPtr host = file.isEmpty() ? nullptr : m_engine->host(m_run->hostName);
    delete std::exchange(m_document, host ? new LogDocument(host, file, this) : nullptr);
    m_view->setDocument(m_document);
    m_filter->setQuery({m_filter->query().onlyProblems}); // Clear the rank filter, since another job has other ranks.
    if (!m_document)
        return;
    connect(m_document, &LogDocument::changed, this, &LogPanel::showState);
    if (m_run->hostName.isEmpty()) {
        m_problemCounter = new ProblemCounter(host, m_document);
        connect(m_problemCounter, &ProblemCounter::changed, this, &LogPanel::showState);
    }
    connect(m_document, &LogDocument::foundNoStep, this, [this] { tell(tr("This log names no steps.")); });
    m_document->setFilter(m_filter->query());
    m_document->setSearch(m_search->pattern());
}

void LogPanel::applySearch() {
    if (m_document) {
        // While following the log, go to its last match. Otherwise go to the next match from the current position.
        const LogRowSpan inView = m_view->selectionInView().value_or(m_view->placeInView());
        m_document->setSearch(m_search->pattern());
        if (m_search->pattern())
            m_document->findMatch(m_view->isFollowing() ? m_document->size() : inView.first, !m_view->isFollowing());
    }
    showState();
}

void LogPanel::findMatch(bool isForward) {
    if (!m_document || !m_search->pattern()) {
        focusSearch();
        return;
    }
    emit viewNeeded();
    const std::optional<LogRowSpan> selected = m_view->selectionInView();
    const LogRowSpan inView = m_view->placeInView();
    if (isForward)
        m_document->findMatch(selected ? selected->first + 1 : inView.first, true);
    else
        m_document->findMatch(selected ? selected->first : inView.last + 1, false);
}

void LogPanel::applyFilter() {
    if (!m_document)
        return;
    if (!m_filter->query().takesAll())
        emit viewNeeded();
    const std::optional<LogRowSpan> selected = m_view->selectionInView();
    m_document->setFilter(m_filter->query());
    if (selected && m_filter->query().takesAll()) // Show the selected line in its context.
        m_view->reveal(*selected);
}

void LogPanel::showLine(qint64 line) {
    emit viewNeeded();
    m_filter->setQuery({});
    if (m_document && line > 0)
        m_document->findLine(line);
}

void LogPanel::showStep(qint64 step) {
    emit viewNeeded();
    m_filter->setQuery({});
    if (m_document)
        m_document->findStep(step, m_run->maxSteps);
}

void LogPanel::askForLine() {
    if (!m_document)
        return;
    auto* dialog = new QInputDialog(this);
    dialog->setWindowTitle(tr("Go to line"));
    dialog->setLabelText(tr("The line's number, as grep -n counts it:"));
    dialog->setInputMode(QInputDialog::IntInput);
    dialog->setIntRange(1, std::numeric_limits<int>::max());
    connect(dialog, &QInputDialog::intValueSelected, this, [this](int line) {
        showLine(line);
        m_view->setFocus();
    });
    openDialog(dialog);
}

void LogPanel::tell(const QString& news) {
    m_news = news;
    if (!news.isEmpty())
        m_newsEnd.start(std::chrono::seconds(5));
    showState();
}

void LogPanel::openFile() const {
    if (m_run && m_run->hostName.isEmpty() && !m_run->shownLog.isEmpty())
        openAsText(m_run->shownLog);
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
    return m_run->shownLog.isEmpty() ? tr("No log is known.") : tr("No console log is known for this run.");
}

QString LogPanel::note() const {
    if (!m_news.isEmpty() || !m_document)
        return m_news;
    if (m_run->outage && m_document->isOpen())
        return tr("More is read once its host can be reached.");
    if (m_document->filteredShare() < 1)
        return tr("Filtering… %1%").arg(int(100 * m_document->filteredShare()));
    if (m_document->isOpen() && m_document->indexedShare() < 1)
        return tr("Indexing… %1%").arg(int(100 * m_document->indexedShare()));
    if (!m_document->problems().isEmpty() && m_view->rowCount() > 0)
        return describe(m_document->problems().first());
    if (m_view->isLimited())
        return tr("Showing the last %1 lines.").arg(formatCount(m_view->rowCount()));
    if (!m_document->filter().takesAll())
        return tr("Lines shown: %1").arg(formatCount(m_view->rowCount()));
    if (m_run->logFile.isEmpty())
        return whyNoConsole();
    const std::optional<qint64> problems = m_problemCounter ? m_problemCounter->count() : std::nullopt;
    return !problems        ? QString()
           : *problems == 0 ? tr("No errors or warnings")
                            : tr("Lines with errors or warnings: %1").arg(formatCount(*problems));
}

QString LogPanel::whyNoRows() const {
    if (m_run->outage && (!m_document || !m_document->isOpen()))
        return tr("The log is read once its host can be reached.");
    if (m_run->job && m_run->job->status == ClusterJob::Pending && m_view->rowCount() == 0)
        return tr("The job has not started yet.");
    if (m_run->job && m_run->job->hasNeverRun() && m_view->rowCount() == 0)
        return tr("The job ended before it started.");
    if (!m_document && m_run->job && m_run->job->form != ClusterJob::Batch)
        return tr("The scheduler keeps no log of this job.");
    if (!m_document && m_run->isLoaded() && (m_run->task ? m_run->task->isOnWindows : isWindowsPath(m_run->runDir)))
        return tr("%1\nTo get one next time, add  > train.log 2>&1  to the command.").arg(whyNoConsole());
    if (!m_document && m_run->task && m_run->task->output.kind == Output::Terminal)
        return tr("%1\nTo get its output next time, start it in tmux, or add  2>&1 | tee train.log  to the command.")
            .arg(whyNoConsole());
    if (!m_document && m_run->isLoaded())
        return tr("%1\nTo get one next time, add  2>&1 | tee train.log  to the command.").arg(whyNoConsole());
    if (!m_document || !m_document->isOpen() || m_document->filteredShare() < 1 || m_view->rowCount() > 0)
        return tr("Reading…");
    if (!m_document->problems().isEmpty())
        return describe(m_document->problems().first());
    if (m_document->filter().rank)
        return tr("No line passes the filter. A line belongs to a rank only if it is marked, as with [rank3].");
    return m_document->filter().onlyProblems ? tr("This log has no errors or warnings.")
                                             : tr("Nothing has been written to this file yet.");
}

void LogPanel::showState() {
    m_search->showMatches(m_document);
    m_filter->setHighestRank(m_document ? m_document->highestRank() : std::nullopt);
    for (QWidget* part : std::initializer_list<QWidget*>{m_search, m_filter, m_follow})
        part->setEnabled(m_document != nullptr);
    const bool isCrowded = m_search->isInUse() && width() < 140 * fontMetrics().horizontalAdvance(u'0');
    m_fold->setEnabled(m_document != nullptr);
    m_path->setVisible(!isCrowded);
    if (!m_run)
        return;
    const QString& file = m_run->shownLog;
    m_path->setText(isWithin(file, m_run->runDir) ? file.mid(m_run->runDir.size() + 1) : shownPath(file));
    m_note->setText(note());
    m_view->setEmptyText(whyNoRows());
    showLastLine();
}

void LogPanel::showLastLine() {
    if (m_shape != Folded || !m_run)
        return;
    const QStringList rows = m_view->shownRows();
    const auto last =
        std::find_if(rows.rbegin(), rows.rend(), [](const QString& row) { return !row.trimmed().isEmpty(); });
    if (m_view->rowCount() > 0)
        m_bar->showLastLine(last == rows.rend() ? QString() : *last);
    else
        m_bar->showReason(whyNoRows(),
                          !m_document && !m_run->outage && m_run->isLoaded() && m_run->state() != State::Queued);
}

void LogPanel::retranslate() {
    m_title->setText(tr("Log"));
    m_title->setPicture(m_shape == Folded ? u"right"_s : u"down"_s);
    m_title->setLabel(m_shape == Folded ? tr("Unfold the log") : tr("Fold the log"));
    m_fold->setText(m_title->accessibleName());
    m_enlarge->setPicture(m_shape == Enlarged ? u"shrink"_s : u"enlarge"_s);
    m_enlarge->setLabel(m_shape == Enlarged ? tr("Back to the tabs") : tr("Enlarge the log"));
    m_follow->setText(m_follow->isChecked() ? tr("✓ Following") : tr("Follow"));
    m_follow->setMinimumWidth(fontMetrics().horizontalAdvance(tr("✓ Following")) + 20);
    m_view->setAccessibleName(tr("Log"));
    m_menu->setTitle(tr("&Log"));
    m_find->setText(tr("&Search the log"));
    m_next->setText(tr("&Next match"));
    m_previous->setText(tr("&Previous match"));
    m_goToLine->setText(tr("&Go to line…"));
    showState();
}

} // namespace tw
