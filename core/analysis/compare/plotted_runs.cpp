#include "analysis/compare/plotted_runs.h"

#include "base/literals.h"
#include "model/curve.h"

#include <set>

namespace tw {

PlottedRuns::PlottedRuns(const DetailPtr& run)
    : m_single(run), m_members{{{}, run, run->alias.isEmpty() ? run->name : run->alias}} {
    if (!run->curves.isEmpty() || isLive(run->state())) // Empty plots wait for their first point.
        m_plots = run->plots;
}

PlottedRuns::PlottedRuns(const SweepPtr& sweep) : m_sweep(sweep), m_members(sweep->comparison.members) {
    for (qsizetype member = 0; member < m_members.size(); ++member)
        m_members[member].isHidden = !sweep->isDrawn(member);
    QHash<QString, int> runsWithTrace;
    const auto keyOf = [](const Trace& trace) { return trace.role.isEmpty() ? trace.tag : trace.role; };
    for (const Member& member : std::as_const(m_members)) {
        for (const Plot& plot : member.run->plots) {
            for (const Trace& trace : plot.traces) {
                const QString subtitle = trace.label == "train"_L1 ? QString() : trace.label;
                const QString result = trace.isEval && !plot.isTitleATag ? resultWords(trace.role, true) : QString();
                if (runsWithTrace[keyOf(trace)]++ == 0)
                    m_plots += result.isEmpty() ? Plot{plot.title, plot.isTitleATag, {trace}, false, subtitle}
                                                : Plot{result, false, {trace}};
            }
        }
    }
    // A plot that only one run has compares nothing, and comes last.
    std::stable_partition(m_plots.begin(), m_plots.end(),
                          [&](const Plot& plot) { return runsWithTrace[keyOf(plot.traces.first())] > 1; });
    if (sweep->relatesResults())
        std::stable_partition(m_plots.begin(), m_plots.end(),
                              [&](const Plot& plot) { return plot.traces.first().role == sweep->result.role; });
}

QList<Plot> PlottedRuns::split(const QList<Plot>& plots) const {
    if (!m_sweep || m_sweep->parts.isEmpty())
        return plots;
    QList<Plot> parts;
    for (Plot plot : plots) {
        plot.title = plot.displayTitle();
        for (const QString& part : m_sweep->parts) {
            plot.subtitle = part;
            parts += plot;
        }
    }
    return parts;
}

QString PlottedRuns::partOf(const Plot& plot) const {
    return m_sweep && m_sweep->parts.contains(plot.subtitle) ? plot.subtitle : QString();
}

PlottedRuns PlottedRuns::withRuns(const QList<DetailPtr>& runs) const {
    PlottedRuns replaced = *this;
    for (qsizetype index = 0; index < runs.size(); ++index)
        replaced.m_members[index].run = runs[index];
    replaced.m_single = m_single ? runs.first() : nullptr;
    if (m_sweep) {
        const auto sweep = std::make_shared<Sweep>(*m_sweep);
        for (qsizetype index = 0; index < runs.size(); ++index)
            sweep->comparison.members[index].run = runs[index];
        replaced.m_sweep = sweep;
    }
    return replaced;
}

PlottedRuns PlottedRuns::shownIn(const Plot& plot) const {
    PlottedRuns shown = *this;
    const QString part = partOf(plot);
    for (qsizetype member = 0; member < m_members.size() && !part.isEmpty(); ++member)
        shown.m_members[member].isHidden = m_members[member].isHidden || m_sweep->runs[member].part != part;
    return shown;
}

QString PlottedRuns::taskType() const {
    const auto typed =
        std::ranges::find_if(m_members, [](const Member& member) { return !member.run->taskType.isEmpty(); });
    return typed == m_members.end() ? QString() : typed->run->taskType;
}

QStringList PlottedRuns::tags() const {
    std::set<QString> all;
    for (const Member& member : m_members) {
        const Curves& curves = member.run->curves;
        std::copy_if(curves.keyBegin(), curves.keyEnd(), std::inserter(all, all.end()),
                     [&](const QString& tag) { return !isAlternateAxisTag(tag, curves); });
    }
    return {all.begin(), all.end()};
}

bool PlottedRuns::hasTag(const QString& tag) const {
    return std::ranges::any_of(m_members, [&](const Member& member) { return member.run->curves.contains(tag); });
}

bool PlottedRuns::hasCurves() const {
    return std::ranges::any_of(m_members, [](const Member& member) { return !member.run->curves.isEmpty(); });
}

} // namespace tw
