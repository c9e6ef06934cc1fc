#include "compare/results_tree.h"

#include "base/lists.h"
#include "theme/controls.h"
#include "theme/table.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QStyle>

#include <numeric>

namespace tw {
namespace {

constexpr int kRowIdsRole = Qt::UserRole + 10;

RunIds idsOfRow(const Sweep& sweep, const ResultsTable::Row& row) {
    return mapped(row.members, [&](qsizetype member) { return sweep.comparison.members[member].id; });
}

bool hasCellWith(const QTreeWidgetItem* item, const QString& text) {
    for (int column = 0; column < item->columnCount(); ++column) {
        if (item->data(column, Qt::AccessibleTextRole).toString().contains(text, Qt::CaseInsensitive))
            return true;
    }
    return item->data(0, ResultsDelegate::kRunNameRole).toString().contains(text, Qt::CaseInsensitive);
}

} // namespace

ResultsTree::ResultsTree() {
    setObjectName(u"sheet"_s);
    setItemDelegate(m_delegate);
    setFrameShape(QFrame::NoFrame);
    setIndentation(0);
    setAllColumnsShowFocus(true);
    setEditTriggers(QAbstractItemView::NoEditTriggers);
    setExpandsOnDoubleClick(false);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    header()->setSectionsClickable(true);
    header()->setSectionsMovable(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setFont(uiFont(TextSize::Small));
    connect(this, &QTreeWidget::itemCollapsed, this, [this](QTreeWidgetItem* group) {
        if (currentItem() && currentItem()->parent() == group) // Commands must not act on a row that is out of sight.
            setCurrentItem(group);
    });
    connect(m_delegate, &ResultsDelegate::renamed, this, [this](const QModelIndex& index, const QString& name) {
        emit renamed(idsOf(itemFromIndex(index)).value(0), name);
    });
}

RunIds ResultsTree::idsOf(const QTreeWidgetItem* item) {
    const bool isVisible = item && !item->isHidden() && !(item->parent() && item->parent()->isHidden());
    return isVisible ? item->data(0, kRowIdsRole).value<RunIds>() : RunIds();
}

QList<QTreeWidgetItem*> ResultsTree::allItems() const {
    QList<QTreeWidgetItem*> all;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        all += topLevelItem(row);
        for (int seed = 0; seed < topLevelItem(row)->childCount(); ++seed)
            all += topLevelItem(row)->child(seed);
    }
    return all;
}

RunIds ResultsTree::listedIds() const {
    RunIds ids;
    for (const QTreeWidgetItem* item : allItems())
        ids += item->childCount() == 0 ? idsOf(item) : RunIds();
    return ids;
}

void ResultsTree::fillRow(QTreeWidgetItem* item, const Sweep& sweep, const ResultsTable& table,
                          const ResultsTable::Row& row) {
    const QList<Member>& members = sweep.comparison.members;
    const auto hidden = std::ranges::count_if(row.members, [&](qsizetype member) { return members[member].isHidden; });
    const Member& first = members[row.members.first()];
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
    item->setData(0, kRowIdsRole, QVariant::fromValue(idsOfRow(sweep, row)));
    item->setData(0, ResultsDelegate::kColourRole, first.colour);
    item->setData(0, ResultsDelegate::kRunNameRole, row.members.size() == 1 ? first.name : QString());
    item->setCheckState(0, hidden == 0                   ? Qt::Checked
                           : hidden < row.members.size() ? Qt::PartiallyChecked
                                                         : Qt::Unchecked);
    for (int place = 0; const qsizetype index : std::as_const(m_columns)) {
        const ResultsTable::Cell& cell = row.cells[index];
        const ResultsTable::Column& column = table.columns[index];
        item->setText(place, cell.text);
        item->setData(place, Qt::AccessibleTextRole, QString(cell.text + u' ' + cell.note).trimmed());
        item->setToolTip(place, plainToolTip(cell.toolTip));
        item->setData(place, Qt::TextAlignmentRole, int(column.isText ? Qt::AlignLeft : Qt::AlignRight));
        item->setData(place, ResultsDelegate::kCellRole, QVariant::fromValue(cell));
        item->setData(place, ResultsDelegate::kWinnerRole,
                      row.isWinner && (place == 0 || column.key == table.resultKey));
        ++place;
    }
}

void ResultsTree::setTable(const SweepPtr& sweep, ResultsTable table, const QList<qsizetype>& columns,
                           bool keepsOrder) {
    // Rows are known by their runs, because they may have moved, or have gained or lost a seed.
    const RunIds before = listedIds();
    const RunId current = currentIds().value(0);
    const bool wasGroupCurrent = currentItem() && currentItem()->childCount() > 0;
    RunIds expanded;
    for (const QTreeWidgetItem* item : allItems())
        expanded += item->isExpanded() && item->childCount() > 0 ? idsOf(item) : RunIds();
    const auto formerPlace = [&](const ResultsTable::Row& row) {
        return size_t(before.indexOf(sweep->comparison.members[row.members.first()].id));
    };
    if (keepsOrder)
        std::ranges::stable_sort(table.rows, {}, formerPlace);

    m_columns = columns;
    m_delegate->setHasArrows(sweep->averagesSeeds());
    if (property("hasArrows") != sweep->averagesSeeds()) {
        setProperty("hasArrows", sweep->averagesSeeds());
        style()->unpolish(header()); // The style sheet does not notice a changed property by itself.
        style()->polish(header());
    }
    setColumnCount(int(columns.size()));
    for (int place = 0; const qsizetype index : columns) {
        headerItem()->setText(place, table.columns[index].title);
        headerItem()->setData(place++, Qt::TextAlignmentRole,
                              int(Qt::AlignVCenter | (table.columns[index].isText ? Qt::AlignLeft : Qt::AlignRight)));
    }
    setRowCount(this, table.rows.size());
    QTreeWidgetItem* wanted = nullptr;
    for (int place = 0; ResultsTable::Group & row : table.rows) {
        QTreeWidgetItem* item = topLevelItem(place++);
        const RunIds ids = idsOfRow(*sweep, row);
        fillRow(item, *sweep, table, row);
        wanted = ids.contains(current) ? item : wanted;
        if (keepsOrder)
            std::ranges::stable_sort(row.seeds, {}, formerPlace);
        while (item->childCount() > row.seeds.size())
            delete item->takeChild(item->childCount() - 1);
        for (int seed = 0; seed < row.seeds.size(); ++seed) {
            QTreeWidgetItem* child = seed < item->childCount() ? item->child(seed) : new QTreeWidgetItem(item);
            fillRow(child, *sweep, table, row.seeds[seed]);
            wanted = !wasGroupCurrent && idsOfRow(*sweep, row.seeds[seed]).first() == current ? child : wanted;
        }
        item->setExpanded(std::ranges::any_of(ids, [&](const RunId& id) { return expanded.contains(id); }));
    }
    if (wanted && wanted->parent() && !wanted->parent()->isExpanded())
        wanted = wanted->parent();
    if (wanted != currentItem()) {
        setAutoScroll(false);
        setCurrentItem(wanted);
        setAutoScroll(true);
    }
    setSearch(m_search);
    measureColumns();
}

void ResultsTree::setSearch(const QString& text) {
    m_search = text;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = topLevelItem(row);
        const bool isMatch = hasCellWith(item, text);
        bool hasMatch = isMatch;
        for (int seed = 0; seed < item->childCount(); ++seed) {
            item->child(seed)->setHidden(!isMatch && !hasCellWith(item->child(seed), text));
            hasMatch = hasMatch || !item->child(seed)->isHidden();
        }
        item->setHidden(!hasMatch);
    }
}

