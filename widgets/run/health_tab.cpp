#include "analysis/resuming.h"
#include "analysis/verdicts.h"
#include "run/check_list.h"
#include "run/checkpoints_section.h"
#include "run/finding_card.h"
#include "run/key_figures.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QAction>
#include <QCheckBox>
#include <QScrollBar>
#include <QTimer>

namespace tw {
namespace {

/// A run's findings, what its verdict rests on, the guard's switch, and its checkpoints.
class HealthTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(HealthTab)

public:
    explicit HealthTab(const TabContext& context);

    [[nodiscard]] QList<QWidget*> controls() const override { return {m_copy}; }
    void reveal(const QString& name) override;

protected:
    void retranslate() override;
    void refresh() override;

private:
    void showChecks();

    TabRequests* m_requests;
    QCheckBox* m_guard = named("guard", new QCheckBox);
    QToolButton* m_copy = named("copyReport", makeLink());
    QBoxLayout* m_list = makeColumn(6, {});
    QLabel* m_checksTitle = makeTitle(TextSize::Normal);
    QLabel* m_checksNote = named("checksNote", makeLabel(Tone::Muted));
    CheckList* m_checks = new CheckList;
    QLabel* m_checkpointsTitle = makeTitle(TextSize::Normal);
    CheckpointsSection* m_checkpoints;
    QScrollArea* m_scroll = nullptr;
    bool m_keepsCheckpointsInView = false; ///< Until the user scrolls, since what is above them may still grow.
    QList<FindingCard*> m_cards;
};

HealthTab::HealthTab(const TabContext& context)
    : m_requests(context.requests), m_checkpoints(new CheckpointsSection(context)) {
    m_scroll =
        makeScrollArea({0, 0, 8, 8}, makeColumn(8, {m_list, makeRow(12, {m_checksTitle, m_checksNote, stretchItem(1)}),
                                                    m_checks, spacingItem(4), m_guard, spacingItem(8),
                                                    m_checkpointsTitle, m_checkpoints, stretchItem(1)}));
    m_scroll->setMinimumHeight(1);
    m_copy->setParent(this);
    m_copy->hide();
    installLayout(this, {}, makeColumn(0, {m_scroll}));
    const QScrollBar* bar = m_scroll->verticalScrollBar();
    connect(bar, &QScrollBar::actionTriggered, this, [this] { m_keepsCheckpointsInView = false; });
    connect(
        bar, &QScrollBar::rangeChanged, this,
        [this] {
            if (m_keepsCheckpointsInView)
                reveal(u"checkpoints"_s);
        },
        Qt::QueuedConnection);
    auto* clock = new QTimer(this); // Ages grow although the run does not change.
    connect(clock, &QTimer::timeout, this, &HealthTab::showChecks);
    clock->start(std::chrono::seconds(1));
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

void HealthTab::reveal(const QString& name) {
    m_keepsCheckpointsInView = name == "checkpoints"_L1;
    m_scroll->verticalScrollBar()->setValue(m_keepsCheckpointsInView ? m_checkpointsTitle->y() : 0);
}

void HealthTab::showChecks() {
    if (!run())
        return;
    const QList<VerdictCheck> checks = checksOf(*run());
    m_checks->setChecks(checks);
    m_checksNote->setText(!checks.isEmpty() ? ageOfUpdate(*run(), QDateTime::currentMSecsSinceEpoch())
                          : run()->outage   ? tr("It is judged once its host can be reached.")
                                            : tr("Reading…"));
}

void HealthTab::refresh() {
    m_checkpoints->setRuns(runs());
    if (!run())
        return;
    while (m_cards.size() > run()->findings.size())
        delete m_cards.takeLast();
    for (int index = 0; const Finding& finding : run()->findings) {
        if (index == m_cards.size())
            m_list->insertWidget(index, m_cards.emplaceBack(new FindingCard(m_requests)));
        m_cards[index++]->setFinding(finding, finding.rule == Finding::Death ? workAtRisk(*run()) : QString());
    }
    m_list->setContentsMargins(0, 0, 0, m_cards.isEmpty() ? 0 : 8);
    showChecks();
}

void HealthTab::retranslate() {
    m_scroll->setAccessibleName(tr("Health"));
    m_checksTitle->setText(tr("What was checked"));
    m_checkpointsTitle->setText(tr("Checkpoints"));
    m_guard->setText(tr("Stop it if the loss turns NaN or zero and stays so"));
    m_guard->setToolTip(tr("Only new points count. It acts while this window or a watcher is running."));
    m_copy->setText(tr("Copy report"));
    refresh();
}

const bool registeredHealthTab = registerTab(
    {.position = 40, .name = "health", .title = QT_TRANSLATE_NOOP("Tabs", "Health"), .make = makeTab<HealthTab>});

} // namespace
} // namespace tw
