#include "compare/result_chart.h"
#include "compare/sweep_bar.h"
#include "formulas/add_chart_tile.h"
#include "formulas/own_plot_source.h"
#include "plots/plot_grid.h"
#include "run/missing_curves.h"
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
        : m_grid(new PlotGrid(role, context.viewState)), m_missing(new MissingCurves(context.requests)) {
        m_grid->setObjectName(name);
        m_row = makeRow(20, {{m_grid, 2}, {m_missing, 2}});
        installLayout(this, {}, makeColumn(4, {m_bar, {installLayout(new QWidget, {}, m_row), 1}}));
        connect(m_bar, &SweepBar::choicesChanged, context.requests, &TabRequests::choicesChanged);
        connect(m_grid, &PlotGrid::stepChosen, context.requests, &TabRequests::stepChosen);
    }

    [[nodiscard]] PlotGrid* charts() const override { return runs().hasCurves() ? m_grid : nullptr; }
    [[nodiscard]] bool isReading() const override { return m_grid->isAveraging(); }

protected:
    void addBesideGrid(QWidget* widget, int stretch) { m_row->addWidget(widget, stretch); }
    void showPlots(QList<PlotGroup> groups, const PlottedRuns& plotted) {
        for (PlotGroup& group : groups)
            group.plots = runs().split(group.plots);
        m_bar->setSweep(runs().sweep());
        m_grid->setAccessibleName(tr("Charts"));
        m_grid->setPlots(groups, plotted);
        m_missing->setRuns(runs());
        m_missing->setVisible(groups.isEmpty());
        m_grid->setVisible(!groups.isEmpty());
    }

private:
    PlotGrid* m_grid;
    MissingCurves* m_missing;
    SweepBar* m_bar = new SweepBar;
    QBoxLayout* m_row = nullptr;
};

/// The pinned tags, the user's own charts, and then the plots that suit the task type.
class OverviewTab final : public ChartTab {
    Q_DECLARE_TR_FUNCTIONS(OverviewTab)

public:
    explicit OverviewTab(const TabContext& context)
        : ChartTab(context, PlotGrid::Role::Overview, u"overview"_s), m_viewState(context.viewState) {
        addBesideGrid(m_resultChart, 1);
        addBesideGrid(m_addTile, 0);
        m_addTile->hide();
        connect(m_resultChart, &ResultChart::choicesChanged, context.requests, &TabRequests::choicesChanged);
        connect(m_resultChart, &ResultChart::runChosen, context.requests, &TabRequests::runPointedAt);
        m_add->setParent(this);
        m_add->hide();
        m_add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(m_add, &QToolButton::clicked, this, [this] { emit m_viewState->chartEditWanted({}); });
        connect(m_ownPlots, &OwnPlotSource::computed, this, &OverviewTab::retranslate);
    }

    [[nodiscard]] QList<QWidget*> controls() const override {
        return runs().hasCurves() && m_addTile->isHidden() ? QList<QWidget*>{m_add} : QList<QWidget*>();
    }
    [[nodiscard]] bool isReading() const override { return ChartTab::isReading() || m_ownPlots->isComputing(); }

protected:
    void retranslate() override {
        m_add->setText(tr("Add chart"));
        m_add->setIcon(themedIcon(u"plus"_s, true));
        QList<Plot> plots;
        for (const QString& tag : m_viewState->pins()) {
            if (runs().hasTag(tag))
                plots += plotOfTag(tag);
        }
        const OwnPlots own = m_ownPlots->plotsOf(
            runs(), runs().hasCurves() ? chartsShownFor(runs(), m_viewState->style().charts) : OwnCharts());
        plots += own.plots;
        for (const Plot& plot : runs().plots()) {
            if (!plots.contains(plot) && !plot.traces.isEmpty())
                plots += plot;
        }
        m_resultChart->setSweep(runs().sweep());
        m_addTile->setVisible(!m_resultChart->isHidden());
        showPlots(plots.isEmpty() ? QList<PlotGroup>() : QList<PlotGroup>{{{}, plots}}, own.runs);
    }

private:
    PlotViewState* m_viewState;
    OwnPlotSource* m_ownPlots = new OwnPlotSource(this);
    QToolButton* m_add = named("addChart", makeLink());
    /// In the place of m_add, beside the chart of results.
    AddChartTile* m_addTile = new AddChartTile(m_viewState, this);
    ResultChart* m_resultChart = new ResultChart;
};

/// A plot of every tag that matches the filter.
class MetricsTab final : public ChartTab {
    Q_DECLARE_TR_FUNCTIONS(MetricsTab)

public:
    explicit MetricsTab(const TabContext& context) : ChartTab(context, PlotGrid::Role::Catalogue, u"metrics"_s) {
        m_filter->hide();
        connect(m_filter, &QLineEdit::textChanged, this, &MetricsTab::retranslate);
    }

    [[nodiscard]] QList<QWidget*> controls() const override {
        return runs().hasCurves() ? QList<QWidget*>{m_filter} : QList<QWidget*>();
    }

protected:
    void retranslate() override {
        m_filter->setPlaceholderText(tr("Filter"));
        m_filter->setAccessibleName(tr("Filter metrics"));
        const std::pair wanted(runs().tags(), m_filter->text());
        if (std::exchange(m_grouped, wanted) != wanted)
            m_groups = groupTags(wanted.first, wanted.second);
        showPlots(m_groups, runs());
    }

private:
    QLineEdit* m_filter = makeFilter(u"metricFilter"_s);
    std::pair<QStringList, QString> m_grouped; ///< The tags and the filter from which m_groups were made.
    QList<PlotGroup> m_groups;
};

const bool registeredOverviewTab = registerTab({.position = 10,
                                                .name = "overview",
                                                .title = QT_TRANSLATE_NOOP("Tabs", "Key charts"),
                                                .make = makeTab<OverviewTab>,
                                                .showsComparisons = true});
const bool registeredMetricsTab = registerTab({.position = 20,
                                               .name = "metrics",
                                               .title = QT_TRANSLATE_NOOP("Tabs", "All charts"),
                                               .make = makeTab<MetricsTab>,
                                               .showsComparisons = true});

} // namespace
} // namespace tw
