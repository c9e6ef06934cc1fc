#include "plots/cursor_values_box.h"

#include "base/format.h"
#include "base/literals.h"
#include "plots/value_text.h"
#include "theme/theme.h"

#include <QPainter>

#include <array>

namespace tw {
namespace {

constexpr int kReadOutSwatch = 13;
constexpr int kReadOutPadding = 10;
constexpr int kReadOutGap = 18;

/// Summarises the other values at the same position, so that the last value cannot hide a spike or a NaN. Empty if
/// there are no others.
QString repeatsText(const Series& line, IndexSpan points) {
    const Extent extent = line.extent(points.begin, points.end);
    if (points.end - points.begin < 2 || !extent.hasFinite())
        return {};
    return (extent.hasNonFinite ? CursorValuesBox::tr("last of %1, from %2 to %3, and not all finite")
                                : CursorValuesBox::tr("last of %1, from %2 to %3"))
        .arg(formatCount(points.end - points.begin), formatValue(extent.min, 4), formatValue(extent.max, 4));
}

/// `0.81 to 0.83`. Empty if the line has no band.
QString bandText(const ChartLine& line, double cursor) {
    if (!line.band || line.band->lowest.isEmpty() || line.band->highest.isEmpty())
        return {};
    const auto valueOf = [&](const Series& edge) {
        return exactValueText(edge.at(line.xMapping.nearest(edge, cursor)).value, 4, line.isShare);
    };
    return CursorValuesBox::tr("%1 to %2").arg(valueOf(line.band->lowest), valueOf(line.band->highest));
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
        const QString value = exactValueText(point.value, 4, line->isShare);
        rows += CursorValuesBox::Row{
            point.step == step ? line->label
                               : CursorValuesBox::tr("%1, step %2").arg(line->label, formatCount(point.step)),
            line->smoothed && std::isfinite(shown)
                ? CursorValuesBox::tr("%1 (raw %2)").arg(exactValueText(shown, 4, line->isShare), value)
                : value,
            line->colour};
        if (const QString band = bandText(*line, cursor); !band.isEmpty())
            rows.last().value += u" · "_s + band;
    }
    return rows;
}

/// The step and its time, the place on an axis of another unit, and what happened at that step.
QList<CursorValuesBox::Row> rowsOfPlace(const Point& point, const PlotViewState& viewState) {
    const XMapping& xMapping = viewState.xMapping();
    const double x = xMapping.x(point);
    QList<CursorValuesBox::Row> rows{
        {CursorValuesBox::tr("Step %1").arg(formatCount(point.step)),
         point.timeMs == kNoTime ? QString() : formatMoment(QDateTime::fromMSecsSinceEpoch(point.timeMs))}};
    if (xMapping.mode() == XMode::Epoch)
        rows += CursorValuesBox::Row{CursorValuesBox::tr("epoch"), formatValue(x, 4)};
    else if (xMapping.mode() == XMode::Samples)
        rows += CursorValuesBox::Row{CursorValuesBox::tr("samples"), exactValueText(x, 4)};
    else if (xMapping.mode() == XMode::Tokens)
        rows += CursorValuesBox::Row{CursorValuesBox::tr("tokens"), exactValueText(x, 4)};
    else if (xMapping.mode() == XMode::RelativeTime)
        rows += CursorValuesBox::Row{CursorValuesBox::tr("since the start"), formatDuration(x)};
    for (const StepMarker& landmark : viewState.landmarks()) {
        if (landmark.step == point.step)
            rows += CursorValuesBox::Row{landmark.text};
    }
    return rows;
}

QList<CursorValuesBox::Row> rowsOfOneRun(const QList<ChartLine>& lines, const PlotViewState& viewState, double cursor) {
    QList<CursorValuesBox::Row> rows;
    qint64 shownStep = 0;
    for (const ChartLine& line : lines) {
        if (line.curve.line.isEmpty())
            continue;
        const IndexSpan points = line.pointsNear(cursor);
        const Point point = line.curve.line.at(points.end - 1);
        if (rows.isEmpty()) {
            rows = rowsOfPlace(point, viewState);
            shownStep = point.step;
        }
        QString name = line.label.isEmpty() ? CursorValuesBox::tr("value") : line.label;
        if (point.step != shownStep)
            name = CursorValuesBox::tr("%1, step %2").arg(name, formatCount(point.step));
        const bool isSmoothed = line.smoothed && std::isfinite(point.value);
        rows += CursorValuesBox::Row{isSmoothed ? CursorValuesBox::tr("%1, raw").arg(name) : name,
                                     exactValueText(point.value, line.isShare ? 3 : 5, line.isShare)};
        if (isSmoothed)
            rows += CursorValuesBox::Row{CursorValuesBox::tr("%1, smoothed").arg(name),
                                         exactValueText(smoothedAt(*line.smoothed, line.curve.line, points.end - 1),
                                                        line.isShare ? 3 : 5, line.isShare)};
        if (const QString band = bandText(line, cursor); !band.isEmpty())
            rows.last().value += u" · "_s + band;
        if (const QString repeats = repeatsText(line.curve.line, points); !repeats.isEmpty())
            rows += CursorValuesBox::Row{repeats};
    }
    return rows;
}

/// Adds up the characters, which is exact enough for a number and much quicker than laying the text out.
int widthOfValue(const QFontMetricsF& metrics, const QString& value) {
    double width = 0;
    for (const QChar character : value)
        width += metrics.horizontalAdvance(character);
    return qRound(width);
}

/// Without kerning, which makes the box much slower to paint. Scripts that need shaping still get it.
QFont readOutFont(bool isStrong) {
    QFont font = uiFont(TextSize::Small, isStrong);
    font.setStyleStrategy(QFont::StyleStrategy(font.styleStrategy() | QFont::PreferNoShaping));
    return font;
}

int readOutRowHeight() { return QFontMetrics(uiFont(TextSize::Small)).height() + 3; }

} // namespace

