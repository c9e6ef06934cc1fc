#include "log/log_view.h"

#include "base/lists.h"
#include "theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace tw {

LogView::LogView(QWidget* parent) : QAbstractScrollArea(parent) {
    setObjectName(u"logView"_s);
    setFont(fixedFont());
    setFrameShape(QFrame::NoFrame);
    // If the scroll bars appeared and disappeared, the end of the log would move.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setCursor(Qt::IBeamCursor);
    horizontalScrollBar()->setSingleStep(4 * fontMetrics().averageCharWidth());
    m_fetchWait.setSingleShot(true);
    m_fetchWait.setInterval(150);
    connect(&m_fetchWait, &QTimer::timeout, this, [this] { place(false); });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &LogView::scrollTo);
}

void LogView::setDocument(LogDocument* document) {
    m_document = document;
    m_shown.clear();
    m_revealed.reset();
    m_widestRow = 0;
    m_isLimitLifted = false;
    select({}, {});
    setFollowing(true);
    if (document) {
        connect(document, &LogDocument::changed, this, [this] {
            placeMarks();
            place();
        });
        connect(document, &LogDocument::found, this, &LogView::reveal);
        connect(document, &LogDocument::replaced, this, [this] {
            select({}, {});
            if (m_anchorSerial >= m_document->size()) // Keep the position, unless the new file is too short for it.
                setFollowing(true);
        });
    }
    placeMarks();
    place();
}

void LogView::setEmptyText(const QString& text) {
    if (std::exchange(m_emptyText, text) != text)
        viewport()->update();
}

qint64 LogView::firstRow() const {
    const std::optional<qint64> limit = m_isLimitLifted || !m_document ? std::nullopt : maxLogLines();
    return limit ? qMax<qint64>(0, m_document->pages().rowCount() - *limit) : 0;
}

qint64 LogView::rowCount() const { return m_document ? m_document->pages().rowCount() - firstRow() : 0; }

QStringList LogView::shownRows() const {
    return mapped(m_shown, [](const Shown& shown) { return shown ? shown->text() : QString(); });
}

void LogView::setFollowing(bool follows) {
    if (std::exchange(m_isFollowing, follows) == follows)
        return;
    m_revealed.reset();
    if (follows) // A search may have scrolled to the end of a long line.
        horizontalScrollBar()->setValue(0);
    place();
    emit followingChanged(follows);
}

void LogView::reveal(const LogRowSpan& target, bool scrollsToMatch) {
    setFollowing(false);
    m_revealed = target;
    m_scrollsToMatch = scrollsToMatch;
    m_isLimitLifted = m_isLimitLifted || m_document->pages().rowOf(target.first) < firstRow();
    if (const LogRowSpan inView = placeInView();
        target.first <= inView.first || target.last >= inView.last || m_shown.contains(nullptr) || !scrollsToMatch) {
        m_anchorSerial = target.first;
        m_anchorRows = -pageRows() / 2;
    }
    place();
}

LogRowSpan LogView::placeInView() const {
    if (!m_document)
        return {};
    return {m_document->pages().serialAt(m_topRow), m_document->pages().serialAt(m_topRow + pageRows() - 1)};
}

void LogView::scrollTo(int value) {
    if (!m_document)
        return;
    const qint64 row = firstRow() + value;
    const LogPages& pages = m_document->pages();
    // For a short move, count rows from a loaded row. That is exact even if the rows in between are still estimated.
    const qint64 from =
        pages.rowAt(m_topRow) && qAbs(row - m_topRow) <= qint64(2) * pageRows() && value > 0 ? m_topRow : row;
    m_anchorSerial = value == 0 && !isLimited() ? 0 : pages.serialAt(from);
    m_anchorRows = row - from;
    m_revealed.reset();
    if (const bool isAtEnd = value == verticalScrollBar()->maximum(); std::exchange(m_isFollowing, isAtEnd) != isAtEnd)
        emit followingChanged(isAtEnd);
    place();
}

void LogView::place(bool mayWait) {
    const qint64 first = firstRow();
    const qint64 end = first + rowCount();
    const qint64 lastTop = qMax(first, end - pageRows());
    m_topRow = m_isFollowing || !m_document
                   ? lastTop
                   : qBound(first, m_document->pages().rowOf(m_anchorSerial) + m_anchorRows, lastTop);
    const qint64 shownEnd = qMin(end, m_topRow + pageRows() + 1);
    bool isComplete = true;
    if (m_document) {
        m_document->want(m_topRow, pageRows() + 1);
        for (qint64 row = m_topRow; row < shownEnd; ++row)
            isComplete = isComplete && m_document->pages().rowAt(row);
    }
    // If nothing is on screen yet, show the last rows at once. The rows before them may be behind a gigabyte of redrawn
    // bars.
    const bool isFirstFill = m_document && shownEnd > 0 && m_document->pages().rowAt(shownEnd - 1) &&
                             (m_shown.isEmpty() || m_shown.contains(nullptr));
    if (isComplete || isFirstFill || !mayWait) {
        m_fetchWait.stop();
        takeRows(shownEnd);
        emit rowsShown();
    } else if (!m_fetchWait.isActive()) {
        m_fetchWait.start();
    }
    if (m_document && (m_isFollowing || (isComplete && m_anchorRows != 0 && m_document->filteredShare() >= 1))) {
        m_anchorSerial = m_document->pages().serialAt(m_topRow);
        m_anchorRows = 0;
    }

    QScrollBar* bar = verticalScrollBar();
    const QSignalBlocker blocker(bar);
    const auto ticks = [first](qint64 row) { return int(qMin<qint64>(row - first, std::numeric_limits<int>::max())); };
    bar->setPageStep(pageRows());
    bar->setRange(0, ticks(lastTop));
    bar->setValue(ticks(m_topRow));
    bar->setEnabled(bar->maximum() > 0);
    viewport()->update();
}

