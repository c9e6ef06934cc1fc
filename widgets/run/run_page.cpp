#include "run/run_page.h"
#include "analysis/state.h"
#include "theme/theme.h"

#include <QBoxLayout>

namespace tw {

RunPage::RunPage(QWidget* parent) : Translated(Qt::Vertical, parent), m_tabs(new RunTabs), m_log(new LogPanel) {
    m_worst->setObjectName(u"worstFinding"_s);
    m_worst->hide();
    m_verdict->setObjectName(u"verdictBanner"_s);
    m_problems->setObjectName(u"problemsBanner"_s);
    m_outage->setObjectName(u"outageBanner"_s);
    m_outage->setDismissable(false);
    auto* upper = new QWidget;
    auto* layout = new QVBoxLayout(upper);
    layout->setContentsMargins(24, 12, 24, 0);
    layout->setSpacing(6);
    m_comparing->setObjectName(u"comparing"_s);
    m_comparing->setFont(uiFont(TextSize::Title, true));
    layout->addWidget(m_comparing);
    layout->addWidget(m_header);
    layout->addWidget(m_outage);
    layout->addWidget(m_worst);
    layout->addWidget(m_verdict);
    layout->addWidget(m_problems);
    layout->addWidget(m_tabs, 1);
    addWidget(upper);
    auto* lower = new QVBoxLayout(new QWidget);
    lower->setContentsMargins({});
    lower->addWidget(m_log);
    lower->addWidget(m_sheet);
    m_sheet->hide();
    m_comparing->hide();
    addWidget(lower->parentWidget());
    setHandleWidth(1);
    setChildrenCollapsible(false);
    setSizes({7500, 2500}); // As shares.
    connect(m_header, &RunHeader::pauseToggled, this, [this] { setPaused(!m_isPaused); });
    connect(m_verdict, &Banner::actionClicked, this, [this] { m_log->showLine(m_shown->verdict.line); });
    connect(m_outage, &Banner::actionClicked, this, [this] { m_shown->host->reconnect(); });
    connect(m_tabs, &RunTabs::stepChosen, m_log, &LogPanel::showStep);
    connect(m_tabs, &RunTabs::tabChanged, this, &RunPage::retranslate);
    connect(m_worst, &FindingCard::moreWanted, this, [this] { m_tabs->showTab(RunTabs::Health); });
    connect(m_worst, &FindingCard::placeWanted, this, &RunPage::showPlace);
    connect(m_worst, &FindingCard::dismissToggled, this, &RunPage::dismissToggled);
    connect(m_tabs->health(), &HealthPanel::placeWanted, this, &RunPage::showPlace);
    connect(m_tabs->health(), &HealthPanel::dismissToggled, this, &RunPage::dismissToggled);
}

void RunPage::showPlace(const Finding& finding) {
    if (finding.cause.line > 0)
        m_log->showLine(finding.cause.line);
    else
        m_tabs->showStep(finding.step.value_or(0));
}

void RunPage::fitLog() {
    if (m_shown->members.isEmpty() && !m_shown->outage && (!m_shown->hasDetails || !m_shown->isLoaded()))
        return;
    const bool isOver = tw::isOver(m_shown->state()) && m_shown->hasDetails;
    const bool isBare =
        isOver && m_shown->curves.isEmpty() && !m_shown->logFile.isEmpty() && m_tabs->currentTab() == RunTabs::Overview;
    const int logShare = !m_shown->members.isEmpty() ? 3 : isBare ? 9 : isOver && m_shown->log.file.isEmpty() ? 1 : 0;
    if (std::exchange(m_logShare, logShare) == logShare)
        return;
    if (logShare == 0) {
        restoreState(std::exchange(m_usersSplit, {}));
        return;
    }
    m_usersSplit = split();
    setSizes({1000 * (10 - logShare), 1000 * logShare});
}

void RunPage::showRun(const SnapshotPtr& run) {
    m_verdict->forgetDismissed();
    m_problems->forgetDismissed();
    m_tabs->resetView();
    m_latest = run;
    setPaused(false);
}

void RunPage::updateRun(const SnapshotPtr& run) {
    m_latest = run;
    if (!run || run == m_shown || (m_isPaused && m_shown && m_shown->hasDetails))
        return;
    m_shown = run;
    const bool isOneRun = run->members.isEmpty();
    for (QWidget* part : std::initializer_list<QWidget*>{m_header, m_log, m_comparing, m_sheet})
        part->setVisible(isOneRun == (part == m_header || part == m_log));
    m_header->setRun(run);
    m_tabs->setRun(run);
    m_log->setRun(run);
    retranslate();
}

void RunPage::setComparisonWarnings(const QStringList& warnings) { m_warnings = warnings; }

void RunPage::setPaused(bool isPaused) {
    if (std::exchange(m_isPaused, isPaused) != isPaused)
        emit pausedChanged(isPaused);
    m_header->setPaused(isPaused);
    updateRun(m_latest);
}

void RunPage::retranslate() {
    if (!m_shown)
        return;
    const std::optional<Outage>& outage = m_shown->outage;
    m_outage->setLines(Banner::Warning, {outage ? describe(problemOf(m_shown->hostName, *outage)) : QString()},
                       outage && outage->needsUser ? tr("Log in") : tr("Try now"));
    const Verdict& verdict = m_shown->verdict;
    // A summary's line numbers are not counted, and a verdict on half a run is none.
    const bool isSettled = m_shown->members.isEmpty() && m_shown->hasDetails && m_shown->isLoaded();
    const Findings& findings = m_shown->findings;
    const Finding* worst = isSettled && m_tabs->currentTab() != RunTabs::Health ? worstOf(findings) : nullptr;
    if (worst)
        m_worst->setFinding(*worst, {}, int(std::ranges::count(findings, false, &Finding::isDismissed)) - 1);
    m_worst->setVisible(worst != nullptr);
    m_verdict->setLines(verdict.state == State::Ended && verdict.basis != Verdict::LastStep ? Banner::Warning
                                                                                            : Banner::Note,
                        {isSettled && verdict.state != State::Failed ? explain(verdict) : QString()},
                        verdict.basis == Verdict::Log ? tr("Show in log") : QString());
    fitLog();
    const QString comparing = tr("Comparing %1 runs").arg(m_shown->members.size());
    m_comparing->setText(m_shown->isLoaded() ? comparing : tr("%1 (reading…)").arg(comparing));
    QStringList problems = m_shown->members.isEmpty() ? QStringList() : m_warnings;
    for (const Problem& problem : m_shown->problems)
        problems += describe(problem);
    m_problems->setLines(Banner::Warning, problems);
}

} // namespace tw
