#include "plots/chart_painting.h"

#include "base/format.h"
#include "theme/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tw {
namespace {

/// The middle of a pixel, where a hairline is sharp.
double crisp(double position) { return std::floor(position) + 0.5; }

/// Fills one row or column of pixels. Qt hands a line that needs blending to its thread pool and waits for it, which
/// takes many times longer.
void fillHairline(QPainter& painter, const QPointF& start, double length, Qt::Orientation way, const QColor& colour) {
    const double ratio = painter.device()->devicePixelRatio();
    const double thickness = qMax(1.0, std::floor(ratio)) / ratio;
    const bool wasAntialiased = painter.testRenderHint(QPainter::Antialiasing);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(QRectF(QPointF(std::floor(start.x()), std::floor(start.y())),
                            way == Qt::Horizontal ? QSizeF(length, thickness) : QSizeF(thickness, length)),
                     colour);
    painter.setRenderHint(QPainter::Antialiasing, wasAntialiased);
}

/// The opaque colour that a translucent one has on the page.
QColor seenOnPage(const QColor& colour) {
    const QColor& page = Theme::current().page;
    return QColor::fromRgbF(std::lerp(page.redF(), colour.redF(), colour.alphaF()),
                            std::lerp(page.greenF(), colour.greenF(), colour.alphaF()),
                            std::lerp(page.blueF(), colour.blueF(), colour.alphaF()));
}

void paintStepMarker(QPainter& painter, const QRectF& area, double x, StepMarker::Kind kind) {
    const Theme& theme = Theme::current();
    QColor colour = std::array{theme.mutedText, theme.good, theme.accent, theme.warning, theme.danger}[kind];
    const QPointF foot(crisp(x), crisp(area.bottom()));
    if (kind <= StepMarker::Best) {
        paintDiamond(painter, foot, colour);
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(
        QPolygonF({{foot.x(), area.top()}, {foot.x() + 6, area.top() + 3}, {foot.x(), area.top() + 6}})); // A flag.
    colour.setAlphaF(0.45F);
    paintVerticalLine(painter, area, x, QPen(colour, 1));
}

void paintFilledRing(QPainter& painter, const QPointF& centre, const QColor& colour, const QColor& inside) {
    constexpr double kRadius = 2.8;
    painter.setPen(QPen(colour, 1.3));
    painter.setBrush(inside);
    painter.drawEllipse(centre, kRadius, kRadius);
}

/// Each mark's y is its value: a cross for NaN, an arrow for an infinity.
void paintNonFinite(QPainter& painter, const QRectF& area, const QList<QPointF>& marks) {
    constexpr double kSize = 3;
    if (marks.isEmpty())
        return;
    const Theme& theme = Theme::current();
    painter.setPen(QPen(theme.danger, 1.4, Qt::SolidLine, Qt::RoundCap));
    double lastX = -area.width();
    for (const QPointF& mark : marks) {
        const double x = mark.x();
        if (x - lastX < 2 * kSize + 2)
            continue;
        lastX = x;
        if (std::isnan(mark.y())) {
            painter.drawLine(QLineF(x - kSize, area.top() - kSize, x + kSize, area.top() + kSize));
            painter.drawLine(QLineF(x - kSize, area.top() + kSize, x + kSize, area.top() - kSize));
        } else {
            const double tip = mark.y() > 0 ? area.top() - kSize : area.bottom() - 1;
            const double base = tip + (mark.y() > 0 ? 2 : -2) * kSize;
            painter.drawPolyline(QPolygonF({{x - kSize, base}, {x, tip}, {x + kSize, base}}));
        }
    }
    painter.setFont(uiFont(TextSize::Small));
    const QString name = formatValue(marks.first().y());
    const double width = painter.fontMetrics().horizontalAdvance(name);
    painter.drawText(QPointF(qMin(marks.first().x() - kSize, area.right() - width),
                             area.top() + 2 * kSize + painter.fontMetrics().ascent()),
                     name);
}

/// Triangles that point to values outside the chart. Triangles that would overlap are left out.
void paintOffChart(QPainter& painter, const QRectF& area, const QList<ChartPicture::Mark>& marks) {
    constexpr double kSize = 3.5;
    std::array<double, 2> lastX{-area.width(), -area.width()};
    painter.setPen(Qt::NoPen);
    for (const ChartPicture::Mark& mark : marks) {
        const QPointF& pixel = mark.pixel;
        const bool isAbove = pixel.y() < area.center().y();
        if (std::abs(pixel.x() - lastX[isAbove ? 0 : 1]) < 2 * kSize)
            continue;
        lastX[isAbove ? 0 : 1] = pixel.x();
        painter.setBrush(mark.colour);
        painter.drawPolygon(QPolygonF(
            {pixel - QPointF(kSize, 0), pixel + QPointF(kSize, 0), pixel + QPointF(0, isAbove ? -5.5 : 5.5)}));
    }
}

/// Each label goes to the right of its cross if it fits, and below any label that it would cover.
void paintEndLabels(QPainter& painter, const QRectF& area, const QList<ChartPicture::Label>& labels) {
    constexpr double kSize = 3.5;
    constexpr double kGap = 9;
    if (labels.isEmpty())
        return;
    painter.setPen(QPen(Theme::current().danger, 1.5, Qt::SolidLine, Qt::RoundCap));
    painter.setFont(uiFont(TextSize::Small));
    const QFontMetricsF metrics(painter.font());
    QList<QRectF> taken;
    for (const auto& [pixel, label] : labels) {
        painter.drawLine(pixel - QPointF(kSize, kSize), pixel + QPointF(kSize, kSize));
        painter.drawLine(pixel - QPointF(kSize, -kSize), pixel + QPointF(kSize, -kSize));
        const double right = area.right() - pixel.x() - kGap;
        const double left = pixel.x() - area.left() - kGap;
        const QString text = metrics.elidedText(label, Qt::ElideMiddle, qMax(left, right));
        QRectF box(pixel.x() + kGap, qMax(0.0, pixel.y() - metrics.height() / 2), metrics.horizontalAdvance(text),
                   metrics.height());
        if (box.width() > right)
            box.moveRight(pixel.x() - kGap);
        while (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
            box.translate(0, box.height());
        if (box.center().y() > area.bottom())
            continue;
        QColor backing = Theme::current().page; // Keeps the text readable over other lines.
        backing.setAlphaF(0.85F);
        painter.fillRect(box.adjusted(-2, 1, 2, -1), backing);
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
        taken += box;
    }
}

} // namespace

void paintAxes(QPainter& painter, const QRectF& area, const Axis& across, const Axis& values) {
    const Theme& theme = Theme::current();
    painter.setFont(uiFont(TextSize::Small));
    const QFontMetricsF metrics(painter.font());
    for (const Axis::Tick& tick : values.ticks) {
        const double y = crisp(area.bottom() - values.fraction(tick.value) * area.height());
        fillHairline(painter, {area.left(), y}, area.width(), Qt::Horizontal, theme.grid);
        painter.setPen(theme.mutedText);
        painter.drawText(QRectF(0, y - metrics.height() / 2, area.left() - 6, metrics.height()),
                         Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
    fillHairline(painter, area.bottomLeft(), area.width(), Qt::Horizontal, theme.hairline);
    painter.setPen(theme.mutedText);
    double free = 0; // Where the last label ended.
    for (const Axis::Tick& tick : across.ticks) {
        const double width = metrics.horizontalAdvance(tick.label);
        const double left = area.left() + across.fraction(tick.value) * area.width() - width / 2;
        const double shifted = qMin(left, area.right() + 5 - width);
        if (shifted < free)
            continue;
        painter.drawText(QPointF(shifted, area.bottom() + 5 + metrics.ascent()), tick.label);
        free = shifted + width + 6;
    }
}

void paintBehindLines(QPainter& painter, const ChartPicture& picture) {
    const QRectF& area = picture.frame.area;
    paintAxes(painter, area, picture.frame.x, picture.frame.y);
    for (const double x : picture.restarts)
        paintVerticalLine(painter, area, x, QPen(Theme::current().mutedText, 1, Qt::DotLine));
    for (const auto& [x, kind] : picture.landmarks)
        paintStepMarker(painter, area, x, kind);
    paintBands(painter, picture);
}

void paintBands(QPainter& painter, const ChartPicture& picture) {
    painter.setPen(Qt::NoPen);
    for (const auto& [outline, colour] : picture.bands) {
        painter.setBrush(colour);
        painter.drawPolygon(outline);
    }
}

void paintStroke(QPainter& painter, const QRectF& area, const ChartPicture::Stroke& stroke) {
    painter.setPen(penOf(stroke));
    painter.setBrush(Qt::NoBrush);
    QPolygonF piece;
    const auto flush = [&] {
        if (piece.size() > 1)
            painter.drawPolyline(piece);
        piece.clear();
    };
    // Clip each segment to the area here, because Qt's SVG generator does not support clipping.
    for (qsizetype index = 1; index < stroke.shares.size(); ++index) {
        const QPointF from = stroke.shares[index - 1];
        const QPointF way = stroke.shares[index] - from;
        double enter = 0;
        double leave = std::isnan(way.y()) ? -1 : 1;
        for (const auto& [start, change] : {std::pair(from.x(), way.x()), std::pair(from.y(), way.y())}) {
            if (change == 0 && (start < 0 || start > 1))
                leave = -1;
            if (change != 0 && leave >= 0) {
                enter = qMax(enter, qMin(-start / change, (1 - start) / change));
                leave = qMin(leave, qMax(-start / change, (1 - start) / change));
            }
        }
        if (enter > 0 || enter > leave)
            flush();
        const auto pixelAt = [&](double part) {
            const QPointF share = from + part * way;
            return QPointF(area.left() + share.x() * area.width(), area.bottom() - share.y() * area.height());
        };
        if (enter <= leave)
            piece += piece.isEmpty() ? QPolygonF({pixelAt(enter), pixelAt(leave)}) : QPolygonF({pixelAt(leave)});
        if (leave < 1)
            flush();
    }
    flush();
}

void paintPointMarks(QPainter& painter, const ChartPicture& picture) {
    for (const ChartPicture::Mark& dot : picture.dots)
        paintDot(painter, dot.pixel, dot.colour, 2.6);
    for (const ChartPicture::Mark& ring : picture.rings)
        paintFilledRing(painter, ring.pixel, ring.colour, picture.page);
    paintOffChart(painter, picture.frame.area, picture.offChart);
}

void paintOverLines(QPainter& painter, const ChartPicture& picture) {
    paintPointMarks(painter, picture);
    paintNonFinite(painter, picture.frame.area, picture.nonFinite);
    paintEndLabels(painter, picture.frame.area, picture.endLabels);
}

QPen penOf(const ChartPicture::Stroke& stroke) {
    QPen pen(stroke.colour, stroke.width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    if (stroke.isDashed)
        pen.setDashPattern({3, 2.5});
    return pen;
}

void paintVerticalLine(QPainter& painter, const QRectF& area, double x, const QPen& pen) {
    if (pen.style() == Qt::SolidLine && pen.widthF() <= 1) {
        fillHairline(painter, {x, area.top()}, area.height(), Qt::Vertical, seenOnPage(pen.color()));
        return;
    }
    painter.setPen(pen);
    painter.drawLine(QLineF(crisp(x), area.top(), crisp(x), area.bottom()));
}

void paintDot(QPainter& painter, const QPointF& centre, const QColor& colour, double radius) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

void paintRing(QPainter& painter, const QPointF& centre, const QColor& colour) {
    paintFilledRing(painter, centre, colour, Theme::current().page);
}

void paintDiamond(QPainter& painter, const QPointF& centre, const QColor& colour) {
    constexpr QPointF kAcross(4, 0);
    constexpr QPointF kUp(0, 4);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({centre - kAcross, centre - kUp, centre + kAcross, centre + kUp}));
}

void paintBox(QPainter& painter, const QRectF& box) {
    QColor wash = Theme::current().accent;
    painter.setPen(wash);
    wash.setAlphaF(0.12F);
    painter.setBrush(wash);
    painter.drawRect(
        QRectF(QPointF(crisp(box.left()), crisp(box.top())), QPointF(crisp(box.right()), crisp(box.bottom()))));
}

} // namespace tw
