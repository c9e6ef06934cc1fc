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
    /// Uses fewer words and a shorter slider.
    void setCompact(bool isCompact);
    /// Also updates the controls from the PlotViewState.
    void retranslate() override;

signals:
    void chartWanted();

private:
    void showSmoothing();
    QAction* addYSwitch(const QKeySequence& shortcut, bool PlotStyle::*field);

    PlotViewState* m_viewState;
    bool m_isCompact = false;
    double m_lastWeight = PlotStyle::kUsualWeight; ///< Restored when the moving average is chosen again.
    QToolButton* m_smoothingButton = named("smoothing", makeMenuButton());
    QSlider* m_weight = named("smoothingWeight", new QSlider(Qt::Horizontal));
    QLabel* m_weightValue = makeLabel(Tone::Muted);
    IconButton* m_resetButton = named("resetZoom", new IconButton(u"zoom-out"_s));
    QToolButton* m_xButton = named("xAxis", makeMenuButton());
    QToolButton* m_yButton = named("yAxis", makeMenuButton());
    QMenu* m_menu = new QMenu(this);
    QList<QAction*> m_methods; ///< In the order of SmoothingMethod.
    QList<QAction*> m_xModes;  ///< In the order of XMode.
    QAction* m_logY = addYSwitch(Qt::CTRL | Qt::Key_L, &PlotStyle::isLogY);
    QAction* m_clipOutliers = addYSwitch(Qt::CTRL | Qt::Key_I, &PlotStyle::clipsOutliers);
    QAction* m_toChart = m_menu->addAction({}, Qt::Key_F6, this, &PlotControls::chartWanted);
    QAction* m_resetZoom = m_menu->addAction({}, Qt::CTRL | Qt::Key_0, this, [this] { m_viewState->setZoom({}); });
};

} // namespace tw
