#include "compare/sheet_panel.h"

#include "base/lists.h"
#include "theme/box_layout.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>

namespace tw {

SheetPanel::SheetPanel(QWidget* title) {
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(14 * fontMetrics().horizontalAdvance(u'0'));
    m_columns->setProperty("choice", true);
    m_count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    for (QWidget* small : std::initializer_list<QWidget*>{m_count, m_search, m_columns})
        small->setFont(uiFont(TextSize::Small));
    installLayout(
        this, {},
        makeColumn(4, {makeRow(8, {title, {m_count, 1}, m_search, m_bestIs, m_columns, m_rowMenu}), {m_tree, 1}}));
    addRowCommands();
    connectTable();
    connect(m_columns->menu(), &QMenu::aboutToShow, this, &SheetPanel::fillColumnMenu);
    connect(m_bestIs, &ChoiceMenu::chosen, this, [this](const QString& role) {
        m_view.choices.role = role;
        m_view.choices.filter.result.reset();
        m_view.sortedBy.clear();
        m_isRearranged = true;
        emit viewChanged(m_view);
    });
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_tree->setSearch(text.trimmed());
        // Commands must never act on a row that is out of sight.
        if (const RunIds listed = m_tree->listedIds();
            m_tree->currentIds().isEmpty() && !listed.isEmpty() && !m_isUpdating)
            m_tree->chooseRun(listed.first());
        showRowCommands();
        emit rowsChanged();
    });
}

void SheetPanel::addRowCommands() {
    const std::initializer_list<std::pair<QAction*, Qt::Key>> commands{{m_open, Qt::Key_Return},
                                                                       {m_hide, Qt::Key_Space},
                                                                       {m_highlight, Qt::Key_H},
                                                                       {m_baseline, Qt::Key_B},
                                                                       {m_rename, Qt::Key_F2}};
    for (const auto& [action, key] : commands) {
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
        m_tree->addAction(action);
    }
    connect(m_rowMenu, &QToolButton::clicked, this, [this] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(m_tree->actions());
        menu->popup(m_rowMenu->mapToGlobal(QPoint(m_rowMenu->width() - menu->sizeHint().width(), m_rowMenu->height())));
    });
    connect(m_open, &QAction::triggered, this, [this] { emit openWanted(currentId()); });
    connect(m_hide, &QAction::triggered, m_tree, &ResultsTree::toggleCurrent);
    connect(m_highlight, &QAction::triggered, this, [this] {
        m_view.highlighted = isCurrentHighlighted() ? RunIds() : m_tree->currentIds();
        emit viewChanged(m_view);
    });
    connect(m_baseline, &QAction::triggered, this, [this] {
        m_view.baseline = m_view.baseline == currentId() ? RunId() : currentId();
        emit viewChanged(m_view);
    });
    connect(m_rename, &QAction::triggered, this, [this] { m_tree->editItem(m_tree->currentItem(), 0); });
}

void SheetPanel::connectTable() {
    connect(m_tree, &ResultsTree::renamed, this, &SheetPanel::renamed);
    connect(m_tree, &ResultsTree::hiddenChanged, this, [this](const RunIds& ids, bool areHidden) {
        m_view.hidden.removeIf([&](const RunId& id) { return ids.contains(id); });
        m_view.hidden += areHidden ? ids : RunIds();
        emit viewChanged(m_view);
    });
    connect(m_tree->header(), &QHeaderView::sectionClicked, this,
            [this](int place) { sortBy(m_table.columns[m_shownColumns[place]].key); });
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this] {
        if (m_isUpdating)
            return;
        showRowCommands();
        if (const RunIds ids = m_tree->currentIds(); !ids.isEmpty())
            emit rowChosen(ids.first());
        emit rowsChanged();
    });
}

void SheetPanel::addRowActions(const QList<QAction*>& actions) { m_tree->addActions(actions); }

