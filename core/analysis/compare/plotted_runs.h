#pragma once

#include "analysis/compare/sweep.h"

namespace tw {

/// What charts, tabs and exports show: one run, several runs that are compared, or nothing. Cheap to copy.
class PlottedRuns {
public:
    PlottedRuns() = default;
    explicit PlottedRuns(const DetailPtr& run);
    /// Each line of the members' layouts gets a plot of its own, in which the members are matched by role.
    explicit PlottedRuns(const SweepPtr& sweep);
    /// Grouped as it is by default.
    explicit PlottedRuns(const Comparison& comparison) : PlottedRuns(sweepOf(comparison)) {}

    /// The same members and plots, with one other snapshot for each member.
    [[nodiscard]] PlottedRuns withRuns(const QList<DetailPtr>& runs) const;

    /// Null unless one run is shown alone.
    [[nodiscard]] const DetailPtr& single() const { return m_single; }
    [[nodiscard]] bool isComparison() const { return !m_single && !m_members.isEmpty(); }
    /// Null unless runs are compared.
    [[nodiscard]] const SweepPtr& sweep() const { return m_sweep; }
    /// A run that is shown alone is the only member. Those that are filtered out are hidden.
    [[nodiscard]] const QList<Member>& members() const { return m_members; }
    [[nodiscard]] bool isLoaded() const { return areLoaded(m_members); }

    /// The plots of the Overview.
    [[nodiscard]] const QList<Plot>& plots() const { return m_plots; }
    /// Each plot once for each of Sweep::parts, which becomes its subtitle. Unchanged if the charts are not split.
    [[nodiscard]] QList<Plot> split(const QList<Plot>& plots) const;
    /// One of Sweep::parts. Empty for a plot that shows all the runs.
    [[nodiscard]] QString partOf(const Plot& plot) const;
    /// With the members of the other parts hidden.
    [[nodiscard]] PlottedRuns shownIn(const Plot& plot) const;
    /// The first task type that a member has.
    [[nodiscard]] QString taskType() const;
    /// Sorted, and without the tags that only repeat another against samples or tokens.
    [[nodiscard]] QStringList tags() const;
    [[nodiscard]] bool hasTag(const QString& tag) const;
    [[nodiscard]] bool hasCurves() const;

private:
    DetailPtr m_single;
    SweepPtr m_sweep;
    QList<Member> m_members;
    QList<Plot> m_plots;
};

} // namespace tw
