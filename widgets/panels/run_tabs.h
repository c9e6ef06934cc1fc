#pragma once

#include "panels/arguments_panel.h"
#include "plots/plot_grid.h"

class QLineEdit;
class QSlider;
class QStackedWidget;
class QTabBar;

namespace tw {

/// Overview, All metrics and Arguments, with the controls that belong to the tab in view.
class RunTabs final : public Translated<> {
    Q_OBJECT
public:
    enum Tab : quint8 { Overview, Metrics, Arguments };

    /// The names that `--tab` takes, in the order of Tab.
    [[nodiscard]] static QStringList names();

    explicit RunTabs(QWidget* parent = nullptr);

    void setRun(const SnapshotPtr& run);
    void showTab(Tab tab);
    /// Goes to the search field, on a tab that has one.
    void focusFilter();
    [[nodiscard]] double smoothing() const;
    void setSmoothing(double weight);

protected:
    void retranslate() override;

private:
    void showControls();
    void showMetrics();
    [[nodiscard]] QString whyNoMetrics() const;

    SnapshotPtr m_run;
    QTabBar* m_bar;
    QStackedWidget* m_pages;
    PlotGrid* m_overview = new PlotGrid(PlotGrid::Steps::Shared);
    PlotGrid* m_metrics = new PlotGrid(PlotGrid::Steps::OwnToEach);
    ArgumentsPanel* m_arguments = new ArgumentsPanel;
    QLineEdit* m_metricFilter;
    QLineEdit* m_argumentFilter;
    QLabel* m_smoothingCaption = makeLabel(Tone::Muted);
    QSlider* m_smoothing;
    QLabel* m_smoothingValue = makeLabel(Tone::Muted);
};

} // namespace tw
