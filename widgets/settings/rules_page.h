#pragma once

#include "engine/engine.h"
#include "engine/notices/rule_store.h"
#include "theme/banner.h"
#include "theme/box_layout.h"

#include <QComboBox>
#include <QLineEdit>

namespace tw {

/// Edits the user's own rules for notifications. Nothing is stored before save().
class RulesPage final : public QWidget {
    Q_OBJECT
public:
    /// A new rule can be kept to `shownRun`, unless that is empty.
    RulesPage(RuleStore store, const Engine* engine, const RunId& shownRun);

    /// Prepares a rule on the shown run.
    void beginRuleOnRun();
    /// A rule that is typed but not yet added is saved too. If saving fails, the page says why.
    [[nodiscard]] bool save();

private:
    void offerChoices(const RunId& shownRun);
    /// False if the fields do not make a rule.
    bool addMetricRule();
    bool addDeviceRule();
    void add(const UserRule& rule);
    void showRules();
    void showMistake(const QString& sentence);
    /// With the run's name instead of its path, where that is known.
    [[nodiscard]] QString textOf(UserRule rule) const;

    RuleStore m_store;
    const Engine* m_engine;
    QList<UserRule> m_stored;
    QList<UserRule> m_rules;

    Banner* m_banner = named("ruleMistake", new Banner);
    QComboBox* m_metric = named("ruleMetric", new QComboBox);
    QComboBox* m_comparison = named("ruleComparison", new QComboBox);
    QLineEdit* m_limit = named("ruleLimit", new QLineEdit);
    QComboBox* m_run = named("ruleRun", new QComboBox);
    QLineEdit* m_count = named("ruleCount", new QLineEdit);
    QComboBox* m_host = named("ruleHost", new QComboBox);
    QLabel* m_empty = makePlaceholder();
    QBoxLayout* m_list = makeColumn(4, {{m_empty, 1}, stretchItem()});
    QList<QWidget*> m_rows;
};

} // namespace tw
