#pragma once

#include "model/series.h"

#include <QList>
#include <QPointF>

namespace tw {

enum class XMode : quint8 { Step, Epoch, RelativeTime, ClockTime, Samples, Tokens };

/// Maps the points of one run to positions on the X axis: steps, epochs, samples, tokens, seconds since the first
/// point, or Unix seconds.
class XMapping {
public:
    XMapping() = default;
    /// `leading` is the line that shows how far training has come, and `counts` gives the run's epochs, samples or
    /// tokens. If the run lacks the counts or the times that `wanted` needs, the mapping uses steps.
    XMapping(XMode wanted, const Series& leading, const Series& counts);

    [[nodiscard]] XMode mode() const { return m_mode; }
    [[nodiscard]] double x(const Point& point) const {
        if (m_mode == XMode::Step)
            return double(point.step);
        const bool hasOwnTime = m_usesOwnTimes && point.timeMs != kNoTime;
        return (hasOwnTime ? double(point.timeMs) / 1000 : atStep(double(point.step))) - m_origin;
    }
    /// The index of the first point whose position is at least `least`.
    [[nodiscard]] qint64 indexFrom(const Series& line, double least) const {
        return line.partitionPoint([&](const Point& point) { return x(point) < least; });
    }
    /// The same, but quicker if the answer is at or near `guess`.
    [[nodiscard]] qint64 indexFrom(const Series& line, double least, qint64 guess) const;
    /// The index of the point nearest to `place`. The line must not be empty.
    [[nodiscard]] qint64 nearest(const Series& line, double place) const;
    /// The width of the narrowest range that is worth zooming to.
    [[nodiscard]] double finest() const;

private:
    [[nodiscard]] double atStep(double step) const;

    XMode m_mode = XMode::Step;
    bool m_usesOwnTimes = false; ///< False if the clock was set back. Points are then placed by their steps.
    double m_origin = 0;
    QList<QPointF>
        m_interpolationPoints; ///< At least two (step, position) pairs to interpolate between. Both increase.
};

} // namespace tw
