#include "plots/interactive_chart.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QMouseEvent>

namespace tw {
namespace {

constexpr double kZoomPerNotch = 0.75;
constexpr double kZoomPerKey = 0.5;
constexpr double kPanPerNotch = 0.1;
constexpr double kNotch = 120;
constexpr double kLeastBoxHeight = 16;
constexpr int kGestureGapMs = 400;

/// A continuous turn of the wheel keeps either scrolling or zooming, even as other charts pass under the pointer.
struct WheelGesture {
    bool zooms = false;
    QDeadlineTimer end{0};
};

} // namespace

InteractiveChart::InteractiveChart(PlotViewState* viewState, QWidget* parent) : ChartView(viewState, parent) {
    m_clickDelay.setSingleShot(true);
    connect(&m_clickDelay, &QTimer::timeout, this, [this] { emit stepChosen(m_clickedStep); });
}

void InteractiveChart::focusOutEvent(QFocusEvent* /*event*/) {
    if (!underMouse())
        setPointer(std::nullopt);
}

void InteractiveChart::leaveEvent(QEvent* /*event*/) {
    setPointer(std::nullopt);
    if (!QApplication::activePopupWidget()) // The chart's menu acts on the point under the cursor.
        m_viewState->setCursor(std::nullopt);
}

void InteractiveChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    m_clickDelay.stop();
    m_viewState->setZoom(std::nullopt);
}

void InteractiveChart::pointAt(const QPointF& pixel) {
    setPointer(pixel);
    m_viewState->setCursor(frame().fromPixel(pixel).x());
}

