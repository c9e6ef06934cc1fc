#include "jobs/run_delegate.h"

#include "jobs/run_list_model.h"
#include "plots/chart_painting.h"
#include "theme/theme.h"

namespace tw {
namespace {

constexpr int kSketchWidth = 40;
constexpr int kTextIndent = 28;

void paintSketch(QPainter& painter, const QRectF& box, const QList<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    const Axis axis = valueAxis(least, most, 0);
    QPolygonF line;
    for (qsizetype i = 0; i < values.size(); ++i)
        line += QPointF(box.left() + box.width() * double(i) / double(values.size() - 1),
                        box.bottom() - box.height() * axis.fraction(values[i]));
    painter.setPen(QPen(Theme::current().mutedText, 1));
    painter.drawPolyline(line);
}

} // namespace

QSize RunDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {0, QFontMetrics(uiFont(TextSize::Normal, true)).height() + QFontMetrics(uiFont(TextSize::Small)).height() +
                   26};
}

void RunDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = Theme::current();
    const auto run = index.data(RunListModel::SummaryRole).value<SummaryPtr>();
    const QRect box = option.rect.adjusted(8, 1, -8, -1);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
        painter->setPen(option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)
                            ? QPen(theme.accent)
                            : Qt::NoPen);
        painter->setBrush(option.state.testFlag(QStyle::State_Selected) ? theme.selection : theme.grid);
        painter->drawRoundedRect(box, 6, 6);
    }
    if (const int colour = index.data(RunListModel::ColourRole).toInt(); colour >= 0) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme.ofMember(colour));
        painter->drawRoundedRect(QRectF(box.left() + 2, box.top() + 8, 3, box.height() - 16), 1.5, 1.5);
    }
    const auto paintText = [&](const QRect& where, const QString& text, const QColor& colour, Qt::TextElideMode mode) {
        painter->setPen(colour);
        painter->drawText(where, Qt::AlignVCenter, painter->fontMetrics().elidedText(text, mode, where.width()));
    };
    painter->setFont(uiFont(TextSize::Normal, true));
    QRect line(box.left() + kTextIndent, box.top() + 9, box.width() - kTextIndent - 10,
               painter->fontMetrics().height());
    const QString name = index.data().toString();
    const QString status = index.data(RunListModel::StatusRole).toString();
    // In a narrow list the curve moves down beside the status, if the name would otherwise be cut.
    const int room = line.width() - kSketchWidth - 6;
    const bool isSketchBelow = painter->fontMetrics().horizontalAdvance(name) > room &&
                               QFontMetrics(uiFont(TextSize::Small)).horizontalAdvance(status) <= room;
    const auto besideSketch = [&](bool isHere) {
        if (!isHere || run->lossSketch.size() < 2)
            return line;
        paintSketch(*painter, QRectF(line.right() - kSketchWidth, line.top(), kSketchWidth, line.height()),
                    run->lossSketch);
        return QRect(line.topLeft(), QSize(room, line.height()));
    };
    paintDot(*painter, QPointF(box.left() + 15, line.center().y() + 1),
             run->isLoaded() ? theme.ofState(run->state()) : theme.mutedText, 4);
    paintText(besideSketch(!isSketchBelow), name, theme.text, Qt::ElideMiddle);

    painter->setFont(uiFont(TextSize::Small));
    line = QRect(line.left(), line.bottom() + 4, line.width(), painter->fontMetrics().height());
    const Finding* worst = worstOf(run->findings);
    paintText(besideSketch(isSketchBelow), status,
              !worst                           ? theme.mutedText
              : worst->level == Finding::Error ? theme.danger
                                               : theme.warning,
              Qt::ElideRight);
    if (const auto progress = run->progress(); progress && isLive(run->state())) {
        const QRectF track(line.left(), line.bottom() + 3, line.width(), 3);
        painter->fillRect(track, theme.hairline);
        painter->fillRect(QRectF(track.topLeft(), QSizeF(track.width() * *progress, track.height())), theme.accent);
    }
    painter->restore();
}

} // namespace tw
