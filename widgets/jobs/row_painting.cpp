#include "jobs/row_painting.h"

#include "base/encoding.h"

#include <algorithm>

namespace tw {

void paintLine(QPainter& painter, QRect& room, const QString& text, const QFont& font, const QColor& colour,
               Qt::Alignment side, Qt::TextElideMode elision) {
    constexpr qsizetype kLongestLine = 400; // More than any row has room for. Eliding measures all that it is given.
    if (text.isEmpty() || room.width() <= 0)
        return;
    painter.setFont(font);
    painter.setPen(colour);
    const QString shown =
        painter.fontMetrics().elidedText(withoutControls(text.left(kLongestLine)), elision, room.width());
    QRect used;
    painter.drawText(room, int(side | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip, shown, &used);
    if (side == Qt::AlignRight)
        room.setRight(room.right() - used.width());
    else
        room.setLeft(room.left() + used.width());
}

QRect markBoxAt(const QRect& line) {
    return {line.left(), line.top() + (line.height() - kMarkSide) / 2, kMarkSide, kMarkSide};
}

void paintRowBackground(QPainter& painter, const QRect& box, QStyle::State state, const QColor& hoverColour) {
    const bool hasFocus = state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    painter.setPen(hasFocus ? QPen(Theme::current().accent) : Qt::NoPen);
    painter.setBrush(state.testFlag(QStyle::State_Selected)    ? QBrush(Theme::current().selection)
                     : state.testFlag(QStyle::State_MouseOver) ? QBrush(hoverColour)
                                                               : QBrush());
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void paintSketch(QPainter& painter, const QRectF& box, const QList<double>& values, const QColor& colour,
                 bool endsBroken) {
    if (values.size() < 2)
        return;
    const auto [least, most] = std::ranges::minmax(values);
    const double span = most / 2 - least / 2; // Halved, so that it cannot overflow.
    const double width = box.width() - (endsBroken ? 12 : 2);
    QPolygonF line;
    for (qsizetype i = 0; i < values.size(); ++i)
        line += QPointF(box.left() + width * double(i) / double(values.size() - 1),
                        box.bottom() - box.height() * (span > 0 ? (values[i] / 2 - least / 2) / span : 0.5));
    painter.setPen(QPen(colour, 1.2));
    painter.drawPolyline(line);
    if (endsBroken) {
        const QRectF cross(box.right() - 6, box.top(), 6, 6);
        painter.setPen(QPen(Theme::current().danger, 1.6));
        painter.drawLine(cross.topLeft(), cross.bottomRight());
        painter.drawLine(cross.topRight(), cross.bottomLeft());
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(line.last(), 2, 2);
}

} // namespace tw
