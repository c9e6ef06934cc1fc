#pragma once

#include "plots/interactive_chart.h"
#include "plots/legend.h"
#include "plots/plot_lines.h"
#include "plots/seed_means.h"
#include "plots/xy_chart.h"
#include "theme/controls.h"

namespace tw {

/// One plot: its title and buttons, a legend with the latest values, and its chart or the reason why there is none.
class PlotCard : public QWidget {
    Q_OBJECT
public:
    PlotCard(PlotViewState* viewState, QWidget* parent);

    void setPlot(const Plot& plot, const PlottedRuns& runs, const std::optional<Range>& shared, bool isEnlarged);
    /// Frees the smoothed lines now, since they can be as large as the raw ones, and deletes the card later.
    void retire();

    [[nodiscard]] const Plot& plot() const { return m_plot; }
    [[nodiscard]] InteractiveChart* chart() const { return m_chart; }
    /// Those of chart(), or of the XyChart that stands in its place.
    [[nodiscard]] const QList<ChartLine>& lines() const {
        return m_plot.hasOwnX() ? m_xyChart->lines() : m_chart->lines();
    }
    [[nodiscard]] const Legend& legend() const { return m_legend; }
    [[nodiscard]] const SeedMeans& means() const { return m_means; }
    /// Why a curve is missing. Empty if none is.
    [[nodiscard]] QString absence() const;

signals:
    void stepChosen(qint64 step);
    void smoothingToggled(bool isSmoothed);
    void enlargeToggled(bool isEnlarged);
    /// Asks to move the keyboard focus to the next plot (1) or the previous one (-1).
    void neighbourWanted(int places);

protected:
    void enterEvent(QEnterEvent* /*event*/) override { placeButtons(); }
    void leaveEvent(QEvent* /*event*/) override { placeButtons(); }
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] static int titleHeight();
    [[nodiscard]] bool isPinned() const { return m_plot.isTitleATag && m_viewState->pins().contains(m_plot.title); }
    [[nodiscard]] bool isSmoothed() const {
        return std::ranges::any_of(m_chart->lines(),
                                   [](const ChartLine& line) { return line.smoothing || line.smoothed; });
    }
    [[nodiscard]] bool canSmooth() const {
        return m_viewState->style().smoothingMethod() != SmoothingMethod::Off && !m_plot.hasOwnX() &&
               std::ranges::any_of(m_plot.traces, &Trace::canBeSmoothed);
    }
    void togglePin();
    void edit();
    void remove();
    void showMenu(const QPoint& globalPlace);
    /// They are visible while the pointer or the keyboard's focus is on the card.
    void placeButtons();
    void placeLegendAndChart();
    /// With the values at `cursor`, or else the latest.
    [[nodiscard]] QList<LegendEntry> legendEntries(std::optional<double> cursor) const;

    PlotViewState* m_viewState;
    InteractiveChart* m_chart = new InteractiveChart(m_viewState, this);
    XyChart* m_xyChart = new XyChart(m_viewState, this);
    IconButton* m_edit = named("editChart", new IconButton(u"pencil"_s, this));
    IconButton* m_pin = named("pin", new IconButton(u"pin"_s, this));
    IconButton* m_more = named("chartMenu", new IconButton(u"more"_s, this));
    IconButton* m_enlarge = named("enlarge", new IconButton(u"enlarge"_s, this));
    Plot m_plot;
    PlottedRuns m_runs;
    SeedMeans m_means;
    bool m_isEnlarged = false;
    int m_titleWidth = 0;
    Legend m_legend;
};

} // namespace tw
