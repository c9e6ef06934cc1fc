#pragma once

#include "metrics/smoothing.h"
#include "plots/chart_view.h"
#include "runs/run_snapshot.h"

#include <map>

namespace tw {

/// One plot: its title, a legend with the latest values, and its chart or the reason why there is none.
class PlotCard : public QWidget {
    Q_OBJECT
public:
    explicit PlotCard(QWidget* parent = nullptr);

    void setPlot(const Plot& plot, const SnapshotPtr& run, double smoothing,
                 const std::optional<StepRange>& sharedSteps);
    void setCursorStep(std::optional<double> step);

    [[nodiscard]] const Plot& plot() const { return m_plot; }
    [[nodiscard]] ChartView* chart() const { return m_chart; }
    /// Why a curve is missing. Empty if none is.
    [[nodiscard]] QString absence() const;

signals:
    void smoothingToggled(bool isSmoothed);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] static int headerHeight();
    /// Returns the x at which the legend begins.
    int paintLegend(QPainter& painter, int leftmost) const;

    ChartView* m_chart;
    Plot m_plot;
    SnapshotPtr m_run;
    QList<ChartLine> m_lines;
    std::map<QString, Smoother> m_smoothers;
    std::optional<double> m_cursor;
};

} // namespace tw
