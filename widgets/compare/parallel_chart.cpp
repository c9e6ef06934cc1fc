#include "compare/parallel_chart.h"

#include "compare/parallel_painting.h"
#include "compare/sweep_painting.h"
#include "theme/controls.h"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QToolTip>

#include <cmath>

namespace tw {
namespace {

constexpr double kClickReach = 10;
constexpr Range kNoHeights{1, 0};

} // namespace

ParallelChart::ParallelChart() {
    setObjectName(u"parallelChart"_s);
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void ParallelChart::setSweep(const SweepPtr& sweep) {
    m_axes = sweep ? ParallelAxes(sweep, size()) : ParallelAxes();
    m_axis = qMax<qsizetype>(0, qMin(m_axis, m_axes.count() - 1));
    if (!sweep) {
        m_pressedAt.reset();
        m_dragged.reset();
    }
    update();
    emit laidOut();
}

void ParallelChart::paintEvent(QPaintEvent* /*event*/) {
    if (!m_axes.sweep() || m_axes.area().isEmpty())
        return;
    QPainter painter(this);
    paintParallelChart(painter, m_axes, {m_dragged || hasFocus() ? std::optional(m_axis) : std::nullopt, m_dragged},
                       width());
}

void ParallelChart::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<qsizetype> axis = m_axes.axisNear(event->position().x());
        axis && event->button() == Qt::LeftButton) {
        m_axis = *axis;
        m_pressedAt = event->position().y();
    }
}

void ParallelChart::mouseMoveEvent(QMouseEvent* event) {
    constexpr double kLeastDrag = 4;
    const double y = event->position().y();
    setCursor(m_pressedAt || m_axes.axisNear(event->position().x()) ? Qt::SizeVerCursor : Qt::ArrowCursor);
    if (m_pressedAt && (m_dragged || std::abs(y - *m_pressedAt) >= kLeastDrag)) {
        m_dragged = Range{qMin(y, *m_pressedAt), qMax(y, *m_pressedAt)};
        update();
    }
}

void ParallelChart::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<double> pressedAt = std::exchange(m_pressedAt, std::nullopt);
    if (const std::optional<Range> dragged = std::exchange(m_dragged, std::nullopt))
        emit filterChanged(m_axes.filterWith(m_axis, *dragged));
    else if (pressedAt)
        clickAt(*pressedAt);
    update();
}

void ParallelChart::clickAt(double y) {
    const QList<double> stops = m_axes.stopsOf(m_axis);
    const auto nearest = std::ranges::min_element(stops, {}, [y](double stop) { return std::abs(stop - y); });
    const Range hit =
        nearest != stops.end() && std::abs(*nearest - y) <= kClickReach ? Range{*nearest, *nearest} : kNoHeights;
    emit filterChanged(m_axes.filterWith(m_axis, m_axes.heightsOfFilter(m_axis) == hit ? kNoHeights : hit));
}

void ParallelChart::stepFilter(int direction, bool widens) {
    const QList<double> stops = m_axes.stopsOf(m_axis);
    if (stops.isEmpty())
        return;
    const std::optional<Range> kept = m_axes.heightsOfFilter(m_axis);
    const qsizetype next = !kept           ? (direction > 0 ? 0 : stops.size() - 1)
                           : direction > 0 ? std::ranges::upper_bound(stops, kept->high) - stops.begin()
                                           : std::ranges::lower_bound(stops, kept->low) - stops.begin() - 1;
    const double y = stops[qBound<qsizetype>(0, next, stops.size() - 1)];
    emit filterChanged(
        m_axes.filterWith(m_axis, widens && kept ? Range{qMin(kept->low, y), qMax(kept->high, y)} : Range{y, y}));
}

void ParallelChart::keyPressEvent(QKeyEvent* event) {
    const int key = m_axes.sweep() ? event->key() : 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        m_axis = qBound<qsizetype>(0, m_axis + (key == Qt::Key_Left ? -1 : 1), m_axes.count() - 1);
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        stepFilter(key == Qt::Key_Up ? -1 : 1, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (key == Qt::Key_Delete || key == Qt::Key_Backspace)
        emit filterChanged(m_axes.filterWith(m_axis, kNoHeights));
    else if (key == Qt::Key_Escape)
        emit filterChanged({});
    else
        event->ignore();
    update();
}

QString ParallelChart::toolTipAt(const QPointF& pixel) const {
    const std::optional<qsizetype> axis = m_axes.axisNear(pixel.x());
    if (!axis)
        return {};
    const SweepSetting* setting = m_axes.settingOf(*axis);
    QString tip = pixel.y() < m_axes.area().top() ? plainToolTip(m_axes.titleOf(*axis)) : QString();
    double reach = kClickReach;
    for (qsizetype member = 0; member < m_axes.sweep()->runs.size(); ++member) {
        if (const std::optional<double> y = m_axes.yOfRun(*axis, member); y && std::abs(*y - pixel.y()) < reach) {
            reach = std::abs(*y - pixel.y());
            tip = setting ? plainToolTip(setting->name + u'=' + setting->textOf(member))
                          : runToolTip(*m_axes.sweep(), member);
        }
    }
    return tip;
}

bool ParallelChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this);
    return true;
}

} // namespace tw
