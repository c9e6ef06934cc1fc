#include "analysis/resuming.h"
#include "run/finding_card.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QAction>
#include <QCheckBox>
#include <QTimer>

namespace tw {
namespace {

/// All findings of a run, the guard's switch and the report.
class HealthTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(HealthTab)

public:
    explicit HealthTab(const TabContext& context);

protected:
    void retranslate() override;
    void refresh() override;

private:
    TabRequests* m_requests;
    QCheckBox* m_guard = named("guard", new QCheckBox);
    QToolButton* m_copy = named("copyReport", makeLink());
    QLabel* m_allWell = named("allWell", makePlaceholder());
    QBoxLayout* m_list = makeColumn(6, {{m_allWell, 1000}, stretchItem(1)});
    QScrollArea* m_scroll = makeScrollArea({}, m_list);
    QList<FindingCard*> m_cards;
};

HealthTab::HealthTab(const TabContext& context) : m_requests(context.requests) {
    m_scroll->setMinimumHeight(1);
    auto* top = makeRow(kUsualSpacing, {m_guard, stretchItem(1), m_copy});
    installLayout(this, {0, 0, 0, 4}, makeColumn(8, {top, {m_scroll, 1}}));

    QAction* guard = context.guard;
    connect(m_guard, &QCheckBox::clicked, guard, &QAction::trigger);
    connect(guard, &QAction::toggled, m_guard, &QCheckBox::setChecked);
    connect(guard, &QAction::enabledChanged, m_guard, &QWidget::setVisible);
    m_guard->setChecked(guard->isChecked());
    m_guard->setVisible(guard->isEnabled());
    connect(m_copy, &QToolButton::clicked, context.copyReport, &QAction::trigger);
    connect(context.copyReport, &QAction::triggered, this, [this] {
        m_copy->setText(tr("Copied"));
        QTimer::singleShot(std::chrono::seconds(1), this, [this] { m_copy->setText(tr("Copy report")); });
    });
    retranslate();
}

void HealthTab::refresh() {
    if (!run())
        return;
    while (m_cards.size() > run()->findings.size())
        delete m_cards.takeLast();
    for (int index = 0; const Finding& finding : run()->findings) {
        if (index == m_cards.size())
            m_list->insertWidget(index, m_cards.emplaceBack(new FindingCard(false, m_requests)));
        m_cards[index++]->setFinding(finding, finding.rule == Finding::Death ? workAtRisk(*run()) : QString());
    }
    m_allWell->setVisible(m_cards.isEmpty());
    m_allWell->setText(
        run()->outage && !run()->isLoaded() ? tr("It is judged once its host can be reached.")
        : !run()->isLoaded()                ? tr("Reading…")
        : run()->curves.isEmpty()           ? tr("Nothing was found, but there are no curves to judge by.")
        : run()->logFile.isEmpty()
            ? tr("Nothing is wrong in its curves. Errors would be in its console log, which is not known.")
            : tr("Nothing is wrong in its curves or its log."));
}

void HealthTab::retranslate() {
    m_scroll->setAccessibleName(tr("Findings"));
    m_guard->setText(tr("Stop it if the loss turns NaN or zero and stays so"));
    m_guard->setToolTip(tr("Only new points count. It acts while this window or a watcher is running."));
    m_copy->setText(tr("Copy report"));
    refresh();
}

const bool registeredHealthTab = registerTab(
    {.position = 40, .name = "health", .title = QT_TRANSLATE_NOOP("Tabs", "&Health"), .make = makeTab<HealthTab>});

} // namespace
} // namespace tw
