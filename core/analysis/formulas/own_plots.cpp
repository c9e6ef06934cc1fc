#include "analysis/formulas/own_plots.h"

#include "analysis/plots/layouts.h"
#include "base/language.h"
#include "base/literals.h"

namespace tw {
namespace {

class OwnPlotBuilder {
public:
    OwnPlotBuilder(const PlottedRuns& runs, const OwnLines& lines) : m_runs(runs), m_lines(lines) {
        for (const Member& member : runs.members())
            m_details += std::make_shared<RunDetail>(*member.run);
    }

    void add(const OwnChart& chart) {
        if (!m_runs.isComparison()) {
            addPlot(chart, chart.formulas);
            return;
        }
        for (const QString& formula : chart.formulas)
            addPlot(chart, {formula});
    }

    [[nodiscard]] OwnPlots result() const { return {m_runs.withRuns({m_details.begin(), m_details.end()}), m_plots}; }

private:
    void addPlot(const OwnChart& chart, const QStringList& formulas) {
        Plot plot{.title = chart.title.isEmpty() ? formulas.join(", "_L1) : chart.title, .ownId = chart.id};
        QStringList subtitles;
        if (!chart.title.isEmpty() && formulas.size() < chart.formulas.size())
            subtitles += formulas.first();
        if (!chart.x.isEmpty())
            subtitles += Tr::tr("X: %1").arg(chart.x);
        plot.subtitle = subtitles.join(u" · "_s);
        for (const QString& formula : formulas) {
            const Trace trace = addCurves(formula, chart.x, plot.note);
            if (m_runs.isComparison() || m_details.first()->curves.contains(trace.tag))
                plot.traces += trace;
        }
        m_plots += plot;
    }

    /// Gives each run its curve for the formula. If a run has none, `note` says why.
    Trace addCurves(const QString& formula, const QString& x, QString& note) {
        Trace trace{.tag = "formula: "_L1 + formula, .label = formula, .isSmoothed = x.isEmpty(), .needsNoise = true};
        if (!x.isEmpty()) {
            trace.xTag = "formula: "_L1 + x + ", with "_L1 + formula;
            trace.tag += ", against "_L1 + x;
        }
        QStringList reasons;
        for (qsizetype index = 0; index < m_details.size(); ++index) {
            const auto found = m_lines.find({m_runs.members()[index], formula, x});
            if (found == m_lines.end())
                reasons += Tr::tr("Computing…");
            else if (const OwnLine& line = found->second; line.error)
                reasons += describe(*line.error);
            else if (line.curve.line.isEmpty())
                reasons += Tr::tr("The tags have no step in common. Try latest(…) around one.");
            else
                addCurve(line, trace, *m_details[index]);
        }
        if (!reasons.isEmpty())
            note = reasons.size() == m_details.size() ? reasons.first()
                                                      : Tr::tr("Missing for %1 of %2 runs. %3")
                                                            .arg(reasons.size())
                                                            .arg(m_details.size())
                                                            .arg(reasons.first());
        return trace;
    }

    static void addCurve(const OwnLine& line, Trace& trace, RunDetail& run) {
        run.curves[trace.tag] = line.curve;
        if (!trace.xTag.isEmpty())
            run.curves[trace.xTag].line = line.across;
        for (const QString& tag : line.tags)
            trace.isEval = trace.isEval || plotOfTag(tag).traces.constFirst().isEval;
        trace.isSmoothed = trace.isSmoothed && !trace.isEval;
    }

    const PlottedRuns& m_runs;
    const OwnLines& m_lines;
    QList<std::shared_ptr<RunDetail>> m_details;
    QList<Plot> m_plots;
};

} // namespace

OwnCharts chartsShownFor(const PlottedRuns& runs, const OwnCharts& charts) {
    OwnCharts shown(charts.rbegin(), charts.rend());
    shown.removeIf([&](const OwnChart& chart) {
        return std::ranges::none_of(runs.members(), [&](const Member& member) {
            return chart.owner == (chart.scope == OwnChart::Project ? member.run->project : member.run->taskType);
        });
    });
    return shown;
}

OwnPlots ownPlotsOf(const PlottedRuns& runs, const OwnCharts& charts, const OwnLines& lines) {
    if (charts.isEmpty() || runs.members().isEmpty())
        return {runs, {}};
    OwnPlotBuilder builder(runs, lines);
    for (const OwnChart& chart : charts)
        builder.add(chart);
    return builder.result();
}

OwnPlots computeOwnPlots(const PlottedRuns& runs, const OwnCharts& stored) {
    const OwnCharts charts = chartsShownFor(runs, stored);
    return ownPlotsOf(runs, charts, OwnCurves().update(runs.members(), charts).value_or(OwnLines()));
}

} // namespace tw
