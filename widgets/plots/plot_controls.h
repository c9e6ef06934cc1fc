#pragma once

#include "plots/plot_view_state.h"
#include "theme/controls.h"

#include <array>

class QMenu;
class QSlider;

namespace tw {

/// Smoothing, the axes and the zoom of all charts: a strip of controls, and a menu with the same commands.
class PlotControls final : public Translated<> {
    Q_OBJECT
public:
    explicit PlotControls(PlotViewState* viewState, QWidget* parent = nullptr);

    [[nodiscard]] QMenu* menu() const { return m_menu; }
    /// Uses fewer words and a shorter slider.
    void setCompact(bool isCompact);
    /// Shows what the viewpoint has and allows.
    void retranslate() override;

signals:
    void chartWanted();

private:
    void showSmoothing();
    QAction* addSwitch(QMenu* menu, const QKeySequence& shortcut, bool PlotStyle::*field);

    PlotViewState* m_viewState;
    bool m_isCompact = false;
    double m_lastWeight = PlotStyle::kUsualWeight; ///< It comes back with the moving average.
    QToolButton* m_smoothingButton = makeMenuButton();
    QSlider* m_weight;
    QLabel* m_weightValue = makeLabel(Tone::Muted);
    IconButton* m_resetButton = new IconButton(QStringLiteral("zoom-out"));
    QToolButton* m_xButton = makeMenuButton();
    QToolButton* m_yButton = makeMenuButton();
    QMenu* m_menu;
    std::array<QAction*, 3> m_methods{}; ///< In the order of SmoothingMethod.
    std::array<QAction*, 6> m_xModes{};  ///< In the order of XMode.
    QAction* m_logY;
    QAction* m_clipOutliers;
    QAction* m_toChart;
    QAction* m_resetZoom;
};

} // namespace tw
