#include "log/log_view.h"

#include "logs/severity.h"
#include "runs/log_source.h"
#include "theme/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextLayout>

namespace tw {
namespace {

constexpr int kPadding = 6;

QColor colourOf(const LogRow& row) {
    const Theme& theme = Theme::current();
    if (row.kind == LogRow::Progress)
        return theme.accent;
    const Severity severity = severityOf(view(row.text));
    return severity == Severity::Error ? theme.danger : severity == Severity::Warning ? theme.warning : theme.text;
}

} // namespace

LogView::LogView(QWidget* parent) : QAbstractScrollArea(parent) {
    setObjectName(u"logView"_s);
    setFont(fixedFont());
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // Its coming and going would move the end of the log.
    viewport()->setCursor(Qt::IBeamCursor);
    horizontalScrollBar()->setSingleStep(4 * fontMetrics().averageCharWidth());
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (!m_isAdjusting)
            setFollowing(value == verticalScrollBar()->maximum());
    });
}

void LogView::setLog(const LogSnapshot& log) {
    const qint64 top = verticalScrollBar()->value();
    const qint64 topSerial = top < rowCount() ? rowAt(top).serial : 0;
    const bool isAnother = log.file != m_log.file || log.generation != m_log.generation;
    m_log = log;
    m_firstRow = qMax<qint64>(0, log.rows.size() - maxLogLines().value_or(log.rows.size()));
    if (isAnother) {
        m_anchor = m_head = {};
        m_widestRow = 0;
        setFollowing(true);
    }
    updateScrollBars(log.rows.rowOf(topSerial) - m_firstRow);
}

void LogView::setEmptyText(const QString& text) {
    m_emptyText = text;
    viewport()->update();
}

void LogView::setFollowing(bool follows) {
    if (std::exchange(m_isFollowing, follows) == follows)
        return;
    updateScrollBars(verticalScrollBar()->value());
    emit followingChanged(follows);
}

void LogView::showLine(qint64 line) {
    qint64 row = rowCount() - 1;
    while (row > 0 && (rowAt(row).line > line || (rowAt(row).kind == LogRow::Progress && rowAt(row - 1).line >= line)))
        --row;
    if (row < 0)
        return;
    setFollowing(false);
    select({rowAt(row).serial, 0}, {rowAt(row).serial, kRowEnd});
    updateScrollBars(row - verticalScrollBar()->pageStep() * 2 / 3);
}

int LogView::rowHeight() const { return fontMetrics().height() + 4; }

int LogView::gutterWidth() const {
    const qint64 lastLine = rowCount() > 0 ? rowAt(rowCount() - 1).line : 0;
    return fontMetrics().horizontalAdvance(QString::number(qMax<qint64>(lastLine, 999))) + 4 * kPadding;
}

void LogView::updateScrollBars(qint64 topRow) {
    const QScopedValueRollback adjusting(m_isAdjusting, true);
    const int page = qMax(1, (viewport()->height() - kPadding) / rowHeight());
    verticalScrollBar()->setPageStep(page);
    verticalScrollBar()->setRange(0, int(qMax<qint64>(0, rowCount() - page)));
    verticalScrollBar()->setValue(m_isFollowing ? verticalScrollBar()->maximum() : int(topRow));
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setRange(0, qMax(0, m_widestRow + gutterWidth() + kPadding - viewport()->width()));
    horizontalScrollBar()->setEnabled(horizontalScrollBar()->maximum() > 0);
    viewport()->update();
}

void LogView::layOut(QTextLayout& layout, const LogRow& row) const {
    const QString text = row.display();
    layout.setText(text.size() > kLongestShownRow ? QString(text.left(kLongestShownRow) + u'…') : text);
    layout.setFont(font());
    QTextOption option;
    option.setWrapMode(QTextOption::NoWrap);
    option.setTextDirection(Qt::LeftToRight);
    layout.setTextOption(option);
    layout.beginLayout();
    layout.createLine();
    layout.endLayout();
}

std::pair<int, int> LogView::selectedColumns(const LogRow& row, int length) const {
    const auto [from, to] = std::minmax(m_anchor, m_head);
    if (row.serial < from.serial || row.serial > to.serial)
        return {0, 0};
    return {row.serial == from.serial ? qMin(from.column, length) : 0,
            row.serial == to.serial ? qMin(to.column, length) : length};
}

