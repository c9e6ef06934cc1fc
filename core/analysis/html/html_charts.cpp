#include "analysis/html/html_charts.h"

#include "analysis/compare/drawn_runs.h"
#include "analysis/compare/seed_mean.h"
#include "analysis/html/svg_chart.h"
#include "analysis/plots/noise.h"
#include "base/format.h"
#include "base/language.h"
#include "base/lists.h"
#include "base/literals.h"

namespace tw {
namespace {

SvgLine svgLineOf(const Curve& curve, const RunDetail& run, const Trace& trace) {
    return {.curve = curve,
            .across = trace.xTag.isEmpty() ? Series() : run.curves.value(trace.xTag).line,
            .isSmoothed = trace.isSmoothed && trace.canBeSmoothed() && curve.gaps.empty() &&
                          (!trace.needsNoise || hasNoise(curve.line)),
            .showsPoints = trace.isEval};
}

QList<SvgLine> svgLinesOfRun(const RunDetail& run, const Plot& plot) {
    QList<SvgLine> lines;
    for (const Trace& trace : plot.traces) {
        SvgLine line = svgLineOf(run.curves.value(trace.tag), run, trace);
        line.label = trace.label.isEmpty() ? trace.tag : plot.ownId.isEmpty() ? layoutText(trace.label) : trace.label;
        line.colour = int(lines.size());
        if (!line.curve.line.isEmpty())
            lines += line;
    }
    return lines;
}

/// The seeds' mean and band, and what each seed has beyond the mean's end. Without a mean, the seeds themselves.
QList<SvgLine> averagedSvgLines(QList<SvgLine> seeds, const QString& label) {
    if (seeds.size() == 1 || !seeds.first().across.isEmpty())
        return seeds;
    const SeedMean mean = SeedAverager().update(mapped(seeds, [](const SvgLine& seed) { return seed.curve.line; }));
    if (!mean.isRepresentative)
        return seeds;
    QList<SvgLine> lines{
        {label, seeds.first().colour, {mean.mean}, {}, mean.lowest, mean.highest, seeds.first().isSmoothed}};
    for (SvgLine& seed : seeds) {
        seed.curve = {restOfSeed(seed.curve.line, mean.mean)};
        seed.isThin = true;
        if (!seed.curve.line.isEmpty())
            lines += seed;
    }
    return lines;
}

QList<SvgLine> svgLinesOfSweep(const Sweep& sweep, const Trace& trace, const QString& part) {
    constexpr qsizetype kMostSmoothedLines = 12;
    const auto ownLineOf = [&](qsizetype index) {
        const Member& member = sweep.comparison.members[index];
        SvgLine line = svgLineOf(curveOf(*member.run, trace), *member.run, trace);
        line.label = ownLineLabel(sweep, index);
        line.colour = member.colour;
        line.showsPoints = line.showsPoints && sweep.groupedBy.isEmpty();
        line.hasDiverged = sweep.runs[index].hasDiverged;
        line.isThin = sweep.averagesSeeds() && !sweep.isAveraged(index);
        return line;
    };
    const DrawnRuns drawn = drawnRunsOf(sweep, trace, part);
    QList<SvgLine> lines;
    for (const QList<qsizetype>& seeds : drawn.seedsByLine)
        lines += averagedSvgLines(mapped(seeds, ownLineOf), sweep.lineLabel(seeds.first()));
    lines += mapped(drawn.cutShort + drawn.diverged, ownLineOf);
    for (SvgLine& line : lines) {
        line.isSmoothed = line.isSmoothed && !line.hasDiverged && lines.size() <= kMostSmoothedLines;
        line.isThin = line.isThin || lines.size() > kMostSmoothedLines;
    }
    return lines;
}

Html figureOf(const Plot& plot, const QList<SvgLine>& lines, const Extent& values, bool isComparison) {
    Html legend;
    for (const SvgLine& line : lines) {
        if (!isComparison)
            legend += htmlPart("span", {},
                               {swatchOf(line.colour), QString(line.label + u' '),
                                Html::element("b", formatValue(line.curve.line.last().value, 4))});
        else if (line.hasDiverged)
            legend += htmlPart("span", u"danger"_s, {swatchOf(line.colour), Tr::tr("%1 diverged").arg(line.label)});
    }
    legend += htmlPart("span", {}, plot.note);
    return Html::element("figure", {Html::element("figcaption", {Html::element("h3", plot.displayTitle()),
                                                                 htmlPart("p", u"legend"_s, legend)}),
                                    lines.isEmpty() ? Html() : svgChartOf(plot.displayTitle(), lines, values)});
}

Html legendOfSweep(const Sweep& sweep) {
    Html keys = sweep.setting(sweep.groupedBy) ? htmlPart("span", {}, settingWords(sweep.groupedBy, true)) : Html();
    for (const Sweep::Key& key : sweep.keys)
        keys += htmlPart("span", {}, {swatchOf(key.colour), Html::element("b", key.label)});
    if (sweep.averagesSeeds())
        keys += htmlPart("span", {}, Tr::tr("Line: mean of the seeds. Band: their lowest to highest."));
    return htmlPart("p", u"legend"_s, keys);
}

} // namespace

Html swatchOf(int colour) { return Html::element("i", {{"class", colourClasses(colour)}}, {}); }

Html htmlChartsOf(const PlottedRuns& runs, const QList<Plot>& plots) {
    constexpr qsizetype kMostCharts = 60;
    Html figures;
    qsizetype count = 0;
    for (const Plot& whole : plots) {
        const QList<Plot> parts = runs.split({whole});
        if ((whole.traces.isEmpty() && whole.note.isEmpty()) || (count += parts.size()) > kMostCharts)
            continue;
        const QList<QList<SvgLine>> lines = mapped(parts, [&](const Plot& part) {
            return runs.single() ? svgLinesOfRun(*runs.single(), part)
                                 : svgLinesOfSweep(*runs.sweep(), part.traces.first(), runs.partOf(part));
        });
        QList<SvgLine> all; // The parts share a Y axis.
        for (const QList<SvgLine>& some : lines)
            all += some;
        for (qsizetype index = 0; index < parts.size(); ++index)
            figures += figureOf(parts[index], lines[index], valueExtentOf(all), runs.isComparison());
    }
    if (count == 0)
        return {};
    QString caption =
        Tr::tr("X is the step, unless the title names another. A bold line over a pale one is its trend.");
    if (count > kMostCharts)
        caption += u' ' + Tr::tr("Of %1 charts, at most %2 are shown.").arg(count).arg(kMostCharts);
    const bool isInPairs = runs.sweep() && runs.sweep()->parts.size() % 2 == 0 && !runs.sweep()->parts.isEmpty();
    return {runs.sweep() ? legendOfSweep(*runs.sweep()) : Html(),
            htmlPart("div", isInPairs ? u"charts pairs"_s : u"charts"_s, figures), htmlPart("p", u"muted"_s, caption)};
}

} // namespace tw