RunId SheetPanel::currentId() const {
    const RunIds ids = m_tree->currentIds();
    return ids.size() == 1 ? ids.first() : RunId();
}

bool SheetPanel::isCurrentHighlighted() const {
    return !m_view.highlighted.isEmpty() && m_view.highlighted == m_tree->currentIds();
}

bool SheetPanel::isShown(const ResultsTable::Column& column) const {
    return &column == &m_table.columns.first() || m_view.shownColumns.contains(column.key) ||
           (column.isUsual && !m_view.hiddenColumns.contains(column.key));
}

std::pair<QString, bool> SheetPanel::sortOrder() const {
    if (m_table.indexOf(m_view.sortedBy) >= 0)
        return {m_view.sortedBy, m_view.isDescending};
    return {m_sweep->result.outcome == SweepResult::NotComparable ? QString() : m_table.resultKey,
            !isLowerBetter(m_sweep->result.role)};
}

void SheetPanel::sortBy(const QString& key) {
    const auto [before, wasDescending] = sortOrder();
    m_view.sortedBy = key;
    m_view.isDescending = before == key && !wasDescending;
    showTable(false);
    emit viewChanged(m_view);
}

void SheetPanel::fillColumnMenu() {
    QMenu* menu = m_columns->menu();
    menu->clear();
    QMenu* sorting = menu->addMenu(tr("Sort by"));
    connect(menu, &QMenu::aboutToShow, sorting, &QObject::deleteLater); // QMenu::clear() leaves submenus.
    menu->addSeparator();
    for (const ResultsTable::Column& column : std::as_const(m_table.columns)) {
        if (isShown(column))
            sorting->addAction(menuText(column.title), this, [this, key = column.key] { sortBy(key); });
        if (&column == &m_table.columns.constFirst())
            continue;
        QAction* action = menu->addAction(menuText(column.title), this, [this, key = column.key](bool isOn) {
            (isOn ? m_view.hiddenColumns : m_view.shownColumns).removeAll(key);
            (isOn ? m_view.shownColumns : m_view.hiddenColumns) += key;
            emit viewChanged(m_view);
        });
        action->setCheckable(true);
        action->setChecked(isShown(column));
    }
}

void SheetPanel::showTable(bool keepsOrder) {
    const QScopedValueRollback updating(m_isUpdating, true);
    ResultsTable shown = m_table;
    const auto [key, isDescending] = sortOrder();
    if (const qsizetype column = shown.indexOf(key); column >= 0) {
        shown.sort(column, isDescending);
        shown.columns[column].title.prepend(isDescending ? u"↓ "_s : u"↑ "_s);
    }
    m_shownColumns.clear();
    for (qsizetype column = 0; column < shown.columns.size(); ++column) {
        if (isShown(m_table.columns.at(column)))
            m_shownColumns += column;
    }
    m_tree->setTable(m_sweep, shown, m_shownColumns, keepsOrder);
}

void SheetPanel::setSweep(const SweepPtr& sweep, const ComparisonView& view, const RunId& chosenId) {
    m_view = view;
    if (m_tree->isRenaming())
        return;
    const bool wasRead =
        m_sweep && m_sweep->runs.size() == sweep->runs.size() && areLoaded(m_sweep->comparison.members);
    m_sweep = sweep;
    m_sheet = sheetOf(sweep->comparison, view.baseline);
    m_table = resultsTableOf(*sweep, m_sheet, view.baseline);
    const bool isRearranged = std::exchange(m_isRearranged, false);
    showTable(!isRearranged && m_tree->viewport()->underMouse() && wasRead);
    {
        const QScopedValueRollback updating(m_isUpdating, true);
        // A long table starts at its top. A short one starts on the run from which the user came.
        constexpr qsizetype kMostRowsOfShortTable = 5;
        const bool startsAtTop = sweep->averagesSeeds() || sweep->runs.size() > kMostRowsOfShortTable;
        m_hasShownLeader = m_hasShownLeader && startsAtTop;
        if (startsAtTop && !m_hasShownLeader) {
            m_tree->showFirstGroup();
            m_hasShownLeader = sweep->runs.size() == view.ids.size() && areLoaded(sweep->comparison.members);
        } else if (!m_tree->currentIds().contains(chosenId) && m_tree->currentIds().size() < 2 &&
                   (!sweep->averagesSeeds() || !m_tree->currentIds().isEmpty())) {
            m_tree->chooseRun(chosenId);
        }
    }
    retranslate();
    if (const RunIds ids = m_tree->currentIds(); !ids.isEmpty() && !ids.contains(chosenId))
        emit rowChosen(ids.first());
    emit rowsChanged();
}

