#include "run/health_panel.h"

#include "analysis/resuming.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QScrollArea>
#include <QTimer>

namespace tw {

HealthPanel::HealthPanel(QWidget* parent)
    : Translated(parent), m_guard(new QCheckBox), m_list(new QVBoxLayout(new QWidget)) {
    m_guard->setObjectName(u"guard"_s);
    m_copy->setObjectName(u"copyReport"_s);
    m_allWell->setObjectName(u"allWell"_s);
    m_allWell->setAlignment(Qt::AlignCenter);
    m_allWell->setWordWrap(true);
    m_list->setContentsMargins({});
    m_list->setSpacing(6);
    m_list->addWidget(m_allWell, 1000);
    m_list->addStretch(1);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidget(m_list->parentWidget());
    scroll->setMinimumHeight(1);
    auto* top = new QHBoxLayout;
    top->addWidget(m_guard);
    top->addStretch(1);
    top->addWidget(m_copy);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 4);
    layout->setSpacing(8);
    layout->addLayout(top);
    layout->addWidget(scroll, 1);
    retranslate();
}

void HealthPanel::setActions(QAction* guard, QAction* copyReport) {
    connect(m_guard, &QCheckBox::clicked, guard, &QAction::trigger);
    const auto follow = [this, guard] {
        m_guard->setChecked(guard->isChecked());
        m_guard->setVisible(guard->isEnabled());
    };
    connect(guard, &QAction::changed, this, follow);
    follow();
    connect(m_copy, &QToolButton::clicked, copyReport, &QAction::trigger);
    connect(copyReport, &QAction::triggered, this, [this] {
        m_copy->setText(tr("Copied"));
        QTimer::singleShot(std::chrono::seconds(1), this, [this] { m_copy->setText(tr("Copy report")); });
    });
}

void HealthPanel::setRun(const SnapshotPtr& run) {
    m_run = run;
    if (!run)
        return;
    while (m_cards.size() > run->findings.size())
        delete m_cards.takeLast();
    for (int index = 0; const Finding& finding : run->findings) {
        if (index == m_cards.size()) {
            m_list->insertWidget(index, m_cards.emplaceBack(new FindingCard(false)));
            connect(m_cards.last(), &FindingCard::placeWanted, this, &HealthPanel::placeWanted);
            connect(m_cards.last(), &FindingCard::dismissToggled, this, &HealthPanel::dismissToggled);
        }
        m_cards[index++]->setFinding(finding, finding.rule == Finding::Death ? workAtRisk(*run) : QString());
    }
    m_allWell->setVisible(m_cards.isEmpty());
    m_allWell->setText(
        run->outage && !run->hasDetails        ? tr("It is judged once its host can be reached.")
        : !run->isLoaded() || !run->hasDetails ? tr("Reading…")
        : run->curves.isEmpty()                ? tr("Nothing was found, but there are no curves to judge by.")
        : run->logFile.isEmpty()
            ? tr("Nothing is wrong in its curves. Errors would be in its console log, which is not known.")
            : tr("Nothing is wrong in its curves or its log."));
}

void HealthPanel::retranslate() {
    findChild<QScrollArea*>()->setAccessibleName(tr("Findings"));
    m_guard->setText(tr("Stop it if the loss turns NaN or zero and stays so"));
    m_guard->setToolTip(tr("Only new points count. It lasts while this window is open."));
    m_copy->setText(tr("Copy report"));
    setRun(m_run);
}

} // namespace tw
