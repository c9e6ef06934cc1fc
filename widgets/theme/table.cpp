#include "theme/table.h"

#include "base/encoding.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

namespace tw {

Table::Table(const QString& name, QWidget* parent) : QTreeWidget(parent) {
    setObjectName(name);
    setFrameShape(QFrame::NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setSelectionMode(QAbstractItemView::ExtendedSelection);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionsMovable(false);
}

void Table::setContents(const QStringList& titles, const QList<QStringList>& rows, int textColumns) {
    setColumnCount(int(titles.size()) + 1); // An empty last column takes the spare width.
    while (topLevelItemCount() > rows.size())
        delete takeTopLevelItem(topLevelItemCount() - 1);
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
        fill(row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this), rows[row]);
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
    QApplication::clipboard()->setText(lines.join(u'\n'));
}

} // namespace tw
