#pragma once

#include "plots/plot_view_state.h"
#include "theme/controls.h"

#include <QMenu>
#include <QSlider>

#include <array>

namespace tw {

/// Smoothing, the axes and the zoom of all charts: a strip of controls, and a menu with the same commands.
class PlotControls final : public Translated<> {
    Q_OBJECT
public:
    explicit PlotControls(PlotViewState* viewState, QWidget* parent = nullptr);

    [[nodiscard]] QMenu* menu() const { return m_menu; }
    /// Visible while the charts are zoomed. The owner places it, so that the other controls do not move when it
    /// appears.
    [[nodiscard]] QWidget* resetButton() const { return m_resetButton; }
    /// Puts all the controls behind one button.
    void setCompact(bool isCompact);
    /// The width that it needs unless it is compact.
    [[nodiscard]] int fullWidth() const { return m_strip->sizeHint().width(); }
    /// Also updates the controls from the PlotViewState.
    void retranslate() override;

signals:
    void chartWanted();

private:
    void showSmoothing();
    /// Takes a position of the slider.
    void setStrength(int strength);
    QAction* addYSwitch(const QKeySequence& shortcut, bool PlotStyle::*field);

    PlotViewState* m_viewState;
    double m_lastWeight = PlotStyle::kUsualWeight; ///< Restored when the moving average is chosen again.
    QToolButton* m_smoothingButton = named("smoothing", makeMenuButton());
    QSlider* m_weight = named("smoothingWeight", new QSlider(Qt::Horizontal));
    QLabel* m_weightValue = named("smoothingValue", makeLabel());
    QToolButton* m_resetButton = named("resetZoom", makeLink());
    QToolButton* m_xButton = named("xAxis", makeMenuButton());
    QToolButton* m_yButton = named("yAxis", makeMenuButton());
    QWidget* m_strip = new QWidget;
    QToolButton* m_allButton = named("chartOptions", makeMenuButton());
    QMenu* m_menu = new QMenu(this);
    QList<QAction*> m_methods; ///< In the order of SmoothingMethod.
    QList<QAction*> m_xModes;  ///< In the order of XMode.
    QAction* m_smoother = nullptr;
    QAction* m_rougher = nullptr;
    QAction* m_logY = addYSwitch(Qt::CTRL | Qt::Key_L, &PlotStyle::isLogY);
    QAction* m_clipOutliers = addYSwitch(Qt::CTRL | Qt::Key_I, &PlotStyle::clipsOutliers);
    QAction* m_toChart = m_menu->addAction({}, Qt::Key_F6, this, &PlotControls::chartWanted);
    QAction* m_resetZoom = m_menu->addAction({}, Qt::CTRL | Qt::Key_0, this, [this] { m_viewState->setZoom({}); });
};

} // namespace tw
