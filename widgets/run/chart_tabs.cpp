#include "plots/plot_grid.h"
#include "run/tab.h"
#include "theme/box_layout.h"

#include <QLineEdit>

namespace tw {
namespace {

/// A tab that is filled by a grid of charts.
class ChartTab : public Tab {
    Q_DECLARE_TR_FUNCTIONS(ChartTab)

public:
    ChartTab(const TabContext& context, PlotGrid::Role role, const QString& name)
        : m_grid(new PlotGrid(role, context.viewState)) {
        m_grid->setObjectName(name);
        installLayout(this, {}, makeColumn(kUsualSpacing, {m_grid}));
        connect(m_grid, &PlotGrid::stepChosen, context.requests, &TabRequests::stepChosen);
    }

    [[nodiscard]] PlotGrid* charts() const override { return m_grid; }

protected:
    void showPlots(const QList<PlotGroup>& groups) {
        m_grid->setAccessibleName(tr("Charts"));
        m_grid->setEmptyText(runs().hasCurves() ? tr("No metric matches. Try a shorter filter.") : whyNoMetrics());
        m_grid->setPlots(groups, runs());
    }

private:
    [[nodiscard]] QString whyNoMetrics() const {
        if (!runs().isLoaded())
            return tr("Reading…");
        if (run() && !run()->isLoaded())
            return tr("The curves are read once its host can be reached.");
        if (run() && run()->job && run()->job->hasNeverRun())
            return tr("The job ended before it started.");
        if (run() && !run()->results.isEmpty())
            return tr("It logged no curves. Its scores are under Results.");
        if (run() && run()->task && run()->task->isPythonJob)
            return tr("No metrics yet. They appear here once the job writes them to a log, a logger or a checkpoint.");
        if (!run() || !isOver(run()->state()))
            return tr("No metrics yet. They appear here as soon as the first step is logged.");
        return run()->shownLog.isEmpty()
                   ? tr("No metrics have been logged here yet. If the run keeps them elsewhere, enter that folder as the logging dir.")
                   : tr("No metrics were logged. The log below may say why.");
    }

    PlotGrid* m_grid;
};

/// The pinned tags, then the plots that suit the task type.
class OverviewTab final : public ChartTab {
public:
    explicit OverviewTab(const TabContext& context)
        : ChartTab(context, PlotGrid::Role::Overview, u"overview"_s), m_viewState(context.viewState) {}

protected:
    void retranslate() override {
        QList<Plot> plots;
        for (const QString& tag : m_viewState->pins()) {
            if (runs().hasTag(tag))
                plots += plotOfTag(tag);
        }
        for (const Plot& plot : runs().plots()) {
            if (!plots.contains(plot))
                plots += plot;
        }
        showPlots({{{}, plots}});
    }

private:
    const PlotViewState* m_viewState;
};

/// A plot of every tag that matches the filter.
class MetricsTab final : public ChartTab {
    Q_DECLARE_TR_FUNCTIONS(MetricsTab)

public:
    explicit MetricsTab(const TabContext& context) : ChartTab(context, PlotGrid::Role::Catalogue, u"metrics"_s) {
        connect(m_filter, &QLineEdit::textChanged, this, &MetricsTab::retranslate);
    }

    [[nodiscard]] QList<QWidget*> controls() const override { return {m_filter}; }

protected:
    void retranslate() override {
        m_filter->setPlaceholderText(tr("Filter"));
        m_filter->setAccessibleName(tr("Filter metrics"));
        const std::pair wanted(runs().tags(), m_filter->text());
        const bool isSame = std::exchange(m_grouped, wanted) == wanted;
        showPlots(isSame ? charts()->groups() : groupTags(wanted.first, wanted.second));
    }

private:
    QLineEdit* m_filter = makeFilter(u"metricFilter"_s);
    std::pair<QStringList, QString> m_grouped; ///< The tags and the filter from which the grid's groups were made.
};

const bool registeredOverviewTab = registerTab({.position = 10,
                                                .name = "overview",
                                                .title = QT_TRANSLATE_NOOP("Tabs", "&Overview"),
                                                .make = makeTab<OverviewTab>,
                                                .showsComparisons = true});
const bool registeredMetricsTab = registerTab({.position = 20,
                                               .name = "metrics",
                                               .title = QT_TRANSLATE_NOOP("Tabs", "All &metrics"),
                                               .make = makeTab<MetricsTab>,
                                               .showsComparisons = true});

} // namespace
} // namespace tw
