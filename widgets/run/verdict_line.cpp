#include "run/verdict_line.h"

#include "base/encoding.h"
#include "base/paths.h"
#include "engine/checkpoint_commands.h"
#include "run/page_metrics.h"
#include "theme/box_layout.h"
#include "theme/verdict_mark.h"

#include <QPainter>

namespace tw {
namespace {

std::optional<Finding> shownFindingOf(const Verdict& verdict) {
    return verdict.finding && !verdict.finding->isDismissed ? verdict.finding : std::nullopt;
}

/// The line of the log that the verdict rests on, or 0.
qint64 logLineOf(const Verdict& verdict, const RunSummary& run) {
    if (verdict.finding)
        return verdict.finding->cause.line;
    if (run.facts.uncaughtErrorLine > 0)
        return run.facts.uncaughtErrorLine;
    return run.status.basis == RunStatus::Log || run.status.basis == RunStatus::Closing ? run.status.line : 0;
}

/// The finding's evidence, and the place in the user's own code.
QString evidenceLineOf(const Finding& finding) {
    const std::optional<CodePlace>& frame = finding.cause.ownFrame;
    return frame ? u"%1:%2 · %3"_s.arg(baseName(frame->file), QString::number(frame->line), evidenceOf(finding))
                 : evidenceOf(finding);
}

bool isShownOnChart(const Finding& finding) {
    return finding.step && finding.cause.text.isEmpty() && finding.rule != Finding::Stalled;
}

ResumeAdvice adviceForResuming(const RunDetail& run) {
    return run.goodCheckpoint ? resumeAdvice(run, *run.goodCheckpoint) : ResumeAdvice();
}

} // namespace

VerdictLine::VerdictLine(TabRequests* requests) : m_requests(requests) {
    m_action->setFocusPolicy(Qt::TabFocus);
    m_action->setProperty("slim", true);
    m_word->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    installLayout(this, {kVerdictIndent, 0, 0, 0}, makeRow(10, {m_word, m_reason, m_why, m_action, stretchItem(1)}));
    connect(m_action, &QPushButton::clicked, this, &VerdictLine::act);
    connect(m_why, &QToolButton::clicked, this, [requests] { emit requests->tabWanted(u"health"_s); });
}

void VerdictLine::setVerdict(const Verdict& verdict, const DetailPtr& run) {
    const Verdict::Kind before = std::exchange(m_verdict, verdict).kind;
    if (before != verdict.kind || !m_run) {
        setTone(m_word, verdict.kind <= Verdict::Failed   ? Tone::Danger
                        : verdict.kind <= Verdict::AtRisk ? Tone::Warning
                                                          : Tone::Normal);
        setTone(m_reason, verdict.kind <= Verdict::AtRisk ? Tone::Normal : Tone::Muted);
    }
    m_run = run;
    m_word->setText(verdict.kind == Verdict::Healthy ? tr("Healthy. You can walk away.") : verdict.word());
    // With a finding, the lines below are taken by its evidence and advice. The figures tell a failure's detail.
    const std::optional<Finding> finding = shownFindingOf(verdict);
    const bool addsDetail = finding && verdict.kind != Verdict::Failed && !verdict.detail.isEmpty() &&
                            !verdict.detail.contains(evidenceOf(*finding));
    m_reason->setText(withoutControls(addsDetail ? tr("%1. %2").arg(verdict.reason, verdict.detail) : verdict.reason));
    m_reason->setVisible(!verdict.reason.isEmpty());
    m_why->setText(tr("See why"));

    const bool reconnects = verdict.action == Verdict::Reconnect && run->outage;
    const bool copiesCommand = verdict.action == Verdict::CopyResumeCommand;
    const ResumeAdvice resuming = copiesCommand ? adviceForResuming(*run) : ResumeAdvice();
    m_action->setText(reconnects ? run->outage->retryText() : verdict.actionText());
    m_action->setToolTip(plainToolTip(QString(resuming.note + u'\n' + resuming.command).trimmed()));
    m_action->setEnabled(!copiesCommand || !resuming.command.isEmpty());
    // The Stop button is always on this line. It turns red when stopping is the thing to do.
    m_action->setVisible(verdict.action != Verdict::NoAction && verdict.action != Verdict::Stop &&
                         verdict.kind != Verdict::TooEarly);
    setAccessibleName(verdict.line());
    update(0, 0, kVerdictIndent, height());
}

void VerdictLine::act() {
    switch (m_verdict.action) {
    case Verdict::ShowLog:
        emit m_requests->logWanted(logLineOf(m_verdict, *m_run));
        break;
    case Verdict::ShowStacks:
        emit m_requests->stacksWanted();
        break;
    case Verdict::CopyResumeCommand: {
        const ResumeAdvice advice = adviceForResuming(*m_run);
        copyToClipboard(advice.command);
        m_action->setText(tr("Copied")); // Until the header's next tick.
        if (!advice.note.isEmpty())      // It says what to do before running the command.
            emit m_requests->tabWanted(u"checkpoints"_s);
        break;
    }
    case Verdict::ShowFinding:
        if (m_verdict.finding && isShownOnChart(*m_verdict.finding))
            emit m_requests->placeWanted(*m_verdict.finding);
        else
            emit m_requests->tabWanted(u"health"_s);
        break;
    case Verdict::Reconnect:
        emit m_requests->reconnectWanted();
        break;
    case Verdict::Attach:
        emit m_requests->attachWanted(true);
        break;
    case Verdict::NoAction:
    case Verdict::Stop:
        break;
    }
}

void VerdictLine::paintEvent(QPaintEvent* /*event*/) {
    constexpr double kSide = 22;
    QPainter painter(this);
    paintVerdictMark(painter, {0, (height() - kSide) / 2, kSide, kSide}, m_verdict.kind,
                     m_run ? m_run->progress() : std::nullopt);
}

VerdictDetail::VerdictDetail(TabRequests* requests) {
    m_advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* first = makeRow(12, {m_evidence, m_show, m_stacks, stretchItem(1), m_more, m_dismiss});
    installLayout(this, {kVerdictIndent, 0, 0, 3}, makeColumn(1, {first, m_advice}));
    connect(m_show, &QToolButton::clicked, this, [this, requests] {
        if (m_finding)
            emit requests->placeWanted(*m_finding);
        else
            emit requests->logWanted(m_logLine);
    });
    connect(m_stacks, &QToolButton::clicked, requests, &TabRequests::stacksWanted);
    connect(m_more, &QToolButton::clicked, this, [requests] { emit requests->tabWanted(u"health"_s); });
    connect(m_dismiss, &QToolButton::clicked, this, [this, requests] {
        if (m_finding)
            emit requests->dismissToggled(m_finding->key(), true);
    });
}

void VerdictDetail::setVerdict(const Verdict& verdict, const RunSummary& run) {
    m_finding = shownFindingOf(verdict);
    m_logLine = logLineOf(verdict, run);
    const bool isQuote = m_finding && !m_finding->cause.text.isEmpty();
    const QString evidence = m_finding    ? evidenceLineOf(*m_finding)
                             : run.outage ? describe(problemOf(run.hostName, *run.outage))
                                          : verdict.detail;
    m_evidence->setFont(isQuote ? fixedFont() : uiFont(TextSize::Normal));
    m_evidence->setText(withoutControls(evidence));
    setTextOrHide(m_advice, withoutControls(m_finding    ? adviceOf(*m_finding)
                                            : run.outage ? verdict.detail
                                                         : QString()));

    const bool isOnChart = m_finding && isShownOnChart(*m_finding) && verdict.action != Verdict::ShowFinding;
    m_show->setText(m_logLine > 0 ? tr("Show in log") : tr("Show on chart"));
    m_show->setVisible(m_logLine > 0 ? verdict.action != Verdict::ShowLog : isOnChart);
    m_stacks->setText(tr("Show stacks"));
    m_stacks->setVisible(verdict.kind == Verdict::Stalled && verdict.action != Verdict::ShowStacks);
    const auto others = std::ranges::count(run.findings, false, &Finding::isDismissed) - 1;
    m_more->setText(tr("%1 more").arg(others));
    m_more->setVisible(m_finding && others > 0);
    m_dismiss->setText(tr("Dismiss"));
    m_dismiss->setVisible(m_finding.has_value());
    setVisible(!evidence.isEmpty());
}

} // namespace tw
