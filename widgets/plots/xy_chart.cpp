#include "plots/xy_chart.h"

#include "base/format.h"
#include "plots/chart_painting.h"
#include "plots/value_text.h"
#include "plots/xy_picture.h"
#include "theme/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace tw {

XyChart::XyChart(PlotViewState* viewState, QWidget* parent) : QWidget(parent), m_viewState(viewState) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(viewState, &PlotViewState::zoomChanged, this, &XyChart::invalidate);
    connect(viewState, &PlotViewState::cursorMoved, this, qOverload<>(&QWidget::update));
}

void XyChart::setLines(const QList<ChartLine>& lines) {
    m_lines = lines;
    invalidate();
}

void XyChart::invalidate() {
    m_drawn = {};
    m_shown.clear();
    update();
}

void XyChart::drawLines() {
    m_shown = shownXyPoints(m_lines, *m_viewState);
    m_picture = xyPictureOf(m_lines, *m_viewState, size());
    m_drawn = QPixmap(size() * devicePixelRatioF());
    m_drawn.setDevicePixelRatio(devicePixelRatioF());
    m_drawn.fill(Theme::current().page);
    QPainter painter(&m_drawn);
    painter.setRenderHint(QPainter::Antialiasing);
    paintBehindLines(painter, m_picture);
    for (const ChartPicture::Stroke& stroke : std::as_const(m_picture.strokes)) {
        painter.setPen(QPen(stroke.colour, stroke.width));
        for (qsizetype index = 1; index < stroke.shares.size(); ++index)
            painter.drawLine(m_picture.frame.pixelOfShare(stroke.shares[index - 1]),
                             m_picture.frame.pixelOfShare(stroke.shares[index]));
    }
    paintOverLines(painter, m_picture);
}

QPointF XyChart::valuesAt(Place place) const {
    const ChartLine& line = m_lines[place.line];
    return {line.across.at(place.index).value, line.curve.line.at(place.index).value};
}

void XyChart::paintEvent(QPaintEvent* /*event*/) {
    if (m_drawn.isNull())
        drawLines();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_drawn);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::optional<double> cursor = m_viewState->cursor();
    for (qsizetype number = 0; cursor && number < m_lines.size(); ++number) {
        const QPointF point = valuesAt({number, m_lines[number].pointsNear(*cursor).end - 1});
        if (const ChartFrame& frame = m_picture.frame; frame.x.holds(point.x()) && frame.y.holds(point.y())) {
            paintDot(painter, frame.toPixel(point), Theme::current().text, 5.2);
            paintDot(painter, frame.toPixel(point), m_lines[number].colour, 3.6);
        }
    }
}

void XyChart::pointAt(Place place) {
    constexpr int kDigits = 5;
    const ChartLine& line = m_lines.at(place.line);
    const Point point = line.curve.line.at(place.index);
    const QPointF values = valuesAt(place);
    m_pointedStep = point.step;
    if (!m_readOut)
        m_readOut = new CursorValuesBox(window());
    const bool isPlaced = m_picture.frame.x.holds(values.x());
    m_readOut->showFor(this, {isPlaced ? int(m_picture.frame.toPixel({values.x(), 1}).x()) : 0, 0},
                       {{tr("Step %1").arg(formatCount(point.step))},
                        {line.label, exactValueText(values.y(), kDigits), line.colour},
                        {tr("X"), exactValueText(values.x(), kDigits)}});
    m_viewState->setCursor(line.xMapping.x(point));
}

void XyChart::forgetPoint() {
    m_pointedStep.reset();
    if (m_readOut)
        m_readOut->hide();
}

void XyChart::leaveEvent(QEvent* /*event*/) {
    forgetPoint();
    m_viewState->setCursor(std::nullopt);
}

void XyChart::mouseMoveEvent(QMouseEvent* event) {
    if (m_drawn.isNull())
        drawLines();
    std::optional<Place> nearest;
    double least = qInf();
    for (qsizetype line = 0; line < m_shown.size(); ++line) {
        for (qsizetype number = 0; const QPointF& point : m_shown.at(line).points) {
            const QPointF way = m_picture.frame.toPixel(point) - event->position();
            if (const double distance = QPointF::dotProduct(way, way); distance < least) {
                least = distance;
                nearest = {line, m_shown.at(line).indexes[number]};
            }
            ++number;
        }
    }
    if (nearest)
        pointAt(*nearest);
}

void XyChart::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && m_pointedStep)
        emit stepChosen(*m_pointedStep);
}

void XyChart::keyPressEvent(QKeyEvent* event) {
    const int key = m_lines.isEmpty() ? 0 : event->key();
    const std::optional<double> cursor = m_viewState->cursor();
    const qint64 last = m_lines.value(0).curve.line.size() - 1;
    if (key == Qt::Key_Home || (key == Qt::Key_Right && !cursor))
        pointAt({0, 0});
    else if (key == Qt::Key_End || (key == Qt::Key_Left && !cursor))
        pointAt({0, last});
    else if (cursor && key == Qt::Key_Left)
        pointAt({0, qMax<qint64>(0, m_lines.at(0).pointsNear(*cursor).begin - 1)});
    else if (cursor && key == Qt::Key_Right)
        pointAt({0, qMin(last, m_lines.at(0).pointsNear(*cursor).end)});
    else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_pointedStep)
        emit stepChosen(*m_pointedStep);
    else
        event->ignore(); // The card or the grid may use it.
}

} // namespace tw
