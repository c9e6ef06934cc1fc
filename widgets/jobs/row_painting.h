#pragma once

#include "theme/theme.h"

#include <QFontMetrics>
#include <QPainter>
#include <QStyleOption>

// What the delegates of the lists of jobs and runs have in common.
namespace tw {

/// Making a font is slow, so a delegate makes these once.
struct RowFonts {
    QFont normal = uiFont(TextSize::Normal);
    QFont strong = uiFont(TextSize::Normal, true);
    QFont caption = uiFont(TextSize::Small);
    QFont strongCaption = uiFont(TextSize::Small, true);
    int lineHeight = QFontMetrics(normal).height() + 3;
    int digitWidth = QFontMetrics(normal).horizontalAdvance(u'0');
};

constexpr int kMarkSide = 16;

/// Paints one line of plain text, elided to fit, and takes the room that it used off that side of `room`.
void paintLine(QPainter& painter, QRect& room, const QString& text, const QFont& font, const QColor& colour,
               Qt::Alignment side = Qt::AlignLeft, Qt::TextElideMode elision = Qt::ElideRight);
/// The square for a mark or an icon at the left end of a line.
[[nodiscard]] QRect markBoxAt(const QRect& line);
/// The rounded background of a row that is selected or under the pointer, with an outline for the keyboard's focus.
void paintRowBackground(QPainter& painter, const QRect& box, QStyle::State state, const QColor& hoverColour);
/// A curve with no axes. It ends in a dot, or in a red cross if `endsBroken`.
void paintSketch(QPainter& painter, const QRectF& box, const QList<double>& values, const QColor& colour,
                 bool endsBroken);

} // namespace tw
