#include "plots/chart_view.h"

#include "plots/chart_painting.h"
#include "plots/line_layer.h"
#include "theme/theme.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QValueAxis>

namespace tw {

ChartView::ChartView(PlotViewState* viewState, QWidget* parent) : QGraphicsView(parent), m_viewState(viewState) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(QGraphicsView::NoViewportUpdate); // The scene changes only within paintEvent().
    setInteractive(false);
    setAcceptDrops(false);
    setContextMenuPolicy(Qt::NoContextMenu);
    viewport()->setMouseTracking(true);
    m_repaint.setSingleShot(true);
    m_repaint.setTimerType(Qt::PreciseTimer);
    connect(&m_repaint, &QTimer::timeout, this, &ChartView::showCursor);
    connect(&m_drawer, &ChartDrawer::drawn, this, &ChartView::takeFromWorker);
    m_zooming.setSingleShot(true);
    connect(&m_zooming, &QTimer::timeout, this, &ChartView::showCursor);
    connect(viewState, &PlotViewState::zoomChanged, this, [this] {
        constexpr std::chrono::milliseconds kGesturePause(150);
        if (m_pointer && ChartDrawer::isHeavy(m_lines))
            m_zooming.start(kGesturePause);
        rebuild();
    });
    connect(viewState, &PlotViewState::cursorMoved, this, &ChartView::showCursor);
}

void ChartView::setLines(const QList<ChartLine>& lines, const std::optional<Range>& shared) {
    // The last picture stays until the next one is drawn, but only if it shows the same runs.
    const auto isDrawn = [this](const ChartLine& line) {
        return std::ranges::count(std::as_const(m_drawing.request.lines), line.label, &ChartLine::label) > 0;
    };
    const bool areOtherRuns = std::exchange(m_runsVersion, m_viewState->runsVersion()) != m_viewState->runsVersion();
    const bool areOtherLines = !m_drawing.request.lines.isEmpty() && std::ranges::none_of(lines, isDrawn);
    m_lines = lines;
    m_setting.shared = shared;
    if (ChartDrawer::isHeavy(lines) && (areOtherRuns || areOtherLines || m_drawing.request.geometry.size.isEmpty())) {
        ChartRequest axesOnly = currentRequest();
        axesOnly.geometry.linesOfOthers.clear();
        for (const ChartLine& line : std::exchange(axesOnly.lines, {}))
            cover(axesOnly.geometry.shared, line.curve, line.xMapping);
        m_drawing = m_drawer.drawNow(axesOnly);
    }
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
    if (std::exchange(m_pointer, pointer) == pointer)
        return;
    if (pointer) // The cursor usually moves next, and one read-out then serves both changes.
        m_repaint.start(0);
    else
        showCursor();
}

bool ChartView::areAllExact(const QWidget* window) {
    return std::ranges::all_of(window->findChildren<ChartView*>(), &ChartView::isExact);
}

void ChartView::finish() {
    if (!m_drawer.isIdle())
        takeFromWorker(m_drawer.drawNow(currentRequest()));
    showCursor();
}

ChartRequest ChartView::currentRequest() {
    if (std::exchange(m_wasLogY, m_viewState->style().isLogY) != m_wasLogY || !m_viewState->zoom())
        m_setting.values.reset();
    m_setting.size = size();
    m_setting.pixelRatio = devicePixelRatioF();
    return {m_lines, ViewSnapshot::of(*m_viewState), m_setting};
}

void ChartView::rebuild() {
    if (ChartDrawer::isHeavy(m_lines)) {
        m_drawer.request(currentRequest());
    } else {
        m_drawing = m_drawer.drawNow(currentRequest());
        m_lines = m_drawing.request.lines;
    }
    fitDrawing();
    showCursor();
}

