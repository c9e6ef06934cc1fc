#include "run/run_page.h"

#include "run/page_metrics.h"
#include "theme/box_layout.h"

namespace tw {
namespace {

/// The tenths of the page that the log gets when it is to show a line in its context.
constexpr int kContextShare = 4;

} // namespace

RunPage::RunPage(const TabContext& context, const Actions& actions, QWidget* parent)
    : QSplitter(Qt::Vertical, parent), m_tabs(new RunTabs(context)),
      m_header(new RunHeader(context.engine, actions, m_tabs->requests())), m_log(new LogPanel(context.engine)),
      m_comparisonHeader(new ComparisonHeader(actions)) {
    addWidget(installLayout(new QWidget, {}, makeColumn(0, {m_header, m_comparisonHeader, {m_tabs, 1}})));
    addWidget(installLayout(new QWidget, {}, makeColumn(kUsualSpacing, {m_log, m_results})));
    setComparing(false);
    setHandleWidth(1);
    setChildrenCollapsible(false);
    setSizes({8100, 1900}); // As shares.

    const TabRequests* requests = m_tabs->requests();
    connect(requests, &TabRequests::reconnectWanted, this,
            [this, engine = context.engine] { engine->send(command::Reconnect{shown()->hostName}); });
    connect(requests, &TabRequests::attachWanted, this, &RunPage::attachWanted);
    connect(requests, &TabRequests::placeWanted, this, &RunPage::showPlace);
    connect(m_results, &ResultsPane::choicesChanged, requests, &TabRequests::choicesChanged);
    connect(m_comparisonHeader, &ComparisonHeader::openWanted, this, &RunPage::runWanted);
    connect(sheet(), &SheetPanel::openWanted, this, &RunPage::runWanted);
    connect(m_tabs, &RunTabs::tabChanged, this, [this] {
        m_isLogEnlarged = false;
        fitLog();
    });
    connectLog();
}

void RunPage::connectLog() {
    connect(m_tabs->requests(), &TabRequests::stepChosen, m_log, &LogPanel::showStep);
    connect(m_tabs->requests(), &TabRequests::logWanted, this, &RunPage::showLogLine);
    connect(m_log, &LogPanel::fileWanted, this, [this] { emit attachWanted(false); });
    connect(m_log, &LogPanel::foldToggled, this, &RunPage::setFoldChoice);
    connect(m_log, &LogPanel::viewNeeded, this, [this] {
        m_isLogWanted = true;
        fitLog();
    });
    connect(m_log, &LogPanel::enlargeToggled, this, [this](bool isEnlarged) {
        m_isLogEnlarged = isEnlarged;
        fitLog();
    });
}

void RunPage::showLogLine(qint64 line) {
    m_showsLogContext = m_showsLogContext || m_log->height() < height() * kContextShare / 10;
    m_log->showLine(line);
    m_log->view()->setFocus();
}

void RunPage::showPlace(const Finding& finding) {
    if (finding.cause.line > 0)
        showLogLine(finding.cause.line);
    else
        m_tabs->showStep(finding.step.value_or(0));
}

void RunPage::setFoldChoice(std::optional<bool> isFolded) {
    m_foldChoice = isFolded;
    m_isLogWanted = m_showsLogContext = m_isLogEnlarged = false;
    fitLog();
}

void RunPage::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    fitLog();
}

void RunPage::fitLog() {
    if (plotted().members().isEmpty())
        return;
    const DetailPtr& run = shown();
    const bool isKnown = run && (run->isLoaded() || run->outage);
    const bool hasNoLog = isKnown && run->shownLog.isEmpty();
    const bool hasOnlyLog = isKnown && isOver(run->state()) && run->curves.isEmpty() && !run->logFile.isEmpty() &&
                            m_tabs->currentTab() == "overview"_L1;
    const bool foldsByItself = !hasOnlyLog && window()->height() < kLeastHeightForLog;
    const bool isFolded = run && (hasNoLog || (!m_isLogWanted && m_foldChoice.value_or(foldsByItself)));
    const bool isEnlarged = run && !isFolded && m_isLogEnlarged;
    if (isFolded) // Before the height is limited, so that the user's split is what gets remembered.
        setLowerShare(1);
    m_log->setShape(isFolded ? LogPanel::Folded : isEnlarged ? LogPanel::Enlarged : LogPanel::Open);
    m_tabs->setVisible(!isEnlarged);
    widget(1)->setMaximumHeight(isFolded ? m_log->maximumHeight() : QWIDGETSIZE_MAX);
    if (!isFolded)
        setLowerShare(!run ? resultsShare() : isEnlarged ? 10 : hasOnlyLog ? 6 : m_showsLogContext ? kContextShare : 0);
}

void RunPage::setLowerShare(int share) {
    if (std::exchange(m_lowerShare, share) == share)
        return;
    if (share == 0) {
        restoreState(std::exchange(m_usersSplit, {}));
        return;
    }
    m_usersSplit = split();
    setSizes({1000 * (10 - share), 1000 * share});
}

void RunPage::showRun(const SummaryPtr& run) {
    m_header->resetView();
    m_comparisonHeader->clear();
    m_results->clear();
    m_tabs->resetView();
    m_isLogWanted = m_showsLogContext = m_isLogEnlarged = false;
    m_latest.reset();
    setPaused(false);
    updateRun(run);
}

void RunPage::leave() {
    m_shown.summary = nullptr;
    m_log->clear();
}

void RunPage::updateRun(const SummaryPtr& run) {
    if (!run || (run == m_shown.summary && !m_latest))
        return;
    m_latest = Content{PlottedRuns(detailSoFar(run)), run};
    showLatest();
}

void RunPage::showComparison(const SweepPtr& sweep, const ComparisonView& view, const RunId& chosenId) {
    m_latest.reset();
    m_shown = Content{PlottedRuns(sweep)};
    setComparing(true);
    m_comparisonHeader->setSweep(sweep);
    m_header->clear();
    m_log->clear();
    m_tabs->setRuns(plotted());
    m_results->setSweep(sweep, view, chosenId);
    fitLog();
}

void RunPage::setComparing(bool isComparing) {
    m_header->setVisible(!isComparing);
    m_log->setVisible(!isComparing);
    m_comparisonHeader->setVisible(isComparing);
    m_results->setVisible(isComparing);
}

int RunPage::resultsShare() const { return plotted().sweep()->relatesResults() ? 5 : 3; }

void RunPage::showLatest() {
    const bool awaitsDetail = shown() && shown()->loadedShare == 0;
    if (!m_latest || (m_isPaused && !plotted().members().isEmpty() && !awaitsDetail))
        return;
    m_shown = *m_latest;
    m_latest.reset();
    setComparing(false);
    m_header->setRun(m_shown.summary, shown());
    m_log->setRun(shown());
    m_tabs->setRuns(plotted());
    fitLog();
}

void RunPage::setPaused(bool isPaused) {
    if (std::exchange(m_isPaused, isPaused) != isPaused)
        emit pausedChanged(isPaused);
    showLatest();
}

} // namespace tw
