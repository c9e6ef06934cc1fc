#pragma once

#include "compare/difference_panel.h"
#include "plots/plot_controls.h"
#include "plots/plot_grid.h"
#include "run/arguments_panel.h"
#include "run/checkpoints_panel.h"
#include "run/efficiency_panel.h"
#include "run/health_panel.h"
#include "run/results_panel.h"
#include "run/system_panel.h"
#include "run/texts_panel.h"

class QBoxLayout;
class QLineEdit;

class QStackedWidget;
class QTabBar;

namespace tw {

/// A run's tabs, with the controls that belong to the tab in view.
class RunTabs final : public Translated<> {
    Q_OBJECT
public:
    enum Tab : quint8 { Overview, Metrics, Arguments, Health, Checkpoints, System, Efficiency, Results, Texts };

    /// The names that `--tab` takes, in the order of Tab.
    [[nodiscard]] static QStringList names();

    explicit RunTabs(QWidget* parent = nullptr);

    ~RunTabs() override;
    Q_DISABLE_COPY_MOVE(RunTabs)

    void setRun(const SnapshotPtr& run);
    void showTab(Tab tab);
    [[nodiscard]] Tab currentTab() const;
    /// Zooms the Overview to the points around that step.
    void showStep(qint64 step);
    /// Goes to the search field, on a tab that has one.
    void focusFilter();
    /// Forgets the zoom, which was another run's.
    void resetView();
    [[nodiscard]] PlotViewState* viewState() const { return m_viewState; }
    /// Of the tab in view, or else of the Overview.
    [[nodiscard]] QList<Plot> pagePlots() const;
    [[nodiscard]] HealthPanel* health() const { return m_health; }
    [[nodiscard]] SystemPanel* system() const { return m_system; }
    [[nodiscard]] QMenu* plotsMenu() const { return m_plotControls->menu(); }

    /// A page's wrapped text must not take its room from the header.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }

signals:
    void tabChanged();
    void stepChosen(qint64 step);
    void previousRunWanted();
    void tensorBoardWanted(const QString& folder);

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitControls(); }

private:
    void showControls();
    void turnTo(QWidget* page);
    void fitControls();
    /// Most runs have no results and no texts, and their tabs make room for the others.
    void hideEmptyTabs();
    /// Brings the tab in view up to date. The others wait until they are turned to.
    void showPage();
    [[nodiscard]] QList<Plot> overviewPlots() const;
    [[nodiscard]] QString whyNoMetrics() const;

    SnapshotPtr m_run;
    QTabBar* m_bar;
    QStackedWidget* m_pages;
    /// In the order of Tab, then the differences. Each joins m_pages when it is first shown, since styling them all
    /// slows the start.
    QList<QWidget*> m_allPages;
    PlotViewState* m_viewState = new PlotViewState(this);
    PlotGrid* m_overview = new PlotGrid(PlotGrid::Role::Overview, m_viewState);
    PlotGrid* m_metrics = new PlotGrid(PlotGrid::Role::Catalogue, m_viewState);
    ArgumentsPanel* m_arguments = new ArgumentsPanel;
    DifferencePanel* m_differences = new DifferencePanel;
    HealthPanel* m_health = new HealthPanel;
    CheckpointsPanel* m_checkpoints = new CheckpointsPanel;
    SystemPanel* m_system;
    Table* m_ranks = new Table(QStringLiteral("ranks"));
    TextsPanel* m_texts = new TextsPanel;
    ResultsPanel* m_results = new ResultsPanel;
    EfficiencyPanel* m_efficiency = new EfficiencyPanel;
    QBoxLayout* m_strip = nullptr; ///< The tabs and their controls: side by side, or in two rows in a narrow window.
    QWidget* m_controls = new QWidget;
    PlotControls* m_plotControls = new PlotControls(m_viewState);
    QLineEdit* m_metricFilter;
    QLineEdit* m_argumentFilter;
    QToolButton* m_previous = makeLink();
    std::pair<QStringList, QString> m_grouped; ///< The tags and the filter that m_metrics has its groups from.
};

} // namespace tw