void SheetPanel::leaveEvent(QEvent* /*event*/) {
    if (m_sweep && !m_tree->isRenaming())
        showTable(false);
}

void SheetPanel::clear() {
    const QScopedValueRollback updating(m_isUpdating, true);
    m_sweep.reset();
    m_hasShownLeader = false;
    m_tree->clear();
}

void SheetPanel::setCurrent(const RunId& id) {
    const QScopedValueRollback updating(m_isUpdating, true);
    if (!m_tree->chooseRun(id)) {
        m_search->clear();
        if (!m_tree->chooseRun(id))
            m_tree->setCurrentItem(nullptr);
    }
    showRowCommands();
    emit rowsChanged();
}

ScoreSheet SheetPanel::shownSheet() const {
    ScoreSheet sheet{m_sheet.columns, {}, {}};
    const RunIds all = m_sweep ? mapped(m_sweep->comparison.members, &Member::id) : RunIds();
    for (const RunId& id : m_tree->listedIds()) {
        sheet.rows += m_sheet.rows[all.indexOf(id)];
        sheet.states += m_sheet.states[all.indexOf(id)];
    }
    return sheet;
}

void SheetPanel::showRowCommands() {
    const RunIds ids = m_tree->currentIds();
    const bool areHidden = std::ranges::any_of(ids, [this](const RunId& id) { return m_view.hidden.contains(id); });
    m_open->setText(tr("Open the run"));
    m_hide->setText(areHidden ? tr("Show on the charts") : tr("Hide from the charts"));
    m_highlight->setText(isCurrentHighlighted() ? tr("Stop highlighting") : tr("Highlight"));
    m_baseline->setText(ids == RunIds{m_view.baseline} ? tr("No baseline") : tr("Use as baseline"));
    m_rename->setText(tr("Rename"));
    for (QAction* action : {m_open, m_hide, m_highlight, m_baseline, m_rename})
        action->setEnabled(action == m_hide || action == m_highlight ? !ids.isEmpty() : ids.size() == 1);
}

void SheetPanel::retranslate() {
    m_tree->setAccessibleName(tr("Compared runs"));
    m_search->setPlaceholderText(tr("Filter rows"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_columns->setText(tr("Columns"));
    m_rowMenu->setLabel(tr("Commands for the chosen row"));
    showRowCommands();
    if (!m_sweep)
        return;
    const auto all = int(m_sweep->runs.size());
    const QString runs = m_sweep->passingCount() < all ? tr("%1 of %2 runs").arg(m_sweep->passingCount()).arg(all)
                                                       : tr("%n run(s)", nullptr, all);
    m_count->setText(m_sweep->averagesSeeds() ? tr("%n group(s), %1", nullptr, int(m_table.rows.size())).arg(runs)
                                              : runs);
    m_bestIs->setChoices(tr("Best is"),
                         mapped(m_sweep->result.roles,
                                [](const QString& role) {
                                    const QString words = isLowerBetter(role) ? tr("lowest %1") : tr("highest %1");
                                    return ChoiceMenu::Choice{role, words.arg(resultWords(role))};
                                }),
                         m_sweep->result.role);
    m_bestIs->setVisible(!m_sweep->result.roles.isEmpty());
}

} // namespace tw