QList<CursorValuesBox::Row> readOutRows(const QList<ChartLine>& lines, const PlotViewState& viewState,
                                        qsizetype leftOut) {
    const std::optional<double> cursor = viewState.cursor();
    if (!cursor || lines.isEmpty())
        return {};
    QList<CursorValuesBox::Row> rows =
        lines.first().isMember ? rowsOfMembers(lines, *cursor) : rowsOfOneRun(lines, viewState, *cursor);
    if (leftOut > 0)
        rows +=
            CursorValuesBox::Row{CursorValuesBox::tr("%1 more, further from the pointer").arg(formatCount(leftOut))};
    return rows;
}

QList<ChartLine> linesToReadOut(const QList<ChartLine>& lines, const ChartFrame& frame, double cursor,
                                const std::optional<QPointF>& pointer) {
    constexpr size_t kMostReadOut = 8;
    if (lines.size() <= kMostDistinctLines)
        return lines;
    const bool hasHighlight = hasHighlightedLine(lines);
    std::vector<std::pair<double, qsizetype>> distances;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const ChartLine& line = lines[index];
        const Series& bold = line.smoothed ? *line.smoothed : line.curve.line;
        if (hasHighlight && !line.isDimmed) {
            distances.emplace_back(-1, index);
        } else if (pointer && !bold.isEmpty()) {
            const Point point = bold.at(line.xMapping.nearest(bold, cursor));
            const QPointF pixel = frame.toPixel({line.xMapping.x(point), point.value});
            // A NaN is marked at the top of the chart.
            const double y =
                std::isnan(pixel.y()) ? frame.area.top() : qBound(frame.area.top(), pixel.y(), frame.area.bottom());
            distances.emplace_back(std::hypot(pixel.x() - frame.toPixel({cursor, 1}).x(), y - pointer->y()), index);
        }
    }
    std::ranges::sort(distances);
    distances.resize(qMin(distances.size(), kMostReadOut));
    std::ranges::sort(distances, {}, &std::pair<double, qsizetype>::second);
    QList<ChartLine> nearest;
    for (const auto& [distance, index] : distances)
        nearest += lines[index];
    return nearest;
}

