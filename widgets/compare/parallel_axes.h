#pragma once

#include "analysis/compare/sweep.h"
#include "analysis/plots/axis.h"

#include <QRectF>

namespace tw {

/// Where the axes of parallel coordinates lie, and where each run crosses them. The result's axis comes last.
class ParallelAxes {
public:
    ParallelAxes() = default;
    /// Takes as many settings as fit. Those that are filtered come first, and then the most important.
    ParallelAxes(SweepPtr sweep, const QSizeF& size);

    [[nodiscard]] const SweepPtr& sweep() const { return m_sweep; }
    [[nodiscard]] qsizetype count() const { return m_sweep ? m_settings.size() + 1 : 0; }
    /// How many settings found no room.
    [[nodiscard]] qsizetype omittedCount() const { return m_omitted; }
    /// Null for the result's axis.
    [[nodiscard]] const SweepSetting* settingOf(qsizetype axis) const { return m_settings.value(axis); }
    [[nodiscard]] QString titleOf(qsizetype axis) const;
    [[nodiscard]] const QRectF& area() const { return m_area; }
    [[nodiscard]] double gap() const { return m_area.width() / double(qMax<qsizetype>(1, m_settings.size())); }
    [[nodiscard]] double x(qsizetype axis) const { return m_area.left() + double(axis) * gap(); }
    [[nodiscard]] std::optional<qsizetype> axisNear(double pixel) const;

    [[nodiscard]] double yOfValue(qsizetype axis, qsizetype value) const;
    [[nodiscard]] const Axis& resultScale() const { return m_scale; }
    /// Infinity stands for the runs that diverged, which lie beyond the scale's upper end.
    [[nodiscard]] double yOfResult(double result) const;
    /// Nothing on the result's axis, for a run that has no result and has not diverged.
    [[nodiscard]] std::optional<double> yOfRun(qsizetype axis, qsizetype member) const;

    /// The filter with its part for this axis replaced by what lies between two heights. That part is removed if no
    /// run lies there.
    [[nodiscard]] SweepFilter filterWith(qsizetype axis, const Range& heights) const;
    /// The heights between which the filter lets runs pass. Nothing if it lets all pass on this axis.
    [[nodiscard]] std::optional<Range> heightsOfFilter(qsizetype axis) const;
    /// The distinct heights at which runs cross the axis, from the top.
    [[nodiscard]] QList<double> stopsOf(qsizetype axis) const;

private:
    SweepPtr m_sweep;
    QList<const SweepSetting*> m_settings;
    QList<QList<double>> m_places;
    qsizetype m_omitted = 0;
    QRectF m_area;
    Axis m_scale;
    double m_scaleTop = 0;
};

} // namespace tw
