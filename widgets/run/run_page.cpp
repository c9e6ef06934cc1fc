#include "run/run_page.h"
#include "analysis/state.h"
#include "theme/box_layout.h"

namespace tw {
namespace {

bool hasProblemOfKind(const DetailPtr& run, Problem::Kind kind) {
    return run && std::ranges::count(run->problems, kind, &Problem::kind) > 0;
}

} // namespace

RunPage::RunPage(const TabContext& context, QWidget* parent)
    : Translated(Qt::Vertical, parent), m_tabs(new RunTabs(context)), m_log(new LogPanel(context.engine)) {
    m_worst->hide();
    m_outage->setDismissable(false);
    installLayout(m_runHeading, {}, makeColumn(6, {m_header, m_outage, m_worst, m_verdict}));
    addWidget(installLayout(new QWidget, {24, 12, 24, 0},
                            makeColumn(6, {m_comparing, m_runHeading, m_problems, {m_tabs, 1}})));
    addWidget(installLayout(new QWidget, {}, makeColumn(kUsualSpacing, {m_log, m_sheet})));
    connect(m_problems, &Banner::actionClicked, this,
            [this] { emit attachWanted(hasProblemOfKind(shown(), Problem::SeveralFoldersFit)); });
    m_sheet->hide();
    m_comparing->hide();
    setHandleWidth(1);
    setChildrenCollapsible(false);
    setSizes({7500, 2500}); // As shares.
    connect(m_header, &RunHeader::pauseToggled, this, [this] { setPaused(!m_isPaused); });
    connect(m_verdict, &Banner::actionClicked, this, [this] { m_log->showLine(shown()->status.line); });
    connect(m_outage, &Banner::actionClicked, this,
            [this, engine = context.engine] { engine->send(command::Reconnect{shown()->hostName}); });
    connect(m_tabs->requests(), &TabRequests::stepChosen, m_log, &LogPanel::showStep);
    connect(m_tabs, &RunTabs::tabChanged, this, &RunPage::retranslate);
    connect(m_worst, &FindingCard::moreWanted, this, [this] { m_tabs->showTab(u"health"_s); });
    connect(m_tabs->requests(), &TabRequests::placeWanted, this, &RunPage::showPlace);
}

void RunPage::showPlace(const Finding& finding) {
    if (finding.cause.line > 0)
        m_log->showLine(finding.cause.line);
    else
        m_tabs->showStep(finding.step.value_or(0));
}

void RunPage::fitLog(const RunDetail& run) {
    if (!run.outage && !run.isLoaded())
        return;
    const bool hasEnded = isOver(run.state()) && run.isLoaded();
    const bool hasOnlyLog =
        hasEnded && run.curves.isEmpty() && !run.logFile.isEmpty() && m_tabs->currentTab() == "overview"_L1;
    setLogShare(hasOnlyLog ? 9 : hasEnded && run.shownLog.isEmpty() ? 1 : 0);
}

void RunPage::setLogShare(int share) {
    if (std::exchange(m_logShare, share) == share)
        return;
    if (share == 0) {
        restoreState(std::exchange(m_usersSplit, {}));
        return;
    }
    m_usersSplit = split();
    setSizes({1000 * (10 - share), 1000 * share});
}

void RunPage::showRun(const SummaryPtr& run) {
    m_verdict->forgetDismissed();
    m_problems->forgetDismissed();
    m_tabs->resetView();
    m_latest.reset();
    setPaused(false);
    updateRun(run);
}

void RunPage::updateRun(const SummaryPtr& run) {
    if (!run || (run == m_shown.summary && !m_latest))
        return;
    m_latest = Content{PlottedRuns(detailSoFar(run)), run};
    showLatest();
}

void RunPage::updateComparison(const Comparison& comparison) {
    m_latest = Content{PlottedRuns(comparison), nullptr, warningsOf(comparison)};
    showLatest();
}

void RunPage::showLatest() {
    const bool awaitsDetail = shown() && shown()->loadedShare == 0;
    if (!m_latest || (m_isPaused && !plotted().members().isEmpty() && !awaitsDetail))
        return;
    m_shown = *m_latest;
    m_latest.reset();
    for (QWidget* part : std::initializer_list<QWidget*>{m_runHeading, m_log})
        part->setVisible(!plotted().isComparison());
    for (QWidget* part : std::initializer_list<QWidget*>{m_comparing, m_sheet})
        part->setVisible(plotted().isComparison());
    if (shown()) {
        m_header->setRun(m_shown.summary, shown());
        m_log->setRun(shown());
    } else {
        m_header->clear();
        m_log->clear();
        setLogShare(3); // For the table.
    }
    m_tabs->setRuns(plotted());
    retranslate();
}

void RunPage::setPaused(bool isPaused) {
    if (std::exchange(m_isPaused, isPaused) != isPaused)
        emit pausedChanged(isPaused);
    m_header->setPaused(isPaused);
    showLatest();
}

void RunPage::showBanners(const RunDetail& run) {
    m_outage->setLines(Banner::Warning, {run.outage ? describe(problemOf(run.hostName, *run.outage)) : QString()},
                       run.outage && run.outage->needsUser ? tr("Log in") : tr("Try now"));
    // Until the run is read whole, line numbers are not counted and the status may change.
    const Finding* worst = run.isLoaded() && m_tabs->currentTab() != "health"_L1 ? worstOf(run.findings) : nullptr;
    if (worst)
        m_worst->setFinding(*worst, {}, int(std::ranges::count(run.findings, false, &Finding::isDismissed)) - 1);
    m_worst->setVisible(worst != nullptr);
    const RunStatus& status = run.status;
    m_verdict->setLines(status.state == State::Ended ? Banner::Warning : Banner::Note,
                        {run.isLoaded() && status.state != State::Failed ? explain(status) : QString()},
                        status.basis == RunStatus::Log || status.basis == RunStatus::Closing ? tr("Show in log")
                                                                                             : QString());
}

void RunPage::retranslate() {
    QStringList problems = m_shown.warnings;
    if (shown()) {
        showBanners(*shown());
        fitLog(*shown());
        for (const Problem& problem : shown()->problems)
            problems += describe(problem);
    }
    const bool isUndecided =
        hasProblemOfKind(shown(), Problem::SeveralFoldersFit) || hasProblemOfKind(shown(), Problem::SeveralLogsFit);
    m_problems->setLines(Banner::Warning, problems, isUndecided ? tr("Attach…") : QString());
    const QString comparing = tr("Comparing %1 runs").arg(plotted().members().size());
    m_comparing->setText(plotted().isLoaded() ? comparing : tr("%1 (reading…)").arg(comparing));
}

} // namespace tw
