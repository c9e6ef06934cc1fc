#include "run/finding_card.h"

#include "base/encoding.h"
#include "base/literals.h"
#include "theme/banner.h"
#include "theme/box_layout.h"

#include <QPainter>
#include <QTimer>

namespace tw {

FindingCard::FindingCard(TabRequests* requests) {
    m_headline->setFont(uiFont(TextSize::Normal, true));
    auto* top = makeRow(12, {{m_headline, 1}, m_stacks, m_show, m_dismiss});
    installLayout(this, {34, 4, 8, 6}, makeColumn(4, {top, m_evidence, m_ownFrame, m_advice}));
    for (QLabel* label : {m_evidence, m_ownFrame, m_advice})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(m_show, &QToolButton::clicked, this, [this, requests] { emit requests->placeWanted(m_finding); });
    connect(m_stacks, &QToolButton::clicked, requests, &TabRequests::stacksWanted);
    connect(m_dismiss, &QToolButton::clicked, this,
            [this, requests] { emit requests->dismissToggled(m_finding.key(), !m_finding.isDismissed); });
    auto* clock = new QTimer(this); // A stall's duration grows although the run does not change.
    connect(clock, &QTimer::timeout, this, [this] {
        if (isVisible() && m_finding.rule == Finding::Stalled)
            retranslate();
    });
    clock->start(std::chrono::seconds(5));
}

void FindingCard::setFinding(const Finding& finding, const QString& remark) {
    m_finding = finding;
    m_remark = remark;
    retranslate();
    update();
}

void FindingCard::retranslate() {
    const bool isQuote = !m_finding.cause.text.isEmpty();
    QStringList advice{falloutOf(m_finding), adviceOf(m_finding), m_remark};
    advice.removeAll(QString());
    const std::optional<CodePlace>& frame = m_finding.cause.ownFrame;
    m_headline->setText(withoutControls(headlineOf(m_finding)));
    m_ownFrame->setText(withoutControls(ownFrameOf(m_finding)));
    m_ownFrame->setVisible(frame && !m_finding.isDismissed);
    m_evidence->setFont(isQuote ? fixedFont() : uiFont(TextSize::Normal));
    m_evidence->setText(withoutControls(evidenceOf(m_finding)));
    m_advice->setText(advice.join(u'\n'));
    m_evidence->setVisible(!m_finding.isDismissed);
    m_advice->setVisible(!m_finding.isDismissed);
    m_show->setText(m_finding.cause.line > 0 ? tr("Show in log") : tr("Show on chart"));
    m_show->setVisible(m_finding.cause.line > 0 || (m_finding.step && !isQuote && m_finding.rule != Finding::Stalled));
    m_stacks->setText(tr("Show stacks"));
    m_stacks->setVisible(m_finding.rule == Finding::Stalled);
    m_dismiss->setText(m_finding.isDismissed ? tr("Restore") : tr("Dismiss"));
    setAccessibleName(m_headline->text());
}

void FindingCard::paintEvent(QPaintEvent* /*event*/) {
    if (!m_finding.isDismissed) {
        Banner::paintBackground(this, Banner::Level(m_finding.level), m_headline->geometry().center().y() + 1);
        return;
    }
    QPainter painter(this);
    paintPanel(painter, rect());
}

} // namespace tw
