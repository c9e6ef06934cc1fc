#include "compare/results_delegate.h"

#include "compare/sweep_painting.h"
#include "theme/controls.h"
#include "theme/verdict_mark.h"

#include <QLineEdit>

#include <array>
#include <cmath>

namespace tw {
namespace {

constexpr int kResultPadding = 8;
constexpr int kResultMark = 13;

QColor colourOfStyle(ResultsTable::Cell::Style style) {
    const Theme& theme = Theme::current();
    return std::array{theme.text, theme.mutedText, theme.accent, theme.warning, theme.danger}[style];
}

ResultsTable::Cell cellAt(const QModelIndex& index) {
    return index.data(ResultsDelegate::kCellRole).value<ResultsTable::Cell>();
}

QRectF markBoxFrom(double left, const QRect& row) {
    return {left, row.center().y() + 1 - kResultMark / 2.0, kResultMark, kResultMark};
}

} // namespace

const QFont& ResultsDelegate::fontOf(const QModelIndex& index) const {
    return index.data(kWinnerRole).toBool() ? m_fonts.strong : m_fonts.normal;
}

int ResultsDelegate::noteWidth(const QString& note) const {
    return note.isEmpty() ? 0 : QFontMetrics(m_fonts.caption).horizontalAdvance(note) + kResultPadding;
}

void ResultsDelegate::paintName(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const ResultsTable::Cell cell = cellAt(index);
    const QRect& row = option.rect;
    const bool isSeed = index.parent().isValid();
    if (index.model()->hasChildren(index))
        themedIcon(option.state.testFlag(QStyle::State_Open) ? u"down"_s : u"right"_s)
            .paint(&painter, markBoxAt(row.adjusted(3, 0, 0, 0)));
    const QColor colour = theme.ofMember(index.data(kColourRole).toInt());
    const double side = isSeed ? 6 : 9;
    const auto shown = Qt::CheckState(index.data(Qt::CheckStateRole).toInt());
    painter.setPen(colour);
    painter.setBrush(shown == Qt::Checked ? colour : shown == Qt::Unchecked ? theme.page : theme.tint(colour));
    painter.drawRoundedRect(QRectF(row.left() + swatchLeft() + std::floor((kSwatchWidth - side) / 2) + 0.5,
                                   row.center().y() - std::floor(side / 2) + 0.5, side, side),
                            1.5, 1.5);
    QRect room = row.adjusted(swatchLeft() + kSwatchWidth + 4, 0, 0, 0);
    paintLine(painter, room, cell.text, fontOf(index),
              shown == Qt::Unchecked ? theme.mutedText : colourOfStyle(cell.style), Qt::AlignLeft, Qt::ElideMiddle);
    room.setLeft(room.left() + kResultPadding);
    const bool hasStar = index.data(kWinnerRole).toBool();
    if (hasStar && room.width() > kResultMark) {
        paintStar(painter, markBoxFrom(room.left(), row), theme.accent);
        room.setLeft(room.left() + kResultMark + 3);
    }
    if (isSeed) // The next cell of a seed's row is empty, so its note may run on into it.
        room.setRight(room.right() + 120);
    paintLine(painter, room, cell.note, hasStar ? m_fonts.strongCaption : m_fonts.caption,
              colourOfStyle(cell.noteStyle));
}

void ResultsDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    painter->save();
    painter->setClipping(false);
    painter->setRenderHint(QPainter::Antialiasing);
    if (index.column() == 0) {
        paintName(*painter, option, index);
    } else {
        const ResultsTable::Cell cell = cellAt(index);
        const auto side = Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()) & Qt::AlignHorizontal_Mask;
        QRect room = option.rect.adjusted(kResultPadding, 0, -kResultPadding - index.data(kNoteWidthRole).toInt(), 0);
        QRect noteRoom = option.rect;
        noteRoom.setLeft(room.right() + kResultPadding - 2);
        paintLine(*painter, noteRoom, cell.note, m_fonts.caption, colourOfStyle(cell.noteStyle));
        paintLine(*painter, room, cell.text, fontOf(index), colourOfStyle(cell.style), side, Qt::ElideMiddle);
        if (cell.style == ResultsTable::Cell::Warning)
            paintVerdictMark(*painter, markBoxFrom(room.right() - kResultMark - 3, option.rect), Verdict::AtRisk);
    }
    painter->restore();
}

QSize ResultsDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    const ResultsTable::Cell cell = cellAt(index);
    const bool isSeed = index.parent().isValid();
    int width = QFontMetrics(m_fonts.strong).horizontalAdvance(cell.text) + 2 * kResultPadding + 1;
    if (index.column() > 0)
        width += index.data(kNoteWidthRole).toInt() + (cell.style == ResultsTable::Cell::Warning ? kResultMark : 0);
    else
        width += swatchLeft() + kSwatchWidth + (isSeed ? 0 : noteWidth(cell.note)) +
                 (index.data(kWinnerRole).toBool() ? kResultMark + 4 : 0);
    return {width, m_fonts.lineHeight + (isSeed ? 4 : 10)};
}

void ResultsDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    if (auto* field = static_cast<QLineEdit*>(editor); !field->isModified())
        field->setText(index.data(kRunNameRole).toString());
}

void ResultsDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const {
    if (const QString name = static_cast<QLineEdit*>(editor)->text().trimmed(); name != index.data(kRunNameRole))
        emit renamed(index, name);
}

} // namespace tw
