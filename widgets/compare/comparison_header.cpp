#include "compare/comparison_header.h"

#include "analysis/compare/sweep_headline.h"
#include "compare/sweep_painting.h"
#include "run/page_metrics.h"
#include "run/problem_line.h"
#include "shell/actions.h"
#include "theme/box_layout.h"
#include "theme/verdict_mark.h"

#include <QMenu>

namespace tw {
namespace {

/// Makes the button open a menu of these sections. It opens leftwards, to stay over the window.
void addPopup(QAbstractButton* button, const QList<QList<QAction*>>& sections) {
    auto* menu = new QMenu(button);
    for (const QList<QAction*>& section : sections) {
        menu->addActions(section);
        menu->addSeparator();
    }
    QObject::connect(button, &QAbstractButton::clicked, menu, [button, menu] {
        menu->popup(button->mapToGlobal(QPoint(button->width() - menu->sizeHint().width(), button->height() + 2)));
    });
}

} // namespace

ComparisonHeader::ComparisonHeader(const Actions& actions)
    : m_warnings(named("comparisonWarnings", new ProblemLine)), m_stop(named("stopCompared", buttonFor(actions.stop))) {
    addPopup(
        m_export,
        {{actions.exportPage}, {actions.exportCharts, actions.copyCharts}, {actions.exportTable, actions.exportData}});
    addPopup(m_more, {{actions.pause, actions.refresh},
                      {actions.editNote, actions.copyReport, actions.showFolder, actions.tensorBoard},
                      {actions.stacks, actions.addRule, actions.guard, actions.forget}});
    m_title->setFont(uiFont(TextSize::Figure, true));
    m_evidence->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // It gives way before the title does.
    for (QWidget* small : std::initializer_list<QWidget*>{m_scope, m_divergence, m_resume})
        small->setFont(uiFont(TextSize::Small));
    m_export->setProperty("plain", true);
    for (QPushButton* button : {m_export, m_stop, m_openBest}) {
        button->setProperty("slim", button != m_export);
        button->setFocusPolicy(Qt::TabFocus);
    }
    auto* first = makeRow(6, {m_title, spacingItem(6), {m_evidence, 1}, m_export, m_more, m_stop, m_openBest});
    auto* second = makeRow(6, {m_scope, m_divergenceMark, m_divergence, stretchItem(1), m_resume});
    for (QBoxLayout* row : {first, second})
        row->setContentsMargins(kVerdictIndent, 0, 0, 0);
    installLayout(this, {}, makeColumn(3, {first, second, m_warnings}));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    connect(actions.stop, &QAction::enabledChanged, m_stop, &QWidget::setVisible);
    m_stop->setVisible(actions.stop->isEnabled());
    connect(m_resume, &QToolButton::clicked, actions.pause, &QAction::trigger);
    connect(actions.pause, &QAction::toggled, m_resume, &QWidget::setVisible);
    m_resume->hide();
    connect(m_openBest, &QPushButton::clicked, this, [this] {
        if (const std::optional<qsizetype> best = m_sweep ? m_sweep->bestRun() : std::nullopt)
            emit openWanted(RunId(m_sweep->comparison.members[*best].id));
    });
}

void ComparisonHeader::setSweep(const SweepPtr& sweep) {
    m_sweep = sweep;
    retranslate();
}

void ComparisonHeader::clear() {
    m_sweep.reset();
    m_warnings->forgetDismissed();
}

void ComparisonHeader::retranslate() {
    if (!m_sweep)
        return;
    const SweepHeadline headline = headlineOf(*m_sweep);
    m_title->setText(headline.title);
    m_evidence->setText(headline.evidence);
    setTextOrHide(m_scope, headline.scope);
    setTextOrHide(m_divergence, headline.divergence);
    m_divergenceMark->setPixmap(verdictIcon(Verdict::AtRisk).pixmap(QSize(13, 13), devicePixelRatioF()));
    m_divergenceMark->setContentsMargins(headline.scope.isEmpty() ? 0 : 6, 0, 0, 0);
    m_divergenceMark->setVisible(!headline.divergence.isEmpty());
    m_warnings->setLines(Banner::Warning, warningsOf(m_sweep->comparison));
    m_resume->setText(tr("Updates are paused. Resume"));
    m_export->setText(tr("Export"));
    m_export->setIcon(themedIcon(u"download"_s));
    m_more->setLabel(tr("More commands"));
    m_stop->setText(tr("Stop…"));
    m_stop->setIcon(themedIcon(u"stop"_s));
    m_openBest->setText(tr("Open the best run"));
    const std::optional<qsizetype> best = m_sweep->bestRun();
    m_openBest->setVisible(best && areLoaded(m_sweep->comparison.members));
    m_openBest->setToolTip(best ? runToolTip(*m_sweep, *best) : QString());
    update();
}

void ComparisonHeader::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) // The icons have the theme's colours.
        retranslate();
    Translated::changeEvent(event);
}

void ComparisonHeader::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kSide = 20;
    const QRect box(kPageMargin, m_title->geometry().center().y() - kSide / 2 + 1, kSide, kSide);
    QPainter painter(this);
    if (m_sweep && m_sweep->result.winner() && areLoaded(m_sweep->comparison.members))
        paintStar(painter, box, Theme::current().accent);
    else
        themedIcon(u"layers"_s).paint(&painter, box);
}

void ComparisonHeader::resizeEvent(QResizeEvent* /*event*/) {
    const bool isCompact = width() < kLeastRoomyWidth;
    layout()->setContentsMargins(kPageMargin, isCompact ? 8 : 16, kPageMargin, isCompact ? 0 : 4);
}

} // namespace tw