void LogView::takeRows(qint64 end) {
    const PatternPtr search = m_document && m_document->matches() ? m_document->matches()->query().pattern : nullptr;
    const QList<Shown> before = std::exchange(m_shown, {});
    for (qint64 index = m_topRow; index < end; ++index) {
        const LogRow* row = m_document->pages().rowAt(index);
        const auto same =
            std::ranges::find_if(before, [&](const Shown& old) { return old && row && old->shows(*row, search); });
        m_shown += same != before.end() ? *same : row ? std::make_shared<const RowText>(*row, font(), search) : nullptr;
        m_widestRow = qMax(m_widestRow, row ? int(m_shown.last()->width()) : 0);
    }
    QScrollBar* bar = horizontalScrollBar();
    const int room = viewport()->width() - gutterWidth() - kMarkWidth - kPadding;
    bar->setPageStep(room);
    bar->setRange(0, qMax(0, m_widestRow - room));
    bar->setEnabled(bar->maximum() > 0);
    if (!m_revealed || m_shown.contains(nullptr) || m_document->filteredShare() < 1)
        return;
    const LogRowSpan target = *std::exchange(m_revealed, std::nullopt);
    if (const Shown hit = m_shown.value(qMin(m_document->pages().rowOf(target.first), end - 1) - m_topRow)) {
        select({hit->row().serial, 0}, {qMax(hit->row().serial, target.last), RowText::kEnd});
        const double x = m_scrollsToMatch ? hit->firstMatchX().value_or(0) : 0;
        if (x < bar->value() || x > bar->value() + room * 0.85)
            bar->setValue(x < room * 0.85 ? 0 : int(x) - room / 2);
    }
}

void LogView::placeMarks() {
    m_marks.clear();
    if (!m_document || !m_document->matches())
        return;
    const qint64 first = firstRow();
    const auto rows = double(qMax<qint64>(rowCount(), 1));
    for (const qint64 serial : m_document->matches()->samples()) {
        if (const qint64 row = m_document->pages().rowOf(serial) - first; row >= 0)
            m_marks += qMin(1.0, (double(row) + 0.5) / rows);
    }
}

int LogView::gutterWidth() const {
    // While the log is being indexed, leave room for the estimated total number of lines.
    const double lines = m_document ? double(m_document->lastLine()) / qMax(1e-4, m_document->indexedShare()) : 0;
    return fontMetrics().horizontalAdvance(QString::number(qMax<qint64>(qint64(lines), 999))) + 4 * kPadding;
}

void LogView::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(viewport());
    if (m_shown.isEmpty() || !m_document) {
        painter.setFont(uiFont(TextSize::Normal));
        painter.setPen(theme.mutedText);
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
        return;
    }
    const int markRoom = qMin(viewport()->height(), kPadding + int(qMin<qint64>(rowCount(), 1000)) * rowHeight()) - 2;
    for (int lastY = -1; const double share : std::as_const(m_marks)) {
        if (const auto y = int(share * markRoom); std::exchange(lastY, y) != y)
            painter.fillRect(viewport()->width() - kMarkWidth, y, kMarkWidth, 2, theme.matchMark);
    }
    const int gutter = gutterWidth();
    std::optional<qint64> lastLine;
    for (int y = kPadding - rowHeight(); const Shown& shown : std::as_const(m_shown)) {
        y += rowHeight();
        painter.setClipping(false);
        if (!shown) {
            painter.fillRect(gutter, y + 4, (viewport()->width() - gutter) / 2, rowHeight() - 8, theme.grid);
            continue;
        }
        if (const auto line = m_document->lineOf(shown->row()); std::exchange(lastLine, line) != line && line) {
            const QString number = QString::number(*line);
            painter.setPen(theme.mutedText);
            painter.drawText(gutter - 2 * kPadding - fontMetrics().horizontalAdvance(number),
                             y + 2 + fontMetrics().ascent(), number);
        }
        painter.setClipRect(viewport()->rect().adjusted(gutter, 0, -kMarkWidth - 2, 0));
        shown->paint(painter, QRectF(gutter - horizontalScrollBar()->value(), y, 0, rowHeight()),
                     selectedColumns(shown->row().serial, m_selectionAnchor, m_selectionHead));
    }
}

void LogView::resizeEvent(QResizeEvent* /*event*/) { place(); }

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

} // namespace tw
