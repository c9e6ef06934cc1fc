#include "compare/sheet_panel.h"

#include "theme/box_layout.h"

#include <QAction>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace tw {

SheetPanel::SheetPanel(QWidget* parent) : Translated(parent) {
    m_matching->setSourceModel(m_model);
    m_matching->setSortRole(SheetModel::kSortRole);
    m_matching->setDynamicSortFilter(false);
    m_matching->setFilterKeyColumn(-1);
    m_matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_table->setModel(m_matching);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setAlternatingRowColors(true);
    m_table->setTabKeyNavigation(false);
    m_table->setIconSize({12, 12});
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setHighlightSections(false);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    QHeaderView* header = m_table->horizontalHeader();
    header->setHighlightSections(false);
    header->setResizeContentsPrecision(20);
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(24 * fontMetrics().horizontalAdvance(u'0'));

    auto* top = makeRow(12, {m_title});
    const std::initializer_list<std::tuple<QAction*, Qt::Key, const char*>> commands{
        {m_highlight, Qt::Key_H, "highlight"}, {m_baseline, Qt::Key_B, "baseline"}, {m_rename, Qt::Key_F2, "rename"}};
    for (const auto& [action, key, name] : commands) {
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetShortcut);
        m_table->addAction(action);
        QToolButton* link = named(name, makeLink());
        link->setDefaultAction(action);
        top->addWidget(link);
    }
    top->addStretch(1);
    top->addWidget(m_filter, 1);
    installLayout(this, {24, 6, 24, 6}, makeColumn(2, {top, {m_table, 1}}));

    const auto toggling = [this](RunId ComparisonView::*field) {
        return [this, field] {
            m_view.*field = m_view.*field == currentId() ? RunId() : currentId();
            retranslate();
            emit viewChanged(m_view);
        };
    };
    connect(m_highlight, &QAction::triggered, this, toggling(&ComparisonView::highlighted));
    connect(m_baseline, &QAction::triggered, this, toggling(&ComparisonView::baseline));
    connect(m_rename, &QAction::triggered, this, [this] { m_table->edit(m_table->currentIndex().siblingAtColumn(0)); });
    // The names stay in sight when their column has scrolled away.
    connect(m_table->horizontalScrollBar(), &QScrollBar::valueChanged, this,
            [this](int value) { m_table->verticalHeader()->setVisible(value > m_table->columnWidth(0) / 2); });
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_matching->setFilterFixedString(text.trimmed());
        if (currentId().isEmpty() && !m_isUpdating) // Commands must never act on a row that is out of sight.
            m_table->setCurrentIndex(m_matching->index(0, 0));
        emit rowsChanged();
    });
    connect(m_model, &SheetModel::hiddenToggled, this, [this](const RunId& id, bool isHidden) {
        m_view.hidden.removeAll(id);
        if (isHidden)
            m_view.hidden += id;
        emit viewChanged(m_view);
    });
    connect(header, &QHeaderView::sectionClicked, this, [this](int column) {
        const QString key = m_model->sheet().columns[column].key;
        m_view.isDescending = std::exchange(m_view.sortedBy, key) == key && !m_view.isDescending;
        emit viewChanged(m_view);
        sortRows();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        retranslate();
        if (!m_isUpdating && !currentId().isEmpty())
            emit rowChosen(currentId());
    });
    retranslate();
}

void SheetPanel::addRowActions(const QList<QAction*>& actions) { m_table->addActions(actions); }

RunId SheetPanel::currentId() const { return m_table->currentIndex().data(SheetModel::kIdRole).value<RunId>(); }

void SheetPanel::sortRows() {
    const QList<ScoreSheet::Column>& columns = m_model->sheet().columns;
    const auto found = std::ranges::find(columns, m_view.sortedBy, &ScoreSheet::Column::key);
    const int column = found == columns.end() ? -1 : int(found - columns.begin());
    const Qt::SortOrder order = m_view.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder;
    m_table->horizontalHeader()->setSortIndicatorShown(column >= 0);
    m_table->horizontalHeader()->setSortIndicator(column, order);
    m_matching->sort(column, order);
}

void SheetPanel::setComparison(const Comparison& comparison, const ComparisonView& view, const RunId& chosenId) {
    if (m_table->findChild<QLineEdit*>() && m_table->findChild<QLineEdit*>()->hasFocus()) // A name is being typed.
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    m_view = view;
    m_model->setComparison(comparison, view.baseline);
    if (!m_table->viewport()->underMouse() || currentId().isEmpty()) { // Rows do not move under the pointer.
        sortRows();
        m_table->resizeColumnsToContents();
        m_table->setColumnWidth(0, m_table->columnWidth(0) + 16);
    }
    if (currentId() != chosenId && rowOf(chosenId).isValid())
        m_table->setCurrentIndex(rowOf(chosenId));
    retranslate();
    emit rowsChanged();
}

QModelIndex SheetPanel::rowOf(const RunId& id) const {
    return m_matching->match(m_matching->index(0, 0), SheetModel::kIdRole, QVariant::fromValue(id), 1, Qt::MatchExactly)
        .value(0);
}

void SheetPanel::setCurrent(const RunId& id) {
    if (currentId() == id)
        return;
    const QScopedValueRollback updating(m_isUpdating, true);
    if (!rowOf(id).isValid())
        m_filter->clear();
    m_table->setCurrentIndex(rowOf(id));
}

ScoreSheet SheetPanel::shownSheet() const {
    ScoreSheet sheet{m_model->sheet().columns, {}, {}};
    for (int row = 0; row < m_matching->rowCount(); ++row) {
        const int member = m_matching->mapToSource(m_matching->index(row, 0)).row();
        sheet.rows += m_model->sheet().rows[member];
        sheet.states += m_model->sheet().states[member];
    }
    return sheet;
}

void SheetPanel::retranslate() {
    const RunId id = currentId();
    m_title->setText(tr("Runs"));
    m_table->setAccessibleName(tr("Compared runs"));
    m_filter->setPlaceholderText(tr("Filter rows"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_highlight->setText(!id.isEmpty() && m_view.highlighted == id ? tr("Stop highlighting") : tr("Highlight"));
    m_baseline->setText(!id.isEmpty() && m_view.baseline == id ? tr("No baseline") : tr("Use as baseline"));
    m_rename->setText(tr("Rename"));
    for (QAction* action : {m_highlight, m_baseline, m_rename})
        action->setEnabled(!id.isEmpty());
}

} // namespace tw
