#include "formulas/own_plot_source.h"

#include "base/executor.h"

namespace tw {

OwnPlots OwnPlotSource::plotsOf(const PlottedRuns& runs, const OwnCharts& charts) {
    constexpr qint64 kMostPointsAtOnce = 20'000;
    if (m_isComputing)
        return ownPlotsOf(runs, charts, m_lines);
    if (std::optional<OwnLines> lines = m_curves->update(runs.members(), charts, kMostPointsAtOnce)) {
        m_lines = std::move(*lines);
    } else {
        m_isComputing = true;
        executor().submit(
            this,
            [curves = m_curves, members = runs.members(), charts] {
                return curves->update(members, charts).value_or(OwnLines());
            },
            [this](OwnLines computedLines) {
                m_lines = std::move(computedLines);
                m_isComputing = false;
                emit computed();
            });
    }
    return ownPlotsOf(runs, charts, m_lines);
}

} // namespace tw
