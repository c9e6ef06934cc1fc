#include "settings/rules_page.h"

#include "base/encoding.h"

#include <QAbstractItemView>
#include <QGridLayout>
#include <QStyledItemDelegate>

namespace tw {

RulesPage::RulesPage(RuleStore store, const Engine* engine, const RunId& shownRun)
    : m_store(std::move(store)), m_engine(engine) {
    offerChoices(shownRun);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    m_limit->setPlaceholderText(tr("Value"));
    m_limit->setFixedWidth(10 * digit);
    m_count->setPlaceholderText(tr("Number"));
    m_count->setFixedWidth(10 * digit);
    const std::initializer_list<std::pair<QWidget*, QString>> names{
        {m_metric, tr("Metric")}, {m_comparison, tr("Comparison")},     {m_limit, tr("Value")},
        {m_run, tr("Runs")},      {m_count, tr("Number of free GPUs")}, {m_host, tr("Hosts")}};
    for (const auto& [field, name] : names)
        field->setAccessibleName(name);
    for (QComboBox* box : {m_metric, m_run, m_host}) { // A long name must not widen the dialog.
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(11);
    }
    QPushButton* addOnMetric = named("addMetricRule", makeButton(tr("Add"), this, [this] { addMetricRule(); }));
    QPushButton* addOnDevices = named("addDeviceRule", makeButton(tr("Add"), this, [this] { addDeviceRule(); }));
    addOnMetric->setAccessibleName(tr("Add the rule on a metric"));
    addOnDevices->setAccessibleName(tr("Add the rule on free GPUs"));
    auto* form = new QGridLayout;
    form->setSpacing(8);
    form->addLayout(makeRow(8, {{m_metric, 1}, m_comparison, m_limit}), 0, 0);
    form->addWidget(m_run, 0, 1);
    form->addWidget(addOnMetric, 0, 2);
    form->addLayout(makeRow(8, {m_count, {makeLabel(Tone::Normal, tr("or more GPUs are free")), 1}}), 1, 0);
    form->addWidget(m_host, 1, 1);
    form->addWidget(addOnDevices, 1, 2);
    form->setColumnStretch(0, 1);

    m_banner->setDismissable(false);
    m_empty->setText(tr("No rules yet. Failures, stalls and ends are announced without any."));
    QScrollArea* scroll = makeScrollArea({}, m_list);
    scroll->setFocusPolicy(Qt::NoFocus);
    installLayout(
        this, {},
        makeColumn(8, {makeTitle(TextSize::Figure, tr("Tell me when")),
                       form,
                       m_banner,
                       spacingItem(12),
                       makeTitle(TextSize::Figure, tr("Your rules")),
                       {scroll, 1},
                       makeParagraph(Tone::Muted,
                                     tr("A rule on a metric notifies you once for each launch of a run. A rule on "
                                        "GPUs notifies you each time that they become free."))}));
    const RuleStore::Loaded loaded = m_store.load();
    m_rules = m_stored = loaded.rules;
    showMistake(loaded.problem ? describe(*loaded.problem) : QString());
    showRules();
}

void RulesPage::offerChoices(const RunId& shownRun) {
    const SummaryPtr run = m_engine->snapshot(shownRun);
    const bool isOpen = run && !isOver(run->state());
    QStringList metrics{u"eval_loss"_s, u"loss"_s, u"reward"_s, u"grad_norm"_s};
    if (run && !run->latest.isEmpty()) {
        metrics.removeIf([&](const QString& role) { return !run->latest.contains(role); });
        metrics += run->latest.keys();
        metrics.removeDuplicates();
    }
    m_metric->setEditable(true);
    m_metric->setItemDelegate(new QStyledItemDelegate(m_metric)); // The default delegate ignores the style sheet.
    m_metric->view()->setObjectName(u"typedChoices"_s);
    m_metric->setInsertPolicy(QComboBox::NoInsert);
    m_metric->addItems(metrics);
    m_comparison->addItems({tr("is below"), tr("is above")}); // In the order of UserRule::Kind.
    m_run->addItem(tr("in any run"));
    if (isOpen && !shownRun.key.startsWith("task:"_L1)) // A job that has no folder yet will get another id.
        m_run->addItem(tr("in %1").arg(withoutControls(run->shownName())), shownRun.text());
    m_host->addItem(tr("on any host"));
    for (const QString& name : m_engine->hosts().keys())
        m_host->addItem(tr("on %1").arg(name), name);
}

void RulesPage::beginRuleOnRun() {
    m_run->setCurrentIndex(m_run->count() - 1);
    m_limit->setFocus();
}

bool RulesPage::addMetricRule() {
    bool hasLimit = false;
    const UserRule rule{UserRule::Kind(m_comparison->currentIndex()), m_metric->currentText().trimmed(),
                        m_limit->text().toDouble(&hasLimit), m_run->currentData().toString()};
    if (!hasLimit || !rule.isValid()) {
        showMistake(tr("Choose a metric, and type a value such as 0.5 or 1e-3."));
        (rule.metric.isEmpty() ? static_cast<QWidget*>(m_metric) : m_limit)->setFocus();
        return false;
    }
    m_limit->clear();
    add(rule);
    return true;
}

bool RulesPage::addDeviceRule() {
    const UserRule rule{UserRule::FreeDevices, {}, double(m_count->text().toInt()), m_host->currentData().toString()};
    if (!rule.isValid()) {
        showMistake(tr("Type how many GPUs you need, such as 4."));
        m_count->setFocus();
        return false;
    }
    m_count->clear();
    add(rule);
    return true;
}

void RulesPage::add(const UserRule& rule) {
    if (!m_rules.contains(rule))
        m_rules += rule;
    showMistake({});
    showRules();
}

QString RulesPage::textOf(UserRule rule) const {
    const SummaryPtr run = m_engine->snapshot(RunId::fromText(rule.scope));
    if (run && rule.kind != UserRule::FreeDevices)
        rule.scope = run->shownName();
    return withoutControls(rule.text());
}

void RulesPage::showRules() {
    for (QWidget* row : std::exchange(m_rows, {})) {
        row->hide();
        row->deleteLater();
    }
    m_empty->setVisible(m_rules.isEmpty());
    QWidget* previous = findChild<QWidget*>(u"addDeviceRule"_s); // New widgets go last in the tab order, after Save.
    for (const UserRule& rule : std::as_const(m_rules)) {
        auto* text = named("ruleText", new ElidedLabel(Tone::Normal, Qt::ElideMiddle));
        text->setText(textOf(rule));
        QToolButton* remove = named("removeRule", makeLink());
        remove->setText(tr("Remove"));
        remove->setAccessibleName(tr("Remove the rule: %1").arg(text->text()));
        connect(remove, &QToolButton::clicked, this, [this, rule] {
            m_rules.removeAll(rule);
            m_limit->setFocus();
            showRules();
        });
        m_rows += installLayout(new QWidget, {}, makeRow(12, {{text, 1}, remove}));
        m_list->insertWidget(int(m_rows.size()) - 1, m_rows.last());
        setTabOrder(std::exchange(previous, remove), remove);
    }
}

void RulesPage::showMistake(const QString& sentence) { m_banner->setLines(Banner::Warning, {sentence}); }

bool RulesPage::save() {
    if ((!m_limit->text().isEmpty() && !addMetricRule()) || (!m_count->text().isEmpty() && !addDeviceRule()))
        return false;
    if (m_rules == m_stored)
        return true;
    QList<UserRule> added = m_rules;
    QList<UserRule> removed = m_stored;
    added.removeIf([this](const UserRule& rule) { return m_stored.contains(rule); });
    removed.removeIf([this](const UserRule& rule) { return m_rules.contains(rule); });
    const SaveOutcome saved = m_store.change(added, removed);
    if (saved.isSaved)
        m_stored = m_rules;
    else if (saved.problem)
        showMistake(describe(*saved.problem));
    return saved.isSaved;
}

} // namespace tw
