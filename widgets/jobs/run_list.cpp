#include "jobs/run_list.h"

#include "jobs/run_delegate.h"
#include "theme/box_layout.h"
#include "theme/theme.h"

#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

namespace tw {

RunList::RunList(const Engine* engine, const QList<QAction*>& rowActions, QWidget* parent)
    : Translated(parent), m_model(new RunListModel(this)), m_matching(new QSortFilterProxyModel(this)) {
    setObjectName(u"sidePanel"_s);
    m_matching->setSourceModel(m_model);
    m_matching->setFilterRole(RunListModel::SearchRole);
    m_matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_filter->setClearButtonEnabled(true);
    m_filter->setAcceptDrops(false);
    m_heading->setFont(uiFont(TextSize::Small, true));
    m_view->setModel(m_matching);
    m_view->setItemDelegate(new RunDelegate(m_view));
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setUniformItemSizes(true);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_compareAll->setFont(uiFont(TextSize::Small));
    connect(m_compareAll, &QToolButton::clicked, this, &RunList::compareAllWanted);
    m_view->setMouseTracking(true);
    m_view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->addActions(rowActions);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* top = makeColumn(12, {m_filter, makeRow(kUsualSpacing, {{m_heading, 1}, m_compareAll}), m_empty});
    top->setContentsMargins(12, 12, 12, 0);
    installLayout(this, {}, makeColumn(kUsualSpacing, {top, {m_view, 1}}));

    connect(engine, &Engine::runChanged, this, &RunList::setRun);
    connect(engine, &Engine::runRemoved, this, &RunList::removeRun);
    // A right click on one of several selected rows leaves the selection as it is, but its menu is about that row.
    connect(m_view, &QListView::pressed, this,
            [this](const QModelIndex& row) { emit pointedAt(row.data(RunListModel::IdRole).toString()); });
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        const QScopedValueRollback updating(m_isUpdating, true);
        m_matching->setFilterFixedString(text.trimmed());
        markCurrent();
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        QModelIndexList rows = m_view->selectionModel()->selectedRows();
        std::ranges::sort(rows, {}, &QModelIndex::row);
        QStringList ids;
        for (const QModelIndex& row : std::as_const(rows))
            ids += row.data(RunListModel::IdRole).toString();
        if (!m_isUpdating && !ids.isEmpty())
            emit chosen(ids);
    });
    retranslate();
}

void RunList::setRun(const QString& id, const SummaryPtr& run) {
    const QScopedValueRollback updating(m_isUpdating, true);
    const bool isNew = !m_model->indexOf(id).isValid();
    m_model->setRun(id, run);
    if (isNew || !m_filter->text().isEmpty())
        markCurrent();
    if (isNew && !m_view->underMouse()) // Rows that arrive above it would push the selected one out of view.
        m_view->scrollTo(m_view->currentIndex());
}

void RunList::removeRun(const QString& id) {
    const QScopedValueRollback updating(m_isUpdating, true);
    m_model->removeRun(id);
    markCurrent();
}

void RunList::setCurrent(const QStringList& ids) {
    const QScopedValueRollback updating(m_isUpdating, true);
    m_current = ids;
    markCurrent();
}

QString RunList::firstId() const { return m_model->index(0).data(RunListModel::IdRole).toString(); }

QStringList RunList::listedIds() const {
    QStringList ids;
    for (int row = 0; row < m_matching->rowCount(); ++row)
        ids += m_matching->index(row, 0).data(RunListModel::IdRole).toString();
    return ids;
}

void RunList::markCurrent() {
    QItemSelection wanted;
    for (const QString& id : std::as_const(m_current)) {
        if (const QModelIndex index = m_matching->mapFromSource(m_model->indexOf(id)); index.isValid())
            wanted.select(index, index);
    }
    QItemSelectionModel* marks = m_view->selectionModel();
    const QModelIndexList rows = wanted.indexes();
    if (marks->selectedRows().size() != rows.size() ||
        !std::ranges::all_of(rows, [marks](const QModelIndex& row) { return marks->isSelected(row); })) {
        marks->setCurrentIndex(rows.value(0), QItemSelectionModel::NoUpdate);
        marks->select(wanted, QItemSelectionModel::ClearAndSelect);
    }
    m_compareAll->setVisible(m_matching->rowCount() > 1);
    m_empty->setVisible(m_matching->rowCount() == 0);
    m_empty->setText(m_model->rowCount() == 0 ? tr("Running and opened runs are listed here.")
                                              : tr("No run matches. Try a shorter filter."));
}

void RunList::retranslate() {
    m_filter->setPlaceholderText(tr("Filter runs"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_heading->setText(tr("RUNS"));
    m_compareAll->setText(tr("Compare"));
    m_compareAll->setToolTip(tr("Compares the listed runs. To choose some, click them with Ctrl or Shift."));
    m_view->setAccessibleName(tr("Runs"));
    m_view->viewport()->update();
    setCurrent(m_current);
}

} // namespace tw
