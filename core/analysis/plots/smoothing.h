#pragma once

#include "analysis/plots/trend.h"
#include "model/curve.h"

namespace tw {

/// TensorBoard's debiased moving average, over every point. NaN and infinite values pass through without affecting the
/// average.
class MovingAverage {
public:
    /// Costs only the points that are new or changed since the last call.
    const Series& update(const Series& raw, double weight);

private:
    [[nodiscard]] Point smooth(Point point);

    Series m_raw;
    double m_weight = -1;
    double m_mean = 0;
    double m_mass = 0; ///< The sum of the weights of the points so far.
    SeriesWriter m_smoothed;
};

/// Keeps the smoothed line of one curve up to date.
class Smoother {
public:
    /// Returns the moving average if a weight is given, and otherwise the trend of that width.
    const Series& update(const Curve& curve, std::optional<double> weight, double trendWidth = 1);

private:
    Trend m_trend;
    MovingAverage m_average;
};

enum class SmoothingMethod : quint8 { Trend, MovingAverage, Off };

/// The steps at which a new launch took over the line, in ascending order.
[[nodiscard]] std::vector<qint64> restartStepsOf(const Curve& curve);

/// The smoothed value at the raw point with that index. It is interpolated if needed, because a trend has points at
/// only some of the steps.
[[nodiscard]] double smoothedAt(const Series& smoothed, const Series& raw, qint64 index);

} // namespace tw
