#include "analysis/plots/x_mapping.h"

#include <algorithm>
#include <utility>

namespace tw {
namespace {

constexpr qint64 kKnots = 64;
/// Older trainers round the epoch to two decimals.
constexpr double kEpochRounding = 0.011;

/// Appends (step, measure) for evenly spread points of the line, skipping points at which either does not increase.
template <typename Measure>
QList<QPointF> interpolationPointsOf(const Series& line, QList<QPointF> knots, Measure measure) {
    for (qint64 number = 0; number <= kKnots && !line.isEmpty(); ++number) {
        const Point point = line.at(number * (line.size() - 1) / kKnots);
        const QPointF knot(double(point.step), measure(point));
        if (std::isfinite(knot.y()) &&
            (knots.isEmpty() || (knot.x() > knots.last().x() && knot.y() > knots.last().y())))
            knots += knot;
    }
    return knots;
}

QList<QPointF> epochKnots(const Series& epochs) {
    QList<QPointF> knots = interpolationPointsOf(epochs, {{0, 0}}, [](const Point& point) { return point.value; });
    const QPointF end = knots.last();
    const auto isInProportion = [end](const QPointF& knot) {
        return std::abs(knot.y() - knot.x() * end.y() / end.x()) <= kEpochRounding;
    };
    return knots.size() > 1 && std::ranges::all_of(knots, isInProportion) ? QList<QPointF>{{0, 0}, end} : knots;
}

} // namespace

XMapping::XMapping(XMode wanted, const Series& leading, const Series& counts) {
    if (wanted == XMode::Epoch) {
        m_interpolationPoints = epochKnots(counts);
    } else if (wanted == XMode::Samples || wanted == XMode::Tokens) {
        m_interpolationPoints = interpolationPointsOf(counts, {{0, 0}}, [](const Point& point) { return point.value; });
    } else if (wanted != XMode::Step) {
        const Series timed = leading.timed(); // Points without a time are placed by interpolation.
        double latest = 0;
        double setBack = 0;
        double lastGap = 0;
        m_interpolationPoints = interpolationPointsOf(timed, {}, [&](const Point& point) {
            const double seconds = point.timeMs == kNoTime ? latest : double(point.timeMs) / 1000 + setBack;
            if (seconds < latest)
                setBack += latest + lastGap - seconds;
            else if (latest > 0)
                lastGap = seconds - latest;
            return latest = seconds < latest ? latest + lastGap : seconds;
        });
        m_usesOwnTimes = setBack == 0;
        if (m_interpolationPoints.size() == 1)
            m_interpolationPoints +=
                m_interpolationPoints.first() + QPointF(qMax(1.0, std::abs(m_interpolationPoints.first().x())), 1);
        m_origin = wanted == XMode::RelativeTime && !m_interpolationPoints.isEmpty()
                       ? atStep(double(leading.first().step))
                       : 0;
    }
    m_mode = m_interpolationPoints.size() > 1 ? wanted : XMode::Step;
}

double XMapping::atStep(double step) const {
    const auto after = std::partition_point(m_interpolationPoints.begin() + 1, m_interpolationPoints.end() - 1,
                                            [step](const QPointF& knot) { return knot.x() < step; });
    const QPointF before = *(after - 1);
    return before.y() + (step - before.x()) / (after->x() - before.x()) * (after->y() - before.y());
}

qint64 XMapping::indexFrom(const Series& line, double least, qint64 guess) const {
    const auto isBefore = [&](qint64 index) { return index < 0 || (index < line.size() && x(line.at(index)) < least); };
    // Widen the interval around the guess until it holds the answer, and then halve it.
    qint64 after = std::clamp<qint64>(guess, 0, line.size());
    qint64 before = after - 1;
    for (qint64 stride = 1; !isBefore(before); stride *= 2)
        after = std::exchange(before, qMax<qint64>(-1, before - stride));
    for (qint64 stride = 1; isBefore(after); stride *= 2)
        before = std::exchange(after, qMin(line.size(), after + stride));
    while (after - before > 1) {
        const qint64 middle = before + (after - before) / 2;
        (isBefore(middle) ? before : after) = middle;
    }
    return after;
}

qint64 XMapping::nearest(const Series& line, double place) const {
    const qint64 after = qMin(indexFrom(line, place), line.size() - 1);
    return after > 0 && place - x(line.at(after - 1)) <= x(line.at(after)) - place ? after - 1 : after;
}

double XMapping::finest() const {
    constexpr double kSteps = 4;
    if (m_mode == XMode::Step)
        return kSteps;
    return m_mode == XMode::RelativeTime || m_mode == XMode::ClockTime
               ? 0.01
               : kSteps * m_interpolationPoints.last().y() / m_interpolationPoints.last().x();
}

} // namespace tw
