#include "run/run_header.h"

#include "analysis/verdicts.h"
#include "engine/engine.h"
#include "run/figure_row.h"
#include "run/page_metrics.h"
#include "run/problem_line.h"
#include "run/run_buttons.h"
#include "run/run_notes.h"
#include "run/verdict_line.h"
#include "theme/box_layout.h"

#include <QTimer>

namespace tw {

RunHeader::RunHeader(const Engine* engine, const Actions& actions, TabRequests* requests)
    : m_engine(engine), m_verdict(new VerdictLine(requests)), m_buttons(new RunButtons(actions)),
      m_detail(new VerdictDetail(requests)), m_problems(named("problemsBanner", new ProblemLine)),
      m_notes(new RunNotes(actions)), m_figures(new FigureRow) {
    m_verdict->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_verdict->setFixedHeight(QFontMetrics(uiFont(TextSize::Figure)).height() + 10);
    m_detail->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    installLayout(m_lowerPart, {}, makeColumn(10, {m_notes, m_figures}));
    installLayout(this, {},
                  makeColumn(0, {makeRow(16, {{m_verdict, 1}, m_buttons}), m_detail, m_problems, m_lowerPart}));
    connect(m_notes, &RunNotes::openRequested, this, &RunHeader::openRequested);
    connect(m_figures, &FigureRow::checkpointClicked, this, [requests] { emit requests->tabWanted(u"checkpoints"_s); });
    connect(m_problems, &Banner::actionClicked, this,
            [this, requests] { emit requests->attachWanted(hasProblem(Problem::SeveralFoldersFit)); });
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this] {
        if (isVisible())
            showPresent();
    });
    clock->start(std::chrono::seconds(1));
}

void RunHeader::setRun(const SummaryPtr& summary, const DetailPtr& run) {
    m_summary = summary;
    m_run = run;
    m_notes->setRun(summary, run);
    showPresent();
    showProblems();
}

void RunHeader::takeVerdictAction() { m_verdict->act(); }

void RunHeader::clear() {
    m_summary = m_run = nullptr;
    m_notes->setRun({}, {});
}

void RunHeader::resetView() {
    m_problems->forgetDismissed();
    m_figures->forgetWidths();
}

void RunHeader::copyCommand() { m_notes->copyCommand(); }

void RunHeader::showPresent() {
    if (!m_run)
        return;
    const qint64 nowMs = QDateTime::currentMSecsSinceEpoch();
    const Verdict verdict = verdictOf(*m_summary, nowMs);
    m_verdict->setVerdict(verdict, m_run);
    m_detail->setVerdict(verdict, *m_summary);
    m_buttons->setUrgesStop(verdict.action == Verdict::Stop);
    m_buttons->setAge(ageOfUpdate(*m_run, nowMs));
    m_figures->setFigures(keyFiguresOf(*m_run, m_engine->devices().value(m_run->hostName).devices, nowMs),
                          m_run->outage.has_value());
}

bool RunHeader::hasProblem(Problem::Kind kind) const {
    return m_run && std::ranges::count(m_run->problems, kind, &Problem::kind) > 0;
}

void RunHeader::showProblems() {
    QStringList lines;
    for (const Problem& problem : m_run ? m_run->problems : Problems())
        lines += describe(problem);
    const bool isUndecided = hasProblem(Problem::SeveralFoldersFit) || hasProblem(Problem::SeveralLogsFit);
    m_problems->setLines(Banner::Warning, lines, isUndecided ? tr("Attach…") : QString());
}

void RunHeader::resizeEvent(QResizeEvent* /*event*/) {
    const bool isCompact = width() < kLeastRoomyWidth;
    m_buttons->setCompact(isCompact);
    m_figures->setCompact(isCompact);
    layout()->setContentsMargins(kPageMargin, isCompact ? 10 : 16, kPageMargin, isCompact ? 4 : 10);
}

void RunHeader::retranslate() {
    m_figures->forgetWidths();
    showPresent();
    showProblems();
}

} // namespace tw