bool ResultsTree::chooseRun(const RunId& id) {
    const QList<QTreeWidgetItem*> all = allItems();
    const auto found = std::ranges::find_if(
        all, [&](const QTreeWidgetItem* item) { return item->childCount() == 0 && idsOf(item).contains(id); });
    if (found == all.end())
        return false;
    setCurrentItem(*found);
    scrollToItem(*found);
    return true;
}

void ResultsTree::showFirstGroup() {
    for (int row = 0; row < topLevelItemCount(); ++row)
        topLevelItem(row)->setExpanded(row == 0);
    setCurrentItem(topLevelItem(0));
    scrollToTop();
}

void ResultsTree::measureColumns() {
    constexpr int kWidestColumn = 420;
    const QList<QTreeWidgetItem*> all = allItems();
    const QFontMetrics titles(m_delegate->captionFont());
    m_leastWidths.clear();
    for (int column = 0; column < columnCount(); ++column) {
        int notes = 0;
        for (const QTreeWidgetItem* item : all)
            notes = qMax(notes, m_delegate->noteWidth(
                                    item->data(column, ResultsDelegate::kCellRole).value<ResultsTable::Cell>().note));
        int width = titles.horizontalAdvance(headerItem()->text(column)) + 18 +
                    (column == 0 ? m_delegate->swatchLeft() + ResultsDelegate::kSwatchWidth : 0);
        for (QTreeWidgetItem* item : all) {
            item->setData(column, ResultsDelegate::kNoteWidthRole, notes);
            width = qMax(width, m_delegate->sizeHint({}, indexFromItem(item, column)).width());
        }
        m_leastWidths += qMin(width, kWidestColumn);
    }
    fitColumns();
}

