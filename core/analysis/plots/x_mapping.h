#pragma once

#include "model/series.h"

#include <QList>
#include <QPointF>

namespace tw {

enum class XMode : quint8 { Step, Epoch, RelativeTime, ClockTime, Samples, Tokens };

/// Where the points of one run lie along the x axis: in steps, epochs, samples, tokens, seconds since its first point,
/// or Unix seconds.
class XMapping {
public:
    XMapping() = default;
    /// `leading` is the line that tells how far training is. `counts` has its epochs, samples or tokens. A run that
    /// lacks those, or a clock, stays in steps.
    XMapping(XMode wanted, const Series& leading, const Series& counts);

    [[nodiscard]] XMode mode() const { return m_mode; }
    [[nodiscard]] double x(const Point& point) const {
        if (m_mode == XMode::Step)
            return double(point.step);
        const bool hasOwnTime = m_usesOwnTimes && point.timeMs != kNoTime;
        return (hasOwnTime ? double(point.timeMs) / 1000 : atStep(double(point.step))) - m_origin;
    }
    /// The index of the first point at or after `x`.
    [[nodiscard]] qint64 indexFrom(const Series& line, double least) const {
        return line.partitionPoint([&](const Point& point) { return x(point) < least; });
    }
    /// The line must not be empty.
    [[nodiscard]] qint64 nearest(const Series& line, double place) const;
    /// The narrowest range that is worth zooming to.
    [[nodiscard]] double finest() const;

private:
    [[nodiscard]] double atStep(double step) const;

    XMode m_mode = XMode::Step;
    bool m_usesOwnTimes = false; ///< Not if the clock went back: points are then placed by their steps.
    double m_origin = 0;
    QList<QPointF> m_knots; ///< At least two steps with their epochs or times, both rising.
};

} // namespace tw