void ChartView::takeFromWorker(const ChartDrawing& drawing) {
    const qsizetype landmarksBefore = m_drawing.picture.landmarks.size();
    m_drawing = drawing;
    if (m_drawer.isIdle())
        m_lines = drawing.request.lines;
    fitDrawing();
    // During a gesture the next move repaints the chart first, so no frame is painted twice.
    m_repaint.start(int(m_nextFrame.remainingTime()));
    if (drawing.picture.landmarks.size() != landmarksBefore)
        emit landmarksChanged();
}

void ChartView::fitDrawing() {
    const ChartRequest& drawn = m_drawing.request;
    m_picture = m_drawing.picture;
    if ((drawn.view.zoom != m_viewState->zoom() || drawn.geometry.size != size()) &&
        drawn.view.xMapping.mode() == m_viewState->xMapping().mode()) {
        ViewSnapshot view = drawn.view;
        view.zoom = m_viewState->zoom();
        ChartFrame shown = frame();
        shown.area.setSize(shown.area.size() + size() - drawn.geometry.size);
        shown.x = xAxisOf(shown, view);
        m_picture = stretchedTo(shown, m_picture);
    }
    if (sceneRect() != rect())
        setSceneRect(rect());
    m_areStrokesNew = true;
}

void ChartView::makeChart() {
    m_chart = new QChart;
    scene()->addItem(m_chart);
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
}

void ChartView::showStrokes() {
    if (m_picture.strokes.isEmpty() && m_strokes.isEmpty())
        return;
    if (!m_chart)
        makeChart();
    while (m_strokes.size() > m_picture.strokes.size())
        delete m_strokes.takeLast();
    // Qt Charts computes the outline of a line again after each change to the area, the pen or the points.
    for (QXYSeries* series : std::as_const(m_strokes))
        series->replace(QList<QPointF>());
    m_chart->setGeometry(rect());
    m_chart->setPlotArea(frame().area);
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
}

void ChartView::showCursor() {
    m_repaint.stop();
    viewport()->update();
    const std::optional<double> cursor = m_viewState->cursor();
    const QList<ChartLine>& lines = m_drawing.request.lines;
    m_linesAtCursor.clear();
    QList<CursorValuesBox::Row> rows;
    if (cursor && frame().x.holds(*cursor) && m_box.isNull() && !m_zooming.isActive()) {
        m_linesAtCursor = linesToReadOut(lines, frame(), *cursor, m_pointer);
        if (m_pointer)
            rows = readOutRows(m_linesAtCursor, *m_viewState, lines.size() - m_linesAtCursor.size());
    }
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

void ChartView::paintEvent(QPaintEvent* event) {
    if (std::exchange(m_areStrokesNew, false)) // Only now, because a chart often changes several times before a frame.
        showStrokes();
    QGraphicsView::paintEvent(event);
}

void ChartView::drawBackground(QPainter* painter, const QRectF& exposed) {
    constexpr int kFrameMs = 20; // A little more than a frame at 60 Hz.
    m_nextFrame.setRemainingTime(kFrameMs, Qt::PreciseTimer);
    if (devicePixelRatioF() != m_setting.pixelRatio) // The window has moved to another screen.
        QMetaObject::invokeMethod(this, &ChartView::rebuild, Qt::QueuedConnection);
    painter->setRenderHint(QPainter::Antialiasing, false); // Which makes a fill many times quicker.
    painter->fillRect(exposed, Theme::current().page);
    painter->setRenderHint(QPainter::Antialiasing);
    paintBehindLines(*painter, m_picture);
    paintLineLayer(*painter, m_drawing.layer, m_drawing.picture.frame, frame());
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
    for (const ChartLine& line : std::as_const(m_linesAtCursor)) {
        const XMapping& xMapping = line.xMapping;
        if (line.curve.line.isEmpty())
            continue;
        const Point point = line.pointNear(*cursor);
        if (frame().x.holds(xMapping.x(point)) && frame().y.holds(point.value))
            paintDot(*painter, frame().toPixel({xMapping.x(point), point.value}), line.colour, 3.6);
    }
}

} // namespace tw
