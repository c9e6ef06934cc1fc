#include "plots/chart_view.h"

#include "plots/chart_painting.h"
#include "theme/theme.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace tw {

ChartView::ChartView(PlotViewState* viewState, QWidget* parent)
    : QGraphicsView(parent), m_viewState(viewState), m_chart(new QChart) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    scene()->addItem(m_chart);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    setInteractive(false);
    setAcceptDrops(false);
    setContextMenuPolicy(Qt::NoContextMenu);
    viewport()->setMouseTracking(true);
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    // Give Qt Charts fractions of the plot area instead of values, because it treats a range under 1e-12 as empty.
    for (const Qt::Alignment side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis(m_chart);
        axis->setRange(0, 1);
        axis->hide();
        m_chart->addAxis(axis, side);
    }
    connect(viewState, &PlotViewState::zoomChanged, this, &ChartView::rebuild);
    connect(viewState, &PlotViewState::cursorMoved, this, &ChartView::showCursor);
}

void ChartView::setLines(const QList<ChartLine>& lines, const std::optional<Range>& shared) {
    m_lines = lines;
    m_setting.shared = shared;
    rebuild();
}

void ChartView::shareYAxis(const QList<ChartView*>& charts) {
    for (ChartView* chart : charts) {
        QList<ChartLine> others;
        for (const ChartView* other : charts)
            others += other == chart ? QList<ChartLine>() : other->m_lines;
        if (others.isEmpty() && chart->m_setting.linesOfOthers.isEmpty())
            continue;
        chart->m_setting.linesOfOthers = others;
        chart->rebuild();
    }
}

void ChartView::setValueRange(const Range& values) {
    m_setting.values = values;
    rebuild();
}

void ChartView::setBox(const QRectF& box) {
    m_box = box;
    showCursor();
}

void ChartView::setPointer(const std::optional<QPointF>& pointer) {
    m_pointer = pointer;
    showCursor();
}

void ChartView::rebuild() {
    if (std::exchange(m_wasLogY, m_viewState->style().isLogY) != m_wasLogY || !m_viewState->zoom())
        m_setting.values.reset();
    m_setting.size = size();
    m_setting.pixelRatio = devicePixelRatioF();
    m_picture = pictureOf(m_lines, *m_viewState, m_setting);
    setSceneRect(rect());
    m_chart->setGeometry(rect());
    m_chart->setPlotArea(frame().area);
    while (m_strokes.size() > m_picture.strokes.size())
        delete m_strokes.takeLast();
    for (qsizetype number = 0; const ChartPicture::Stroke& stroke : std::as_const(m_picture.strokes)) {
        if (number == m_strokes.size()) {
            m_chart->addSeries(m_strokes.emplaceBack(new QLineSeries));
            for (QAbstractAxis* axis : m_chart->axes())
                m_strokes.last()->attachAxis(axis);
        }
        // Qt Charts draws each segment separately. Round caps would triple the cost, and their overlaps would show in a
        // pale line.
        QPen pen = penOf(stroke);
        pen.setCapStyle(stroke.width > 1 && !stroke.isDashed ? Qt::SquareCap : Qt::FlatCap);
        m_strokes[number]->setPen(pen);
        m_strokes[number++]->replace(stroke.shares);
    }
    showCursor();
}

void ChartView::showCursor() {
    viewport()->update();
    const std::optional<double> cursor = m_viewState->cursor();
    const QList<CursorValuesBox::Row> rows = m_pointer && cursor && frame().x.holds(*cursor) && m_box.isNull()
                                                 ? readOutRows(m_lines, *m_viewState)
                                                 : QList<CursorValuesBox::Row>();
    if (!rows.isEmpty() && !m_readOut)
        m_readOut = new CursorValuesBox(window());
    if (m_pointer && cursor && !rows.isEmpty())
        m_readOut->showFor(this, QPointF(frame().toPixel({*cursor, 1}).x(), m_pointer->y()).toPoint(), rows);
    else if (m_readOut)
        m_readOut->hide();
}

void ChartView::hideEvent(QHideEvent* event) {
    setPointer(std::nullopt);
    QGraphicsView::hideEvent(event);
}

bool ChartView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ContextMenu) { // PlotCard shows the menu.
        event->ignore();
        return false;
    }
    // A tooltip would cover the read-out.
    return event->type() == QEvent::ToolTip || QGraphicsView::viewportEvent(event);
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    rebuild();
}

void ChartView::drawBackground(QPainter* painter, const QRectF& exposed) {
    painter->fillRect(exposed, Theme::current().page);
    paintBehindLines(*painter, m_picture);
    painter->setPen(Theme::current().mutedText);
    if (m_picture.isBlank)
        painter->drawText(frame().area, Qt::AlignCenter | Qt::TextWordWrap,
                          tr("No points in this range. Double-click to see all."));
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    paintOverLines(*painter, m_picture);
    if (!m_box.isNull())
        paintBox(*painter, m_box);
    const std::optional<double> cursor = m_viewState->cursor();
    if (!cursor || !frame().x.holds(*cursor) || !m_box.isNull())
        return;
    QColor faint = Theme::current().mutedText;
    faint.setAlphaF(0.4F);
    paintVerticalLine(*painter, frame().area, frame().toPixel({*cursor, 1}).x(), QPen(faint, 1));
    for (const ChartLine& line : std::as_const(m_lines)) {
        const XMapping& xMapping = line.xMapping;
        if (line.curve.line.isEmpty())
            continue;
        const Point point = line.pointNear(*cursor);
        if (frame().x.holds(xMapping.x(point)) && frame().y.holds(point.value))
            paintDot(*painter, frame().toPixel({xMapping.x(point), point.value}), line.colour, 3.6);
    }
}

} // namespace tw
