#include "analysis/plots/smoothing.h"

namespace tw {
namespace {

/// At the highest weight, 0.99, a point this far back has less influence than a double can represent.
constexpr qint64 kRememberedPoints = 4096;

} // namespace

Point MovingAverage::smooth(Point point) {
    if (!std::isfinite(point.value))
        return point;
    // Adding a difference keeps a constant line exactly constant. Halving keeps that difference from overflowing.
    m_mass = m_weight * m_mass + 1;
    const double half = (point.value / 2 - m_mean / 2) * (1 / m_mass);
    m_mean = m_mass == 1 ? point.value : m_mean + half + half;
    // Use the raw value's precision, so that the smoothed line takes no more memory than the raw one.
    const bool isFloat = Chunk::fitsFloat(point.value) && std::abs(m_mean) <= std::numeric_limits<float>::max();
    point.value = isFloat ? double(float(m_mean)) : m_mean;
    return point;
}

const Series& MovingAverage::update(const Series& raw, double weight) {
    const qint64 same = std::exchange(m_weight, weight) == weight ? raw.sharedStart(m_raw) : 0;
    if (same < m_raw.size()) {
        m_smoothed.series().takeFrom(same);
        m_smoothed.pack();
        m_mean = m_mass = 0;
        raw.forEach(qMax<qint64>(0, same - kRememberedPoints), same,
                    [this](const Point& point) { (void)smooth(point); });
    }
    raw.forEach(same, raw.size(), [this](const Point& point) { m_smoothed.append(smooth(point)); });
    m_raw = raw;
    return m_smoothed.series();
}

const Series& Smoother::update(const Curve& curve, std::optional<double> weight, double trendWidth) {
    if (weight) {
        m_trend = {};
        return m_average.update(curve.line, *weight);
    }
    m_average = {};
    return m_trend.update(curve.line, restartStepsOf(curve), trendWidth);
}

std::vector<qint64> restartStepsOf(const Curve& curve) {
    std::vector<qint64> steps = curve.resumes;
    for (const Series& tail : curve.abandoned)
        steps.push_back(tail.first().step);
    std::ranges::sort(steps);
    steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
    return steps;
}

double smoothedAt(const Series& smoothed, const Series& raw, qint64 index) {
    if (smoothed.size() == raw.size())
        return smoothed.at(index).value;
    const qint64 step = raw.at(index).step;
    const qint64 next = smoothed.partitionPoint([step](const Point& point) { return point.step <= step; });
    const Point before = smoothed.at(qMax<qint64>(0, next - 1));
    if (before.step >= step || next == smoothed.size())
        return before.value;
    const Point after = smoothed.at(next);
    return std::lerp(before.value, after.value,
                     (double(step) - double(before.step)) / (double(after.step) - double(before.step)));
}

} // namespace tw
