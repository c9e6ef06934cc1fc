#include "metrics/outline.h"

namespace tw {
namespace {

constexpr double kBreak = std::numeric_limits<double>::quiet_NaN();

QPointF toXy(const Point& point) { return {double(point.step), point.value}; }

class Tracer {
public:
    void add(const QPointF& point) {
        if (std::isfinite(point.y())) {
            m_outline.path += point;
            ++m_stretch;
            return;
        }
        m_outline.nonFinite += point;
        endStretch();
        if (!m_outline.path.isEmpty() && !std::isnan(m_outline.path.last().y()))
            m_outline.path += QPointF(point.x(), kBreak);
    }
    Outline finish() {
        endStretch();
        return std::move(m_outline);
    }

private:
    void endStretch() {
        if (std::exchange(m_stretch, 0) == 1)
            m_outline.lone += m_outline.path.last();
    }

    Outline m_outline;
    int m_stretch = 0;
};

Point firstNonFinite(const Series& line, qint64 begin, qint64 end) {
    while (end - begin > 1) {
        const qint64 middle = begin + (end - begin) / 2;
        (line.extent(begin, middle).hasNonFinite ? end : begin) = middle;
    }
    return line.at(begin);
}

} // namespace

Outline outlineOf(const Series& line, double stepsPerColumn) {
    Tracer tracer;
    for (qint64 begin = 0; begin < line.size();) {
        const Point first = line.at(begin);
        const double columnEnd = std::ceil(double(first.step) + stepsPerColumn);
        const qint64 end = columnEnd > double(line.last().step) || columnEnd >= 0x1p63
                               ? line.size()
                               : qMax(begin + 1, line.lowerBound(qint64(columnEnd)));
        const Extent extent = line.extent(begin, end);
        const auto x = double(first.step);
        if (end - begin == 1) {
            tracer.add(toXy(first));
        } else if (extent.hasNonFinite) {
            if (extent.hasFinite())
                tracer.add({x, extent.min});
            if (extent.max > extent.min)
                tracer.add({x, extent.max});
            tracer.add(toXy(firstNonFinite(line, begin, end)));
        } else {
            const Point last = line.at(end - 1);
            const bool falls = last.value < first.value;
            tracer.add({x, falls ? extent.max : extent.min});
            tracer.add({double(last.step), falls ? extent.min : extent.max});
        }
        begin = end;
    }
    return tracer.finish();
}

} // namespace tw