void LogView::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(viewport());
    if (rowCount() == 0) {
        painter.setFont(uiFont(TextSize::Normal));
        painter.setPen(theme.mutedText);
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
        return;
    }
    const int gutter = gutterWidth();
    const int widestBefore = m_widestRow;
    const qint64 top = verticalScrollBar()->value();
    for (qint64 index = top; index < qMin(rowCount(), top + verticalScrollBar()->pageStep() + 1); ++index) {
        const LogRow& row = rowAt(index);
        const int y = kPadding + int(index - top) * rowHeight();
        const int baseline = y + 2 + fontMetrics().ascent();
        painter.setClipping(false);
        if (index == 0 || rowAt(index - 1).line != row.line) {
            const QString number = QString::number(row.line);
            painter.setPen(theme.mutedText);
            painter.drawText(gutter - 2 * kPadding - fontMetrics().horizontalAdvance(number), baseline, number);
        }
        QTextLayout layout;
        layOut(layout, row);
        const QTextLine line = layout.lineAt(0);
        const double left = gutter - horizontalScrollBar()->value();
        painter.setClipRect(viewport()->rect().adjusted(gutter, 0, 0, 0));
        if (const auto [from, to] = selectedColumns(row, int(layout.text().size())); from < to)
            painter.fillRect(
                QRectF(left + line.cursorToX(from), y, line.cursorToX(to) - line.cursorToX(from), rowHeight()),
                theme.selection);
        painter.setPen(colourOf(row));
        layout.draw(&painter, QPointF(left, baseline - line.ascent()));
        m_widestRow = qMax(m_widestRow, int(line.naturalTextWidth()));
    }
    if (m_widestRow != widestBefore)
        QMetaObject::invokeMethod(
            this, [this] { updateScrollBars(verticalScrollBar()->value()); }, Qt::QueuedConnection);
}

void LogView::resizeEvent(QResizeEvent* /*event*/) { updateScrollBars(verticalScrollBar()->value()); }

LogView::Position LogView::positionAt(const QPoint& point) const {
    const qint64 row = verticalScrollBar()->value() + qint64(std::floor(double(point.y() - kPadding) / rowHeight()));
    if (rowCount() == 0 || row >= rowCount())
        return {m_log.rows.nextSerial() - 1, kRowEnd};
    const LogRow& hit = rowAt(qMax<qint64>(0, row));
    QTextLayout layout;
    layOut(layout, hit);
    const int column = layout.lineAt(0).xToCursor(point.x() - gutterWidth() + horizontalScrollBar()->value());
    return {hit.serial, column > kLongestShownRow ? kRowEnd : column};
}

void LogView::select(const Position& anchor, const Position& head) {
    m_anchor = anchor;
    m_head = head;
    viewport()->update();
}

void LogView::selectAll() {
    if (rowCount() > 0)
        select({rowAt(0).serial, 0}, {rowAt(rowCount() - 1).serial, kRowEnd});
}

QString LogView::selectedText() const {
    const auto [from, to] = std::minmax(m_anchor, m_head);
    QStringList lines;
    for (qint64 index = qMax(m_firstRow, m_log.rows.rowOf(from.serial)); index < m_log.rows.rowOf(to.serial + 1);
         ++index) {
        const QString text = m_log.rows.at(index).display();
        const auto [begin, end] = selectedColumns(m_log.rows.at(index), int(text.size()));
        lines += text.mid(begin, end - begin);
    }
    return lines.join(u'\n');
}

void LogView::copy() const {
    if (m_anchor != m_head)
        QApplication::clipboard()->setText(selectedText());
}

void LogView::keyPressEvent(QKeyEvent* event) {
    if (event == QKeySequence::Copy)
        copy();
    else if (event == QKeySequence::SelectAll)
        selectAll();
    else if (event->key() == Qt::Key_Home)
        verticalScrollBar()->setValue(0);
    else if (event->key() == Qt::Key_End)
        setFollowing(true);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void LogView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const Position position = positionAt(event->pos());
    select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : position, position);
}

void LogView::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    if (const int y = event->pos().y(); y < 0 || y > viewport()->height())
        verticalScrollBar()->triggerAction(y < 0 ? QScrollBar::SliderSingleStepSub : QScrollBar::SliderSingleStepAdd);
    select(m_anchor, positionAt(event->pos()));
}

void LogView::mouseDoubleClickEvent(QMouseEvent* event) {
    const qint64 serial = positionAt(event->pos()).serial;
    select({serial, 0}, {serial, kRowEnd});
}

void LogView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Copy"), QKeySequence::Copy, this, &LogView::copy)->setEnabled(m_anchor != m_head);
    menu->addAction(tr("Select all"), QKeySequence::SelectAll, this, &LogView::selectAll);
    menu->popup(event->globalPos());
}

} // namespace tw