CursorValuesBox::CursorValuesBox(QWidget* window) : QWidget(window) { setAttribute(Qt::WA_TransparentForMouseEvents); }

void CursorValuesBox::showFor(const QWidget* chart, const QPoint& pointer, const QList<Row>& rows) {
    constexpr int kClearance = 12;
    m_rows = rows;
    m_columnWidth = 0;
    const std::array fonts{readOutFont(false), readOutFont(true)};
    for (bool isHeading = true; const Row& row : rows) {
        const QFontMetrics metrics(fonts[std::exchange(isHeading, false) ? 1 : 0]);
        m_columnWidth =
            qMax(m_columnWidth, (row.colour.isValid() ? kReadOutSwatch : 0) + metrics.horizontalAdvance(row.label) +
                                    widthOfValue(QFontMetricsF(metrics), row.value) + kReadOutGap);
    }
    const int columns = (int(rows.size()) - 1) / qMax(1, parentWidget()->height() * 2 / 3 / readOutRowHeight()) + 1;
    m_rowsAColumn = (int(rows.size()) + columns - 1) / columns;
    QRect box(0, 0, columns * (m_columnWidth + kReadOutPadding) + kReadOutPadding,
              m_rowsAColumn * readOutRowHeight() + 12);
    if (chart->height() >= box.height() + 3 * kClearance && chart->width() >= 2 * (box.width() + kClearance)) {
        const bool fitsRight = pointer.x() + kClearance + box.width() < chart->width();
        box.moveLeft(fitsRight ? pointer.x() + kClearance : pointer.x() - kClearance - box.width());
        box.moveTop(0);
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
    // Only the rounded ends are antialiased. Qt would hand a taller outline to its thread pool, and wait for it.
    constexpr int kRadius = 5;
    painter.fillRect(rect().adjusted(0, kRadius, 0, -kRadius), theme.hairline);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.hairline);
    painter.setBrush(theme.page);
    for (const int top : {0, height() - 3 * kRadius})
        painter.drawRoundedRect(QRectF(0.5, top + 0.5, width() - 1, 3 * kRadius - 1), kRadius, kRadius);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(rect().adjusted(1, kRadius, -1, -kRadius), theme.page);
    const int rowHeight = readOutRowHeight();
    const std::array fonts{readOutFont(false), readOutFont(true)};
    const QFontMetrics metrics(fonts[0]);
    for (int number = 0; const Row& row : std::as_const(m_rows)) {
        const QRect cell(kReadOutPadding + number / m_rowsAColumn * (m_columnWidth + kReadOutPadding),
                         6 + number % m_rowsAColumn * rowHeight, m_columnWidth, rowHeight);
        const bool isHeading = number == 0;
        if (row.colour.isValid())
            painter.fillRect(cell.left(), cell.center().y() - 3, 8, 8, row.colour);
        // Text at a point is several times quicker to draw than text in a rectangle.
        const int baseline = cell.top() + (rowHeight - metrics.height()) / 2 + metrics.ascent();
        painter.setFont(fonts[isHeading ? 1 : 0]);
        painter.setPen(isHeading ? theme.text : theme.mutedText);
        painter.drawText(cell.left() + (row.colour.isValid() ? kReadOutSwatch : 0), baseline, row.label);
        painter.setFont(fonts[0]);
        painter.setPen(isHeading ? theme.mutedText : theme.text);
        painter.drawText(cell.right() + 1 - widthOfValue(QFontMetricsF(metrics), row.value), baseline, row.value);
        ++number;
    }
}

} // namespace tw
