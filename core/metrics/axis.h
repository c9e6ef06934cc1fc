#pragma once

#include <QList>
#include <QString>

namespace tw {

/// A range with round ticks inside it.
struct Axis {
    struct Tick {
        double value = 0;
        QString label;
    };

    double low = 0;
    double high = 1;
    QList<Tick> ticks;

    /// 0 at `low` and 1 at `high`. Halves keep the differences finite for any doubles.
    [[nodiscard]] double fraction(double value) const { return (value / 2 - low / 2) / (high / 2 - low / 2); }
    [[nodiscard]] double valueAt(double fraction) const { return low * (1 - fraction) + high * fraction; }
};

/// Covers the values with a small margin. A constant gets a range around it.
[[nodiscard]] Axis valueAxis(double min, double max, int maxTicks);
/// Covers the steps, from zero when they start near it. Ticks are whole numbers.
[[nodiscard]] Axis stepAxis(qint64 first, qint64 last, int maxTicks);

} // namespace tw
