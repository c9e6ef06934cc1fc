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
        installLayout(this, {}, makeColumn(kUsualSpacing, {m_grid, m_missing}));
        connect(m_grid, &PlotGrid::stepChosen, context.requests, &TabRequests::stepChosen);
    }

    [[nodiscard]] PlotGrid* charts() const override { return runs().hasCurves() ? m_grid : nullptr; }

protected:
    void showPlots(const QList<PlotGroup>& groups, const PlottedRuns& plotted) {
        m_grid->setAccessibleName(tr("Charts"));
        m_grid->setPlots(groups, plotted);
        m_missing->setRuns(runs());
        m_missing->setVisible(groups.isEmpty());
        m_grid->setVisible(!groups.isEmpty());
    }
    [[nodiscard]] const QList<PlotGroup>& shownGroups() const { return m_grid->groups(); }

private:
    PlotGrid* m_grid;
    MissingCurves* m_missing;
};

/// The pinned tags, the user's own charts, and then the plots that suit the task type.
class OverviewTab final : public ChartTab {
    Q_DECLARE_TR_FUNCTIONS(OverviewTab)

public:
    explicit OverviewTab(const TabContext& context)
        : ChartTab(context, PlotGrid::Role::Overview, u"overview"_s), m_viewState(context.viewState) {
        m_add->setParent(this);
        m_add->hide();
        m_add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(m_add, &QToolButton::clicked, this, [this] { emit m_viewState->chartEditWanted({}); });
        connect(m_ownPlots, &OwnPlotSource::computed, this, &OverviewTab::retranslate);
    }

    [[nodiscard]] QList<QWidget*> controls() const override {
        return runs().hasCurves() ? QList<QWidget*>{m_add} : QList<QWidget*>();
    }
    [[nodiscard]] bool isReading() const override { return m_ownPlots->isComputing(); }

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
        showPlots(plots.isEmpty() ? QList<PlotGroup>() : QList<PlotGroup>{{{}, plots}}, own.runs);
    }

private:
    PlotViewState* m_viewState;
    OwnPlotSource* m_ownPlots = new OwnPlotSource(this);
    QToolButton* m_add = named("addChart", makeLink());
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
        const bool isSame = std::exchange(m_grouped, wanted) == wanted;
        showPlots(isSame ? shownGroups() : groupTags(wanted.first, wanted.second), runs());
    }

private:
    QLineEdit* m_filter = makeFilter(u"metricFilter"_s);
    std::pair<QStringList, QString> m_grouped; ///< The tags and the filter from which the grid's groups were made.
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
