#include "metrics/smoothing.h"

namespace tw {

const Series& Smoother::update(const Series& raw, double weight) {
    if (weight != m_weight || !raw.startsWith(m_raw)) {
        *this = {};
        m_weight = weight;
    }
    raw.forEach(m_raw.size(), raw.size(), [this](Point point) {
        if (std::isfinite(point.value)) {
            // Moving the mean by a difference keeps a constant exactly constant; halves keep that difference finite.
            m_mass = m_weight * m_mass + 1;
            const double half = (point.value / 2 - m_mean / 2) / m_mass;
            m_mean = m_mass == 1 ? point.value : m_mean + half + half;
            point.value = m_mean;
        }
        m_smoothed.append(point);
    });
    m_raw = raw;
    return m_smoothed.series();
}

} // namespace tw
