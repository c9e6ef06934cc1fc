#include "plots/cursor_values_box.h"

#include "base/format.h"
#include "base/literals.h"
#include "theme/theme.h"

#include <QPainter>

namespace tw {
namespace {

constexpr int kReadOutSwatch = 13;

/// Summarises the other values at the same position, so that the last value cannot hide a spike or a NaN. Empty if
/// there are no others.
QString repeatsText(const Series& line, IndexSpan points) {
    const Extent extent = line.extent(points.begin, points.end);
    if (points.end - points.begin < 2 || !extent.hasFinite())
        return {};
    return u" · "_s +
           (extent.hasNonFinite ? CursorValuesBox::tr("last of %1, from %2 to %3, and not all finite")
                                : CursorValuesBox::tr("last of %1, from %2 to %3"))
               .arg(formatCount(points.end - points.begin), formatValue(extent.min, 4), formatValue(extent.max, 4));
}

QList<CursorValuesBox::Row> rowsOfMembers(const QList<ChartLine>& lines, double cursor) {
    struct Reading {
        const ChartLine* line;
        Point point;
        double shown;
    };
    std::vector<Reading> readings;
    for (const ChartLine& line : lines) {
        const qint64 index = line.pointsNear(cursor).end - 1;
        const Point point = line.curve.line.at(index);
        readings.push_back(
            {&line, point, line.smoothed ? smoothedAt(*line.smoothed, line.curve.line, index) : point.value});
    }
    const qint64 step = std::ranges::min(readings, {}, [&](const Reading& own) {
                            return std::abs(own.line->xMapping.x(own.point) - cursor);
                        }).point.step;
    std::ranges::stable_sort(readings, std::greater(),
                             [](const Reading& own) { return std::isnan(own.shown) ? qInf() : own.shown; });
    QList<CursorValuesBox::Row> rows{{CursorValuesBox::tr("Step %1").arg(formatCount(step))}};
    for (const auto& [line, point, shown] : readings) {
        QString text = line->smoothed && std::isfinite(shown)
                           ? CursorValuesBox::tr("%1 (raw %2)").arg(formatValue(shown, 4), formatValue(point.value, 4))
                           : formatValue(shown, 5);
        text += u"  "_s + line->label +
                (point.step == step ? QString()
                                    : QString(u" · "_s + CursorValuesBox::tr("step %1").arg(formatCount(point.step))));
        rows += CursorValuesBox::Row{text, line->colour};
    }
    return rows;
}

QList<CursorValuesBox::Row> rowsOfOneRun(const QList<ChartLine>& lines, const PlotViewState& viewState, double cursor) {
    const XMapping& xMapping = viewState.xMapping();
    QList<CursorValuesBox::Row> rows;
    std::optional<qint64> shownStep;
    for (const ChartLine& line : lines) {
        if (line.curve.line.isEmpty())
            continue;
        const IndexSpan points = line.pointsNear(cursor);
        const qint64 index = points.end - 1;
        const Point point = line.curve.line.at(index);
        if (std::exchange(shownStep, point.step) != point.step) {
            QStringList parts{CursorValuesBox::tr("Step %1").arg(formatCount(point.step))};
            if (xMapping.mode() == XMode::Epoch)
                parts += CursorValuesBox::tr("epoch %1").arg(formatValue(xMapping.x(point), 4));
            if (xMapping.mode() == XMode::Samples || xMapping.mode() == XMode::Tokens)
                parts += (xMapping.mode() == XMode::Samples ? CursorValuesBox::tr("%1 samples")
                                                            : CursorValuesBox::tr("%1 tokens"))
                             .arg(formatValue(xMapping.x(point), 4));
            if (xMapping.mode() == XMode::RelativeTime)
                parts += u'+' + formatDuration(xMapping.x(point));
            if (point.timeMs != kNoTime)
                parts += formatMoment(QDateTime::fromMSecsSinceEpoch(point.timeMs));
            for (const StepMarker& landmark : viewState.landmarks()) {
                if (landmark.step == point.step && rows.isEmpty())
                    parts += landmark.text;
            }
            rows += CursorValuesBox::Row{parts.join(u" · "_s)};
        }
        QString value = formatValue(point.value, 5);
        if (line.smoothed && std::isfinite(point.value))
            value = CursorValuesBox::tr("%1 (smoothed %2)")
                        .arg(value, formatValue(smoothedAt(*line.smoothed, line.curve.line, index), 4));
        rows += CursorValuesBox::Row{
            QString(line.label + u"  "_s + value + repeatsText(line.curve.line, points)).trimmed()};
    }
    return rows;
}

} // namespace

QList<CursorValuesBox::Row> readOutRows(const QList<ChartLine>& lines, const PlotViewState& viewState) {
    const std::optional<double> cursor = viewState.cursor();
    if (!cursor || lines.isEmpty())
        return {};
    return lines.first().isMember ? rowsOfMembers(lines, *cursor) : rowsOfOneRun(lines, viewState, *cursor);
}

CursorValuesBox::CursorValuesBox(QWidget* window) : QWidget(window) { setAttribute(Qt::WA_TransparentForMouseEvents); }

void CursorValuesBox::showFor(const QWidget* chart, const QPoint& pointer, const QList<Row>& rows) {
    constexpr int kClearance = 12;
    const QFontMetrics metrics(uiFont(TextSize::Small));
    m_rows = rows;
    m_columnWidth = 0;
    for (const Row& row : rows)
        m_columnWidth =
            qMax(m_columnWidth, metrics.horizontalAdvance(row.text) + (row.colour.isValid() ? kReadOutSwatch : 0) + 8);
    const int columns = (int(rows.size()) - 1) / qMax(1, parentWidget()->height() * 2 / 3 / metrics.height()) + 1;
    m_rowsAColumn = (int(rows.size()) + columns - 1) / columns;
    QRect box(0, 0, columns * m_columnWidth + 9, m_rowsAColumn * metrics.height() + 11);
    if (chart->height() >= 4 * box.height() && chart->width() >= 2 * (box.width() + kClearance)) {
        const bool fitsRight = pointer.x() + kClearance + box.width() < chart->width();
        box.moveLeft(fitsRight ? pointer.x() + kClearance : pointer.x() - kClearance - box.width());
        box.moveTop(pointer.y() > chart->height() / 2 ? kClearance : chart->height() - box.height() - 3 * kClearance);
    } else {
        box.moveLeft(qMax(0, qMin(pointer.x() - box.width() / 2, chart->width() - box.width())));
        box.moveTop(chart->height() - kClearance - kClearance / 3);
    }
    box.moveTopLeft(chart->mapTo(parentWidget(), box.topLeft()));
    box.moveRight(qMin(box.right(), parentWidget()->width() - 2));
    box.moveBottom(qMin(box.bottom(), parentWidget()->height() - 2));
    setGeometry(box);
    raise();
    show();
    update();
}

void CursorValuesBox::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.hairline);
    painter.setBrush(theme.panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.setFont(uiFont(TextSize::Small));
    painter.setPen(theme.text);
    const int rowHeight = painter.fontMetrics().height();
    for (int number = 0; const Row& row : std::as_const(m_rows)) {
        const QRect cell(8 + number / m_rowsAColumn * m_columnWidth, 5 + number % m_rowsAColumn * rowHeight,
                         m_columnWidth, rowHeight);
        if (row.colour.isValid())
            painter.fillRect(cell.left(), cell.center().y() - 3, 8, 8, row.colour);
        painter.drawText(cell.adjusted(row.colour.isValid() ? kReadOutSwatch : 0, 0, 0, 0), Qt::AlignVCenter, row.text);
        ++number;
    }
}

} // namespace tw
