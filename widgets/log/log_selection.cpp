// Selecting and copying in a LogView.
#include "log/log_view.h"

#include "theme/controls.h"

#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>

namespace tw {

std::pair<int, int> LogView::selectedColumns(qint64 serial, const Position& one, const Position& other) {
    const auto [from, to] = std::minmax(one, other);
    if (serial < from.serial || serial > to.serial)
        return {0, 0};
    return {serial == from.serial ? from.column : 0, serial == to.serial ? to.column : RowText::kEnd};
}

LogView::Position LogView::positionAt(const QPoint& point) const {
    const qsizetype index = qMax(0, point.y() - kPadding) / rowHeight();
    const Shown hit = m_shown.value(qMin(index, m_shown.size() - 1));
    if (!hit)
        return m_selectionHead;
    return {hit->row().serial, index >= m_shown.size()
                                   ? RowText::kEnd
                                   : hit->columnAt(point.x() - gutterWidth() + horizontalScrollBar()->value())};
}

void LogView::select(const Position& anchor, const Position& head) {
    m_selectionAnchor = anchor;
    m_selectionHead = head;
    viewport()->update();
}

std::optional<LogRowSpan> LogView::selectionInView() const {
    const auto [from, to] = std::minmax(m_selectionAnchor, m_selectionHead);
    const LogRowSpan inView = placeInView();
    if (to == Position() || from.serial < inView.first || from.serial > inView.last)
        return std::nullopt;
    return LogRowSpan{from.serial, to.serial};
}

void LogView::selectAll() {
    if (m_document)
        select({isLimited() ? m_document->pages().serialAt(firstRow()) : 0, 0}, {m_document->size(), RowText::kEnd});
}

void LogView::copy() {
    if (!m_document || m_selectionAnchor == m_selectionHead)
        return;
    const Position from = qMin(m_selectionAnchor, m_selectionHead);
    const Position to = qMax(m_selectionAnchor, m_selectionHead);
    const bool isFetched = m_document->fetch({from.serial, to.serial}, [from, to](const LogRows& rows) {
        QStringList lines;
        for (const LogRow& row : rows) {
            const auto [begin, end] = selectedColumns(row.serial, from, to);
            lines += row.display().mid(begin, end - begin);
        }
        copyToClipboard(lines.join(u'\n'));
    });
    if (!isFetched)
        emit selectionTooLarge();
}

void LogView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const Position position = positionAt(event->pos());
    select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_selectionAnchor : position, position);
}

void LogView::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    if (const int y = event->pos().y(); y < 0 || y > viewport()->height())
        verticalScrollBar()->triggerAction(y < 0 ? QScrollBar::SliderSingleStepSub : QScrollBar::SliderSingleStepAdd);
    select(m_selectionAnchor, positionAt(event->pos()));
}

void LogView::mouseDoubleClickEvent(QMouseEvent* event) {
    const qint64 serial = positionAt(event->pos()).serial;
    select({serial, 0}, {serial, RowText::kEnd});
}

void LogView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Copy"), QKeySequence::Copy, this, &LogView::copy)
        ->setEnabled(m_selectionAnchor != m_selectionHead);
    menu->addAction(tr("Select all"), QKeySequence::SelectAll, this, &LogView::selectAll);
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

} // namespace tw
