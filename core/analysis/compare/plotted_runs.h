#pragma once

#include "analysis/compare/comparison.h"

namespace tw {

/// What charts, tabs and exports show: one run, several runs that are compared, or nothing. Cheap to copy.
class PlottedRuns {
public:
    PlottedRuns() = default;
    explicit PlottedRuns(const DetailPtr& run);
    /// Each line of the members' layouts gets a plot of its own, in which the members are matched by role.
    explicit PlottedRuns(const Comparison& comparison);

    /// The same members and plots, with one other snapshot for each member.
    [[nodiscard]] PlottedRuns withRuns(const QList<DetailPtr>& runs) const;

    /// Null unless one run is shown alone.
    [[nodiscard]] const DetailPtr& single() const { return m_single; }
    [[nodiscard]] bool isComparison() const { return !m_single && !m_members.isEmpty(); }
    /// A run that is shown alone is the only member.
    [[nodiscard]] const QList<Member>& members() const { return m_members; }
    [[nodiscard]] bool isLoaded() const { return areLoaded(m_members); }

    /// The plots of the Overview.
    [[nodiscard]] const QList<Plot>& plots() const { return m_plots; }
    /// The first task type that a member has.
    [[nodiscard]] QString taskType() const;
    /// Sorted, and without the tags that only repeat another against samples or tokens.
    [[nodiscard]] QStringList tags() const;
    [[nodiscard]] bool hasTag(const QString& tag) const;
    [[nodiscard]] bool hasCurves() const;

private:
    DetailPtr m_single;
    QList<Member> m_members;
    QList<Plot> m_plots;
};

} // namespace tw
