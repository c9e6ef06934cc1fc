#pragma once

#include "model/series.h"

#include <QList>

namespace tw {

/// The curves of several seeds as one. It has a point only at the steps that every seed has logged, so no value is
/// made up, and the mean does not jump where one seed ends.
struct SeedMean {
    Series mean;   ///< Of each seed's last value at the step. Not finite if one of those is not.
    Series lowest; ///< Of all the finite values at the step, like `highest`.
    Series highest;
    /// False if the seeds have so few steps in common that the mean would not show their course.
    bool isRepresentative = false;
};

/// Keeps the mean of growing curves up to date.
class SeedAverager {
public:
    /// Costs only the points that are new or changed since the last call. No series may be empty.
    SeedMean update(const QList<Series>& seeds);
    /// How many points update() would have to read.
    [[nodiscard]] qint64 costOf(const QList<Series>& seeds) const;

private:
    /// The first step at which the mean may differ from the last one. Nothing if it is the same.
    [[nodiscard]] std::optional<qint64> firstChangedStep(const QList<Series>& seeds) const;
    void appendFrom(qint64 step);

    QList<Series> m_seeds;
    SeriesWriter m_mean;
    SeriesWriter m_lowest;
    SeriesWriter m_highest;
};

} // namespace tw
