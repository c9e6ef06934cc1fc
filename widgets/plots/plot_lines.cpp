#include "plots/plot_lines.h"

#include "analysis/plots/noise.h"
#include "analysis/run_figures.h"
#include "base/encoding.h"
#include "plots/comparison_lines.h"
#include "plots/value_text.h"
#include "plots/xy_picture.h"
#include "theme/theme.h"

namespace tw {
namespace {

QColor colourOf(const Trace& trace, const RunDetail& run) {
    constexpr int kPink = 3;
    constexpr int kSkyBlue = 5;
    const Theme& theme = Theme::current();
    QColor colour = trace.isEval ? std::array{theme.evalCurve, theme.thirdCurve, theme.ofMember(kPink),
                                              theme.ofMember(kSkyBlue)}[trace.colour]
                                 : std::array{theme.firstCurve, theme.secondCurve, theme.thirdCurve,
                                              theme.ofMember(kPink)}[trace.colour];
    if (run.outage) // The curve is as it was last seen.
        colour = QColor::fromHslF(colour.hslHueF(), colour.hslSaturationF() / 3, colour.lightnessF());
    return colour;
}

/// After a restart, each tag continues at a different step. The leading tag's step is used for all of them.
QList<Point> restartsOf(const RunDetail& run) {
    const Curve leading = run.curves.value(leadingTag(run));
    const Series& line = leading.line;
    QList<Point> restarts;
    for (const qint64 step : line.isEmpty() ? std::vector<qint64>() : restartStepsOf(leading))
        restarts += Point{step, 0, line.at(qMin(line.lowerBound(step), line.size() - 1)).timeMs};
    return restarts;
}

} // namespace

QList<ChartLine> linesOf(const Plot& plot, const PlottedRuns& runs, const PlotViewState& viewState, SeedMeans* means) {
    if (plot.hasOwnX())
        return xyLinesOf(plot, runs.shownIn(plot), viewState);
    QList<ChartLine> lines;
    const PlotStyle& style = viewState.style();
    const auto add = [&](ChartLine line, const QString& key, const Trace& trace) {
        if (style.smoothingMethod() != SmoothingMethod::Off && trace.isSmoothed && trace.canBeSmoothed() &&
            line.curve.gaps.empty() && (!trace.needsNoise || hasNoise(line.curve.line)))
            line.smoothing = {key, style.smoothing, style.trendWidth()};
        line.isShare = isShareLine(trace.role, line.curve.line);
        line.startsAtZero = !plot.isTitleATag && trace.tag.startsWith(kSystemPrefix);
        lines += line;
    };
    if (const DetailPtr& run = runs.single()) {
        for (const Trace& trace : plot.traces)
            add({.label = withoutControls(layoutText(trace.label)),
                 .colour = plot.ownId.isEmpty() ? colourOf(trace, *run) : Theme::current().ofMember(int(lines.size())),
                 .curve = run->curves.value(trace.tag),
                 .showsPoints = trace.isEval,
                 .xMapping = viewState.xMapping(),
                 .restarts = lines.isEmpty() ? restartsOf(*run) : QList<Point>()},
                trace.tag, trace);
        return lines;
    }
    for (const Trace& trace : runs.sweep() ? plot.traces : QList<Trace>()) {
        for (ComparedLine& compared :
             comparedLinesOf(*runs.sweep(), trace, runs.partOf(plot), viewState.xMapping().mode(), means)) {
            Trace own = trace;
            own.isSmoothed = trace.isSmoothed && compared.takesSmoothing;
            if (compared.run)
                compared.line.restarts = restartsOf(*compared.run);
            add(compared.line, compared.key, own);
        }
    }
    return lines;
}

std::optional<Range> sharedRange(const QList<Plot>& plots, const PlottedRuns& runs, const PlotViewState& viewState) {
    std::optional<Range> shared;
    for (const Member& member : runs.members()) {
        if (member.isHidden)
            continue;
        const XMapping xMapping = xMappingOf(*member.run, viewState.xMapping().mode());
        for (const Plot& plot : plots) {
            for (const Trace& trace : plot.isTitleATag ? QList<Trace>() : plot.traces)
                cover(shared, curveOf(*member.run, trace), xMapping);
        }
    }
    return shared;
}

} // namespace tw
