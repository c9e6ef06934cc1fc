#include "plots/plot_controls.h"

#include "theme/box_layout.h"

namespace tw {
namespace {

constexpr int kSliderSteps = 100;

} // namespace

PlotControls::PlotControls(PlotViewState* viewState, QWidget* parent) : Translated(parent), m_viewState(viewState) {
    for (int mode = 0; mode <= int(XMode::Tokens); ++mode)
        m_xModes += m_xButton->menu()->addAction({}, QKeyCombination(Qt::ALT, Qt::Key(Qt::Key_1 + mode)), this,
                                                 [viewState, mode] { viewState->set(&PlotStyle::xMode, XMode(mode)); });
    for (int method = 0; method <= int(SmoothingMethod::Off); ++method)
        m_methods += m_smoothingButton->menu()->addAction({}, this, [this, method] {
            PlotStyle style = m_viewState->style();
            style.setSmoothing(SmoothingMethod(method), m_lastWeight);
            m_viewState->setStyle(style);
        });
    makeExclusive(m_xModes);
    makeExclusive(m_methods);
    for (const QToolButton* button : {m_smoothingButton, m_xButton, m_yButton}) {
        m_menu->addSeparator();
        m_menu->addActions(button->menu()->actions());
    }
    m_weight->setRange(1, kSliderSteps - 1);
    installLayout(this, {},
                  makeRow(8, {m_weight, m_weightValue, m_smoothingButton, m_xButton, m_yButton, m_resetButton}));

    connect(m_resetButton, &QToolButton::clicked, m_resetZoom, &QAction::trigger);
    connect(m_weight, &QSlider::valueChanged, this,
            [viewState](int value) { viewState->set(&PlotStyle::smoothing, double(value) / kSliderSteps); });
    connect(viewState, &PlotViewState::styleChanged, this, &PlotControls::retranslate);
    connect(viewState, &PlotViewState::zoomChanged, this,
            [this] { m_resetZoom->setEnabled(m_viewState->zoom().has_value()); });
    connect(m_resetZoom, &QAction::enabledChanged, m_resetButton, &QWidget::setEnabled);
    m_resetZoom->setEnabled(false);
    m_resetButton->setPicture(u"zoom-out"_s, true);
    retranslate();
}

QAction* PlotControls::addYSwitch(const QKeySequence& shortcut, bool PlotStyle::*field) {
    QAction* action =
        m_yButton->menu()->addAction({}, shortcut, this, [this, field](bool isOn) { m_viewState->set(field, isOn); });
    action->setCheckable(true);
    return action;
}

void PlotControls::setCompact(bool isCompact) {
    m_isCompact = isCompact;
    m_weight->setFixedWidth((isCompact ? 7 : 12) * fontMetrics().horizontalAdvance(u'0'));
    showSmoothing();
}

void PlotControls::showSmoothing() {
    const PlotStyle& style = m_viewState->style();
    const auto chosen = size_t(style.smoothingMethod());
    for (qsizetype method = 0; method < m_methods.size(); ++method)
        m_methods[method]->setText(PlotViewState::smoothingTitles().at(method));
    m_methods[qsizetype(chosen)]->setChecked(true);
    m_smoothingButton->setText(
        m_isCompact ? std::array{tr("Trend"), tr("Average"), tr("Raw")}[chosen]
                    : std::array{tr("Smoothing: trend"), tr("Moving average"), tr("Smoothing: off")}[chosen]);
    m_smoothingButton->setToolTip(tr("Smoothing. Right-click a chart to turn it on or off there."));

    const bool hasWeight = style.smoothingMethod() == SmoothingMethod::MovingAverage;
    m_lastWeight = hasWeight ? style.smoothing.value_or(0) : m_lastWeight;
    const QSignalBlocker blocker(m_weight);
    m_weight->setValue(qRound(m_lastWeight * kSliderSteps));
    m_weight->setAccessibleName(tr("Weight of the moving average"));
    m_weight->setToolTip(m_weight->accessibleName());
    m_weight->setVisible(hasWeight);
    m_weightValue->setText(QString::number(m_lastWeight, 'f', 2));
    m_weightValue->setVisible(hasWeight);
}

void PlotControls::retranslate() {
    const PlotStyle& style = m_viewState->style();
    showSmoothing();
    for (qsizetype mode = 0; mode < m_xModes.size(); ++mode) {
        m_xModes[mode]->setText(PlotViewState::axisTitle(XMode(mode)));
        m_xModes[mode]->setEnabled(m_viewState->allows(XMode(mode)));
    }
    const XMode mode = m_viewState->xMapping().mode();
    m_xModes[qsizetype(mode)]->setChecked(true);
    m_xButton->setText(mode == XMode::RelativeTime ? tr("X: relative")
                       : mode == XMode::ClockTime  ? tr("X: clock")
                                                   : PlotViewState::axisTitle(mode));

    m_logY->setText(tr("Y: &log scale, where no value is negative"));
    m_logY->setChecked(style.isLogY);
    m_clipOutliers->setText(tr("Y: leave &outliers off the chart"));
    m_clipOutliers->setChecked(style.clipsOutliers);
    const std::array scales{tr("Y: linear"), tr("Y: log"), tr("Y: clipped"), tr("Y: log, clipped")};
    m_yButton->setText(scales[(style.isLogY ? 1U : 0U) + (style.clipsOutliers ? 2U : 0U)]);

    m_menu->setTitle(tr("&Plots"));
    m_toChart->setText(tr("Go to the &charts"));
    m_resetZoom->setText(tr("&Reset zoom"));
    m_resetButton->setLabel(tr("Reset zoom"),
                            tr("Drag a box or turn the wheel to zoom. Shift-drag pans, and a double click resets."));
}

} // namespace tw
