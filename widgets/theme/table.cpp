#include "theme/table.h"

#include "base/encoding.h"
#include "theme/controls.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

namespace tw {
namespace {

constexpr int kFittedColumnGap = 12;

/// Fixes the row height. A fallback font for Chinese would make rows taller, and eight devices would no longer fit in a
/// small tab.
class EvenRowDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {QStyledItemDelegate::sizeHint(option, index).width(), option.fontMetrics.height() + 7};
    }
};

} // namespace

Table::Table(const QString& name, QWidget* parent) : QTreeWidget(parent) {
    setObjectName(name);
    setFrameShape(QFrame::NoFrame);
    setMinimumHeight(1);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setSelectionMode(QAbstractItemView::ExtendedSelection);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionsMovable(false);
}

void Table::setContents(const QStringList& titles, const QList<QStringList>& rows, int textColumns) {
    setColumnCount(int(titles.size()) + 1); // An empty last column takes the spare width.
    setRowCount(this, rows.size());
    const auto fill = [&](QTreeWidgetItem* item, const QStringList& cells) {
        for (int column = 0; column < columnCount(); ++column) {
            const bool isText = column < textColumns;
            const QString text = withoutControls(cells.value(column));
            item->setText(column, isText ? QString(text + u"    "_s) : QString(u"    "_s + text));
            item->setData(column, Qt::TextAlignmentRole,
                          int((isText ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter));
        }
    };
    fill(headerItem(), titles);
    for (int row = 0; row < rows.size(); ++row)
        fill(topLevelItem(row), rows[row]);
    viewport()->update(); // Qt leaves the first cell of a new row unpainted.
}

void Table::keyPressEvent(QKeyEvent* event) {
    if (event != QKeySequence::Copy) {
        QTreeWidget::keyPressEvent(event);
        return;
    }
    QStringList lines;
    for (QTreeWidgetItemIterator item(this, QTreeWidgetItemIterator::Selected); *item; ++item) {
        QStringList cells;
        for (int column = 0; column + 1 < columnCount(); ++column)
            cells += (*item)->text(column).trimmed();
        lines += cells.join(u'\t');
    }
    copyToClipboard(lines.join(u'\n'));
}

FittedTable::FittedTable(const QString& name, int columns) : Table(name) {
    setColumnCount(columns + 1);
    hideColumn(columns); // A dummy column, because Table leaves out its last column when copying.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAutoScroll(false);
    setItemDelegate(new EvenRowDelegate(this));
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setMinimumSectionSize(1);
    forgetWidths();
    connect(this, &QTreeView::expanded, this, &FittedTable::fit);
    connect(this, &QTreeView::collapsed, this, &FittedTable::fit);
}

void FittedTable::setCell(QTreeWidgetItem* item, int column, const QString& text, const QString& toolTip) {
    item->setText(column, withoutControls(text));
    item->setToolTip(column, plainToolTip(toolTip));
}

void FittedTable::setFigure(QTreeWidgetItem* item, int column, const QString& text) {
    item->setText(column, text);
    item->setData(column, Qt::TextAlignmentRole, int(Qt::AlignRight | Qt::AlignVCenter));
}

void FittedTable::fit() {
    executeDelayedItemsLayout();
    int height = header()->sizeHint().height();
    for (QModelIndex row = model()->index(0, 0); row.isValid(); row = indexBelow(row))
        height += rowHeight(row);
    setFixedHeight(height);
    for (int column = 0; column + 2 < columnCount(); ++column) {
        const int needed = qMax(sizeHintForColumn(column), header()->sectionSizeHint(column)) + kFittedColumnGap;
        if (!isColumnHidden(column) && needed > columnWidth(column))
            setColumnWidth(column, needed);
    }
}

void FittedTable::forgetWidths() {
    for (int column = 0; column + 2 < columnCount(); ++column)
        setColumnWidth(column, 1);
}

void FittedTable::changeEvent(QEvent* event) {
    Table::changeEvent(event);
    if (event->type() == QEvent::LanguageChange) {
        forgetWidths();
        fit();
    }
}

QString wholeOrDash(std::optional<double> value, const QString& unit) {
    return value ? QString(QString::number(qRound64(*value)) + unit) : u"–"_s;
}

void setRowCount(QTreeWidget* tree, qsizetype count) {
    while (tree->topLevelItemCount() > count)
        delete tree->takeTopLevelItem(tree->topLevelItemCount() - 1);
    while (tree->topLevelItemCount() < count)
        new QTreeWidgetItem(tree);
}

} // namespace tw