void InteractiveChart::mousePressEvent(QMouseEvent* event) {
    m_dragStart = event->position();
    const bool isOnAxis = m_dragStart.y() > frame().area.bottom();
    if (event->button() == Qt::MiddleButton ||
        (event->button() == Qt::LeftButton && (isOnAxis || event->modifiers().testFlag(Qt::ShiftModifier)))) {
        m_drag = Drag::Pan;
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (event->button() == Qt::LeftButton) {
        m_drag = Drag::Undecided;
    }
}

QRectF InteractiveChart::boxTo(const QPointF& pixel) const {
    const QRectF& area = frame().area;
    QRectF box = QRectF(m_dragStart, pixel).normalized();
    if (box.height() < kLeastBoxHeight) {
        box.setTop(area.top());
        box.setBottom(area.bottom());
    }
    return box & area;
}

void InteractiveChart::mouseMoveEvent(QMouseEvent* event) {
    const QPointF way = event->position() - m_dragStart;
    if (m_drag == Drag::Undecided && way.manhattanLength() >= QApplication::startDragDistance())
        m_drag = Drag::Box;
    if (m_drag == Drag::Box)
        setBox(boxTo(event->position()));
    if (m_drag == Drag::Pan) {
        panBy(-way.x() / qMax(1.0, frame().area.width()));
        m_dragStart = event->position();
    }
    pointAt(event->position());
}

void InteractiveChart::mouseReleaseEvent(QMouseEvent* event) {
    const Drag drag = std::exchange(m_drag, Drag::None);
    const ChartFrame before = frame();
    viewport()->unsetCursor();
    setBox({});
    if (const QRectF box = boxTo(event->position()); drag == Drag::Box && box.width() >= 3) {
        const QPointF low = before.fromPixel(box.bottomLeft());
        const QPointF high = before.fromPixel(box.topRight());
        const Range range{low.x(), high.x()};
        m_viewState->setZoom(
            range.zoomed(1, range.low + range.width() / 2, before.whole, m_viewState->xMapping().finest())
                .value_or(before.whole));
        if (box.height() < before.area.height() - 1)
            setValueRange({low.y(), high.y()});
    }
    pointAt(event->position());
    if (const std::optional<qint64> step = stepAtCursor(); step && drag == Drag::Undecided) {
        m_clickedStep = *step;
        m_clickDelay.start(m_viewState->zoom() ? QApplication::doubleClickInterval() : 0);
    }
}

void InteractiveChart::wheelEvent(QWheelEvent* event) {
    static WheelGesture gesture;
    const QPointF notches = QPointF(event->angleDelta()) / kNotch;
    const bool isSideways = qAbs(notches.x()) > qAbs(notches.y());
    if (isSideways || event->modifiers().testFlag(Qt::ShiftModifier)) {
        panBy(-kPanPerNotch * (isSideways ? notches.x() : notches.y()));
        return;
    }
    if (gesture.end.hasExpired())
        gesture.zooms =
            m_wheelZooms && frame().area.contains(event->position()) && (notches.y() > 0 || m_viewState->zoom());
    gesture.end.setRemainingTime(notches.y() == 0 ? 0 : kGestureGapMs);
    event->setAccepted(gesture.zooms || event->modifiers().testFlag(Qt::ControlModifier)); // Else the grid scrolls.
    if (!event->isAccepted())
        return;
    pointAt(event->position());
    zoomBy(std::pow(kZoomPerNotch, notches.y()));
}

void InteractiveChart::zoomBy(double factor) {
    const ChartFrame& before = frame();
    const std::optional<double> cursor = m_viewState->cursor();
    const double pivot = cursor && before.x.holds(*cursor) ? *cursor : before.x.valueAt(0.5);
    m_viewState->setZoom(before.x.zoomed(factor, pivot, before.whole, m_viewState->xMapping().finest()));
}

void InteractiveChart::panBy(double share) {
    if (const std::optional<Range>& zoom = m_viewState->zoom())
        m_viewState->setZoom(zoom->panned(share * zoom->width(), frame().whole));
}

void InteractiveChart::walk(qint64 points) {
    const auto drawn =
        std::ranges::max_element(lines(), {}, [](const ChartLine& line) { return line.curve.line.size(); });
    if (drawn == lines().end() || drawn->curve.line.isEmpty())
        return;
    const Series line = drawn->curve.line;
    const XMapping xMapping = drawn->xMapping;
    const Range range = frame().x.range();
    const std::optional<double> cursor = m_viewState->cursor();
    const qint64 from = cursor && range.holds(*cursor) ? xMapping.nearest(line, *cursor)
                        : points < 0                   ? xMapping.nearest(line, range.high) + 1
                                                       : xMapping.nearest(line, range.low) - 1;
    const qint64 index = qBound<qint64>(0, from + points, line.size() - 1);
    // Several points can share a millisecond, and the cursor must still get past them.
    double x = xMapping.x(line.at(index));
    if (x == cursor && points > 0 && index + 1 < line.size())
        x = xMapping.x(line.at(qMin(xMapping.indexFrom(line, std::nextafter(x, qInf())), line.size() - 1)));
    else if (x == cursor && points < 0)
        x = xMapping.x(line.at(qMax<qint64>(0, xMapping.indexFrom(line, x) - 1)));
    if (!range.holds(x))
        panBy(x < range.low ? (x - range.low) / range.width() - 0.1 : (x - range.high) / range.width() + 0.1);
    m_viewState->setCursor(x);
    setPointer(QPointF(0, height()));
}

void InteractiveChart::keyPressEvent(QKeyEvent* event) {
    constexpr qint64 kAllTheWay = std::numeric_limits<qint64>::max() / 2;
    constexpr qint64 kStrides = 20;
    const int key = event->key();
    const int direction = key == Qt::Key_Left ? -1 : key == Qt::Key_Right ? 1 : 0;
    if (direction != 0 && event->modifiers().testFlag(Qt::ShiftModifier)) {
        panBy(direction * 2 * kPanPerNotch);
    } else if (direction != 0) {
        const Series line = lines().value(0).curve.line;
        const XMapping& xMapping = m_viewState->xMapping();
        const qint64 inView = xMapping.indexFrom(line, frame().x.high) - xMapping.indexFrom(line, frame().x.low);
        walk(direction * (event->modifiers().testFlag(Qt::ControlModifier) ? qMax<qint64>(1, inView / kStrides) : 1));
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        walk(key == Qt::Key_Home ? -kAllTheWay : kAllTheWay);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 1 / kZoomPerKey : kZoomPerKey);
    } else if (key == Qt::Key_0) {
        m_viewState->setZoom(std::nullopt);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        choosePoint();
    } else {
        event->ignore(); // The card or the grid may use it.
    }
}

std::optional<qint64> InteractiveChart::stepAtCursor() const {
    const XMapping& xMapping = m_viewState->xMapping();
    const double x = m_viewState->cursor().value_or(frame().x.high);
    std::optional<Point> best;
    for (const ChartLine& line : lines()) {
        if (line.curve.line.isEmpty())
            continue;
        const Point point = line.curve.line.at(xMapping.nearest(line.curve.line, x));
        if (!best || std::abs(xMapping.x(point) - x) < std::abs(xMapping.x(*best) - x))
            best = point;
    }
    return best ? std::optional(best->step) : std::nullopt;
}

void InteractiveChart::choosePoint() {
    if (const std::optional<qint64> step = stepAtCursor())
        emit stepChosen(*step);
}

} // namespace tw
