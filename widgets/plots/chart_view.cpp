#include "plots/chart_view.h"

#include "metrics/outline.h"
#include "plots/chart_painting.h"
#include "text/format.h"
#include "text/literals.h"
#include "theme/theme.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>
#include <QValueAxis>

#include <span>

namespace tw {
namespace {

constexpr double kPixelsPerDot = 9;
constexpr size_t kMostAbandonedTails = 16;

QColor faded(QColor colour, float alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

/// A wide pen is slow on a line that crosses the chart's height again and again, and only blurs it.
bool isZigzag(const QList<QPointF>& path, const Axis& values) {
    constexpr double kMostCrossings = 12;
    double crossings = 0;
    for (qsizetype i = 1; i < path.size(); ++i) {
        const double rise = values.fraction(path[i].y()) - values.fraction(path[i - 1].y());
        crossings += std::isfinite(rise) ? std::abs(rise) : 0;
    }
    return crossings > kMostCrossings;
}

std::span<const Series> shownTails(const Curve& curve) {
    return std::span(curve.abandoned).last(qMin(curve.abandoned.size(), kMostAbandonedTails));
}

} // namespace

void StepRange::cover(std::optional<StepRange>& range, const Curve& curve) {
    const auto add = [&](const Series& series) {
        if (!series.isEmpty())
            range = StepRange{qMin(range ? range->first : series.first().step, series.first().step),
                              qMax(range ? range->last : series.last().step, series.last().step)};
    };
    add(curve.line);
    std::ranges::for_each(shownTails(curve), add);
}

ChartView::ChartView(QWidget* parent) : QGraphicsView(parent), m_chart(new QChart) {
    setScene(new QGraphicsScene(this));
    scene()->addItem(m_chart);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setFocusPolicy(Qt::NoFocus);
    setInteractive(false);
    setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    // Qt Charts gets shares of the plot area, not values: it takes a range under 1e-12 for an empty one.
    for (const Qt::Alignment side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis(m_chart);
        axis->setRange(0, 1);
        axis->hide();
        m_chart->addAxis(axis, side);
    }
}

void ChartView::setLines(const QList<ChartLine>& lines, const std::optional<StepRange>& sharedSteps) {
    m_lines = lines;
    m_sharedSteps = sharedSteps;
    rebuild();
}

void ChartView::setCursorStep(std::optional<double> step) {
    if (std::exchange(m_cursor, step) != step)
        viewport()->update();
}

void ChartView::layOutAxes() {
    std::optional<StepRange> steps = m_sharedSteps;
    Extent extent;
    for (const ChartLine& line : std::as_const(m_lines)) {
        StepRange::cover(steps, line.curve);
        extent.add(line.curve.line.extent());
        for (const Series& tail : shownTails(line.curve))
            extent.add(tail.extent());
    }
    const QFontMetricsF metrics(uiFont(TextSize::Small));
    m_values = extent.hasFinite()
                   ? valueAxis(extent.min, extent.max, qBound(3, int(height() / (2.6 * metrics.height())), 6))
                   : Axis();
    double labelWidth = metrics.horizontalAdvance(u"0.000"_s);
    for (const Axis::Tick& tick : std::as_const(m_values.ticks))
        labelWidth = qMax(labelWidth, metrics.horizontalAdvance(tick.label));
    m_area = QRectF(rect()).adjusted(std::ceil(labelWidth) + 8, 6, -6, -std::ceil(metrics.height()) - 6);
    m_steps = stepAxis(steps ? steps->first : 0, steps ? steps->last : 1, int(m_area.width() / (4 * metrics.height())));
    setSceneRect(rect());
    m_chart->setGeometry(rect());
    m_chart->setPlotArea(m_area);
}

void ChartView::rebuild() {
    layOutAxes();
    m_usedStrokes = 0;
    m_dots.clear();
    m_nonFinite.clear();
    m_restarts.clear();
    const double stepsPerColumn = (m_steps.high - m_steps.low) / qMax(1.0, m_area.width() * devicePixelRatioF());
    QList<std::pair<QList<QPointF>, QColor>> strong; // Drawn last, over every pale line.
    for (const ChartLine& line : std::as_const(m_lines)) {
        for (const Series& tail : shownTails(line.curve)) {
            const Outline outline = outlineOf(tail, stepsPerColumn);
            addStroke(outline.path, faded(Theme::current().mutedText, 0.4F), 1);
            for (const QPointF& point : outline.lone)
                m_dots.append({point, faded(Theme::current().mutedText, 0.4F)});
            m_restarts += double(tail.first().step);
        }
        const Outline raw = outlineOf(line.curve.line, stepsPerColumn);
        if (line.smoothed)
            addStroke(raw.path, faded(line.colour, line.showsPoints ? 0.45F : 0.3F), 1);
        strong.append({line.smoothed ? outlineOf(*line.smoothed, stepsPerColumn).path : raw.path, line.colour});
        const bool isSparse = line.showsPoints && double(line.curve.line.size()) * kPixelsPerDot <= m_area.width();
        for (const QPointF& point : isSparse ? raw.path : raw.lone) {
            if (std::isfinite(point.y()))
                m_dots.append({point, line.colour});
        }
        m_nonFinite += raw.nonFinite;
    }
    for (const auto& [path, colour] : strong)
        addStroke(path, colour, isZigzag(path, m_values) ? 1 : 1.7);
    while (m_strokes.size() > m_usedStrokes)
        delete m_strokes.takeLast();
    viewport()->update();
}

void ChartView::addStroke(const QList<QPointF>& path, const QColor& colour, double width) {
    if (m_usedStrokes == m_strokes.size()) {
        m_chart->addSeries(m_strokes.emplaceBack(new QLineSeries));
        for (QAbstractAxis* axis : m_chart->axes())
            m_strokes.last()->attachAxis(axis);
    }
    QList<QPointF> shares;
    shares.reserve(path.size());
    for (const QPointF& point : path)
        shares.append({m_steps.fraction(point.x()), m_values.fraction(point.y())});
    QXYSeries* stroke = m_strokes[m_usedStrokes++];
    stroke->setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    stroke->replace(shares);
}

QPointF ChartView::toPixel(double step, double value) const {
    return {m_area.left() + m_steps.fraction(step) * m_area.width(),
            m_area.bottom() - m_values.fraction(value) * m_area.height()};
}

bool ChartView::viewportEvent(QEvent* event) {
    return event->type() == QEvent::ToolTip || QGraphicsView::viewportEvent(event); // It would cover the read-out.
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    rebuild();
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position();
    viewport()->update();
    emit pointerMoved(
        m_steps.valueAt(qBound(0.0, (event->position().x() - m_area.left()) / qMax(1.0, m_area.width()), 1.0)));
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    m_pointer.reset();
    emit pointerMoved(std::nullopt);
}

void ChartView::wheelEvent(QWheelEvent* event) { event->ignore(); }

void ChartView::drawBackground(QPainter* painter, const QRectF& exposed) {
    painter->fillRect(exposed, Theme::current().page);
    paintAxes(*painter, m_area, m_steps, m_values);
    for (const double step : std::as_const(m_restarts))
        paintRestart(*painter, m_area, toPixel(step, 0).x());
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    for (const auto& [point, colour] : std::as_const(m_dots))
        paintDot(*painter, toPixel(point.x(), point.y()), colour, 2.6);
    QList<QPointF> marks = m_nonFinite;
    for (QPointF& mark : marks)
        mark.setX(toPixel(mark.x(), 0).x());
    paintNonFinite(*painter, m_area, marks);
    if (!m_cursor || *m_cursor < m_steps.low || *m_cursor > m_steps.high)
        return;
    paintCursor(*painter, m_area, toPixel(*m_cursor, 0).x());
    for (const ChartLine& line : std::as_const(m_lines)) {
        const Point point =
            line.curve.line.isEmpty() ? Point{0, qQNaN()} : line.curve.line.at(line.curve.line.nearest(*m_cursor));
        if (std::isfinite(point.value))
            paintDot(*painter, toPixel(double(point.step), point.value), line.colour, 3.6);
    }
    if (m_pointer)
        paintReadOut(*painter, rect(), *m_pointer, readOut());
}

QStringList ChartView::readOut() const {
    QStringList rows;
    std::optional<qint64> shownStep;
    for (const ChartLine& line : m_lines) {
        if (!m_cursor || line.curve.line.isEmpty())
            continue;
        const qint64 index = line.curve.line.nearest(*m_cursor);
        const Point point = line.curve.line.at(index);
        if (std::exchange(shownStep, point.step) != point.step) {
            rows += tr("Step %1").arg(formatCount(point.step));
            if (point.timeMs != kNoTime)
                rows.last() += u" · "_s + formatClock(QDateTime::fromMSecsSinceEpoch(point.timeMs));
        }
        QString value = formatValue(point.value, 5);
        if (line.smoothed && std::isfinite(point.value))
            value = tr("%1 (smoothed %2)").arg(value, formatValue(line.smoothed->at(index).value, 4));
        rows += QString(line.label + u"  "_s + value).trimmed();
    }
    return rows;
}

} // namespace tw
