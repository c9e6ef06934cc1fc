#include "plots/plot_view_state.h"

#include "analysis/compare/plotted_runs.h"
#include "analysis/resuming.h"
#include "analysis/run_figures.h"
#include "base/numbers.h"
#include "model/finding.h"

namespace tw {

void PlotViewState::addLandmarks(const RunDetail& run) {
    const Ranking ranking = run.checkpoints.size() < 2
                                ? Ranking()
                                : rankBy(run, m_rankingTag.isEmpty() ? rankingTags(run).value(0) : m_rankingTag);
    const qint64 best = ranking.bestKept.value_or(Point{-1}).step;
    for (const Checkpoint& checkpoint : run.checkpoints) {
        const bool isBest = best == checkpoint.step;
        if (checkpoint.isUsable() && !checkpoint.epoch)
            m_landmarks += StepMarker{checkpoint.step, isBest ? StepMarker::Best : StepMarker::Saved,
                                      isBest ? tr("Best checkpoint") : tr("Checkpoint")};
    }
    for (const Finding& finding : run.findings) {
        if (finding.step && !finding.isDismissed)
            m_landmarks +=
                StepMarker{*finding.step, StepMarker::Kind(StepMarker::Note + int(finding.level)), titleOf(finding)};
    }
}

void PlotViewState::setRuns(const PlottedRuns& plotted) {
    QSet<QString> keys;
    for (const Member& member : plotted.members()) {
        const RunDetail& run = *member.run;
        keys += plotted.single()
                    ? QStringList{run.hostName, run.runDir, run.logFile, QString::number(run.runNumber)}.join(u'\n')
                    : member.id.text();
    }
    m_runsVersion += keys.contains(m_runKeys) ? 0 : 1;
    m_runKeys = keys;
    m_landmarks.clear();
    if (plotted.single())
        addLandmarks(*plotted.single());
    m_taskType = plotted.taskType();
    QList<const RunDetail*> runs;
    for (const Member& member : plotted.members()) {
        if (!member.isHidden && member.run->lossStep)
            runs += member.run.get();
    }
    if (runs.isEmpty())
        runs += plotted.members().first().run.get();
    const RunDetail& longest = *std::ranges::max(runs, {}, &RunDetail::lossStep);
    m_leading = leadingLine(longest);
    m_allowed.clear();
    for (const XMode mode :
         {XMode::Step, XMode::Epoch, XMode::RelativeTime, XMode::ClockTime, XMode::Samples, XMode::Tokens}) {
        if (std::ranges::all_of(runs, [mode](const RunDetail* own) { return xMappingOf(*own, mode).mode() == mode; }))
            m_allowed.insert(mode, xMappingOf(longest, mode));
    }
    if (!m_leading.isEmpty() || !m_zoom) // A file that is being read again has no points for a moment.
        placeAxis();
}

qint64 PlotViewState::trendReach() const {
    if (m_leading.size() < 2)
        return 0;
    const double steps = double(m_leading.last().step) - double(m_leading.first().step);
    return wholeOf(steps / double(m_leading.size() - 1) * double(Trend::reach(m_leading.size(), m_style.trendWidth())));
}

QString PlotViewState::axisTitle(XMode mode) {
    return std::array{tr("X: step"),       tr("X: epoch"),   tr("X: relative time"),
                      tr("X: clock time"), tr("X: samples"), tr("X: tokens")}[size_t(mode)];
}

QStringList PlotViewState::smoothingTitles() {
    return {tr("Trend, centred and without lag"), tr("Moving average, as in TensorBoard"), tr("No smoothing")};
}

void PlotViewState::placeAxis() {
    const XMapping before = std::exchange(m_xMapping, m_allowed.value(m_style.xMode));
    if (before.mode() == m_xMapping.mode())
        return;
    const auto converted = [&](double x) { return m_xMapping.x(m_leading.at(before.nearest(m_leading, x))); };
    setCursor(std::nullopt);
    if (m_zoom) {
        const Range range = m_leading.isEmpty() ? Range{0, 0} : Range{converted(m_zoom->low), converted(m_zoom->high)};
        setZoom(range.width() > 0 ? std::optional(range) : std::nullopt);
    }
}

void PlotViewState::setStyle(const PlotStyle& style) {
    if (std::exchange(m_style, style) == style)
        return;
    placeAxis();
    emit styleChanged();
}

void PlotViewState::setPinned(const QString& tag, bool isPinned) {
    QMap<QString, QStringList> all = m_style.pins;
    all[m_taskType].removeAll(tag);
    if (isPinned)
        all[m_taskType] += tag;
    else if (all[m_taskType].isEmpty())
        all.remove(m_taskType);
    set(&PlotStyle::pins, all);
}

void PlotViewState::setZoom(const std::optional<Range>& zoom) {
    if (std::exchange(m_zoom, zoom) != zoom)
        emit zoomChanged();
}

void PlotViewState::setCursor(std::optional<double> x) {
    if (std::exchange(m_cursor, x) != x)
        emit cursorMoved();
}

} // namespace tw