void ResultsTree::fitColumns() {
    const int spare = qMax(0, viewport()->width() - std::accumulate(m_leastWidths.begin(), m_leastWidths.end(), 0));
    const auto count = int(m_leastWidths.size());
    for (int column = 0; column < count; ++column)
        setColumnWidth(column, m_leastWidths[column] + spare / count + (column == 0 ? spare % count : 0));
}

void ResultsTree::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    fitColumns();
}

void ResultsTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const QRect row(0, option.rect.top(), viewport()->width(), option.rect.height());
    const bool isCurrent = index.siblingAtColumn(0) == currentIndex().siblingAtColumn(0);
    if (!index.parent().isValid() && index.row() > 0)
        painter->fillRect(row.adjusted(0, 0, 0, 1 - row.height()), theme.grid);
    if (isCurrent) {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        paintRowBackground(*painter, row,
                           QStyle::State_Selected | (hasFocus() ? QStyle::State_HasFocus : QStyle::State_None) |
                               (window()->testAttribute(Qt::WA_KeyboardFocusChange) ? QStyle::State_KeyboardFocusChange
                                                                                    : QStyle::State_None),
                           theme.panel);
        painter->restore();
    }
    for (int column = 0; column < columnCount(); ++column) {
        QStyleOptionViewItem cell = option;
        cell.rect = {columnViewportPosition(column), row.top(), columnWidth(column), row.height()};
        cell.state.setFlag(QStyle::State_Open, isExpanded(index.siblingAtColumn(0)));
        m_delegate->paint(painter, cell, index.siblingAtColumn(column));
    }
}

void ResultsTree::toggleHidden(const QTreeWidgetItem* item) {
    if (const RunIds ids = idsOf(item); !ids.isEmpty())
        emit hiddenChanged(ids, item->checkState(0) == Qt::Checked);
}

bool ResultsTree::clickAt(const QPoint& pixel) {
    QTreeWidgetItem* item = itemAt(pixel);
    const int x = pixel.x() - columnViewportPosition(0) - m_delegate->swatchLeft();
    if (!item || x >= ResultsDelegate::kSwatchWidth)
        return false;
    if (x < 0)
        item->setExpanded(!item->isExpanded());
    else
        toggleHidden(item);
    return true;
}

void ResultsTree::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !clickAt(event->pos()))
        QTreeWidget::mousePressEvent(event);
}

void ResultsTree::mouseDoubleClickEvent(QMouseEvent* event) {
    QTreeWidgetItem* item = itemAt(event->pos());
    if (!item || event->button() != Qt::LeftButton || clickAt(event->pos()))
        return;
    if (item->childCount() > 0)
        item->setExpanded(!item->isExpanded());
    else
        editItem(item, 0);
}

} // namespace tw
