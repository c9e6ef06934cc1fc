#include "jobs/run_list.h"

#include "jobs/run_delegate.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace tw {

RunList::RunList(const Engine* engine, const QList<QAction*>& runActions)
    : m_runs(new RunListModel(engine, this)), m_runActions(runActions) {
    setObjectName(u"runList"_s);
    setModel(m_runs);
    setItemDelegate(new RunDelegate(m_runs, this));
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(ExtendedSelection);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);
    setVerticalScrollMode(ScrollPerPixel);
    verticalScrollBar()->setSingleStep(fontMetrics().height() * 2);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // It is invisible until needed, and serves as the right margin.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(m_runs, &RunListModel::aboutToArrange, this, [this] { m_isUpdating = true; });
    connect(m_runs, &RunListModel::arranged, this, [this] {
        m_isUpdating = false;
        markCurrent();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunList::reportSelection);
    // A right click on one of several selected rows leaves the selection as it is, but its menu is about that row.
    connect(this, &QListView::pressed, this, [this](const QModelIndex& index) {
        if (const RunListRow row = rowAt(index); row.kind == RunListRow::Run)
            emit pointedAt(row.ids.value(0));
    });
}

void RunList::reportSelection() {
    if (m_isUpdating)
        return;
    QModelIndexList indexes = selectionModel()->selectedRows();
    std::ranges::sort(indexes, {}, &QModelIndex::row);
    RunIds ids;
    for (qsizetype at = 0; at < indexes.size(); ++at) {
        // A sweep stands for all its runs only while none of them is picked out.
        const RunListRow row = rowAt(indexes[at]);
        const RunListRow next = rowAt(indexes.value(at + 1));
        if (row.kind == RunListRow::Run || !next.isInSweep || !row.ids.contains(next.ids.first()))
            ids += row.ids;
    }
    if (!ids.isEmpty()) {
        m_current = ids;
        emit chosen(ids);
    }
}

void RunList::setCurrent(const RunIds& ids) {
    if (std::exchange(m_current, ids) == ids)
        return;
    m_needsReveal = true;
    m_runs->arrange();
    markCurrent();
}

void RunList::markCurrent() {
    if (m_needsReveal && m_current.size() == 1)
        m_runs->reveal(m_current.first());
    const QScopedValueRollback updating(m_isUpdating, true);
    const QSet<RunId> current(m_current.begin(), m_current.end());
    QItemSelection wanted;
    for (int position = 0; position < m_runs->rowCount(); ++position) {
        const RunListRow& row = m_runs->rows()[position];
        if (row.kind != RunListRow::Project &&
            std::ranges::all_of(row.ids, [&current](const RunId& id) { return current.contains(id); }))
            wanted.select(m_runs->index(position), m_runs->index(position));
    }
    selectionModel()->select(wanted, QItemSelectionModel::ClearAndSelect);
    if (!wanted.isEmpty() && std::exchange(m_needsReveal, false)) {
        selectionModel()->setCurrentIndex(wanted.first().topLeft(), QItemSelectionModel::NoUpdate);
        scrollTo(currentIndex());
    }
}

void RunList::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    const RunListRow row = rowAt(index);
    m_isFolding =
        event->button() == Qt::LeftButton && RunDelegate::foldBox(row, visualRect(index)).contains(event->pos());
    if (m_isFolding)
        m_runs->setOpen(row, !row.isOpen);
    else if (index.isValid() && row.kind != RunListRow::Project)
        QListView::mousePressEvent(event);
}

void RunList::mouseMoveEvent(QMouseEvent* event) {
    m_runs->holdBriefly();
    if (event->buttons() == Qt::NoButton) // A drag would start a comparison of every run that it passes.
        QListView::mouseMoveEvent(event);
}

void RunList::mouseReleaseEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (std::exchange(m_isFolding, false) || !index.isValid() || rowAt(index).kind == RunListRow::Project)
        return;
    QListView::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier) {
        reportSelection(); // The selection is unchanged if the row's runs were marked already.
        emit confirmed();
    }
}

void RunList::keyPressEvent(QKeyEvent* event) {
    const RunListRow row = rowAt(currentIndex());
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (row.kind != RunListRow::Run && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        m_runs->setOpen(row, key == Qt::Key_Right);
    } else if (row.kind == RunListRow::Project && (isEnter || key == Qt::Key_Space)) {
        m_runs->setOpen(row, !row.isOpen);
    } else if (isEnter && !row.ids.isEmpty()) {
        if (!selectionModel()->isSelected(currentIndex()))
            emit chosen(row.ids);
        emit confirmed();
    } else {
        QListView::keyPressEvent(event);
    }
}

void RunList::contextMenuEvent(QContextMenuEvent* event) {
    const RunListRow row = rowAt(event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex());
    if (row.ids.isEmpty())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (row.kind == RunListRow::Run) {
        if (!m_current.contains(row.ids.first()))
            emit chosen(row.ids);
        emit pointedAt(row.ids.first());
        menu->addActions(m_runActions);
    } else {
        menu->addAction(tr("Compare its runs"), this, [this, row] { emit chosen(row.ids); })
            ->setEnabled(row.ids.size() > 1);
        menu->addAction(row.isOpen ? tr("Fold") : tr("Unfold"), this,
                        [this, row] { m_runs->setOpen(row, !row.isOpen); });
    }
    menu->popup(event->globalPos());
}

} // namespace tw
