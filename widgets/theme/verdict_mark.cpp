#include "theme/verdict_mark.h"

#include "theme/theme.h"

#include <QPainter>

namespace tw {
namespace {

// The shapes are drawn in a square of 16 by 16.
constexpr QRectF kMarkCircle(1.75, 1.75, 12.5, 12.5);

QPen markPen(const QColor& colour, double width = 1.4) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void paintExclamation(QPainter& painter, const QColor& colour, double top) {
    painter.setPen(markPen(colour, 1.7));
    painter.drawLine(QLineF(8, top, 8, top + 3.3));
    painter.drawPoint(QPointF(8, top + 6.1));
}

} // namespace

QColor colourOfVerdict(Verdict::Kind kind) {
    const Theme& theme = Theme::current();
    return kind <= Verdict::Failed    ? theme.danger
           : kind <= Verdict::AtRisk  ? theme.warning
           : kind == Verdict::Healthy ? theme.good
                                      : theme.mutedText;
}

void paintVerdictMark(QPainter& painter, const QRectF& box, Verdict::Kind kind, std::optional<double> progress) {
    const QColor colour = colourOfVerdict(kind);
    const QColor page = Theme::current().page;
    const double side = qMin(box.width(), box.height());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(box.center() - QPointF(side / 2, side / 2));
    painter.scale(side / 16, side / 16);
    painter.setPen(markPen(colour));
    painter.setBrush(kind <= Verdict::Stalled ? QBrush(colour) : QBrush());
    switch (kind) {
    case Verdict::Ruined:
        painter.drawPolygon(QPolygonF(
            {{5.4, 1.7}, {10.6, 1.7}, {14.3, 5.4}, {14.3, 10.6}, {10.6, 14.3}, {5.4, 14.3}, {1.7, 10.6}, {1.7, 5.4}}));
        paintExclamation(painter, page, 5);
        break;
    case Verdict::Failed:
        painter.drawEllipse(kMarkCircle);
        painter.setPen(markPen(page, 1.7));
        painter.drawLines(QList<QLineF>{{5.6, 5.6, 10.4, 10.4}, {10.4, 5.6, 5.6, 10.4}});
        break;
    case Verdict::Stalled:
    case Verdict::AtRisk:
        painter.drawPolygon(QPolygonF({{8, 1.9}, {14.8, 14}, {1.2, 14}}));
        paintExclamation(painter, kind == Verdict::Stalled ? page : colour, 5.9);
        break;
    case Verdict::Unknown:
        painter.drawEllipse(kMarkCircle);
        painter.drawArc(QRectF(6.1, 4.6, 3.8, 3.8), -90 * 16, 255 * 16);
        painter.drawPoint(QPointF(8, 11.1));
        break;
    case Verdict::TooEarly:
        for (int dash = 0; dash < 8; ++dash)
            painter.drawArc(kMarkCircle, (45 * dash + 13) * 16, 19 * 16);
        break;
    case Verdict::Healthy:
        painter.drawEllipse(kMarkCircle);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        if (progress)
            painter.drawPie(QRectF(3.8, 3.8, 8.4, 8.4), 90 * 16, -qRound(qMax(0.06, *progress) * 360 * 16));
        else
            painter.drawEllipse(QPointF(8, 8), 2.6, 2.6);
        break;
    case Verdict::Queued:
        painter.drawEllipse(kMarkCircle);
        painter.drawPolyline(QPolygonF({{8, 4.6}, {8, 8.2}, {10.4, 9.6}}));
        break;
    case Verdict::Finished:
        painter.drawPolyline(QPolygonF({{3.2, 8.4}, {6.4, 11.6}, {12.8, 4.8}}));
        break;
    case Verdict::Stopped:
        painter.drawEllipse(kMarkCircle);
        painter.fillRect(QRectF(5.6, 5.6, 4.8, 4.8), colour);
        break;
    case Verdict::Ended:
        painter.drawEllipse(kMarkCircle);
        painter.drawLine(QLineF(5.4, 8, 10.6, 8));
        break;
    }
    painter.restore();
}

QIcon verdictIcon(Verdict::Kind kind, std::optional<double> progress) {
    QIcon icon;
    for (const int side : {16, 24, 32, 48}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paintVerdictMark(painter, pixmap.rect(), kind, progress);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

} // namespace tw
