#include "theme/fitted_table.h"

#include "base/encoding.h"
#include "theme/controls.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace tw {
namespace {

constexpr int kFittedColumnGap = 12;

/// A fallback font for Chinese would make the rows taller, and eight devices would no longer fit a small tab.
class EvenRowDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {QStyledItemDelegate::sizeHint(option, index).width(), option.fontMetrics.height() + 7};
    }
};

} // namespace

FittedTable::FittedTable(const QString& name, int columns) : Table(name) {
    setColumnCount(columns + 1);
    hideColumn(columns); // Table does not copy its last column.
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

} // namespace tw
