#include "plots/plot_controls.h"

#include "base/format.h"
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
    QMenu* smoothing = m_smoothingButton->menu();
    smoothing->addSeparator();
    m_smoother = smoothing->addAction({}, Qt::CTRL | Qt::Key_BracketRight, this,
                                      [this] { m_weight->triggerAction(QSlider::SliderPageStepAdd); });
    m_rougher = smoothing->addAction({}, Qt::CTRL | Qt::Key_BracketLeft, this,
                                     [this] { m_weight->triggerAction(QSlider::SliderPageStepSub); });
    makeExclusive(m_xModes);
    makeExclusive(m_methods);
    for (const QToolButton* button : {m_smoothingButton, m_xButton, m_yButton}) {
        m_menu->addSeparator();
        m_menu->addActions(button->menu()->actions());
    }
    m_allButton->menu()->addActions(m_menu->actions().mid(1));
    m_weight->setFixedWidth(9 * fontMetrics().horizontalAdvance(u'0'));
    m_weight->setFocusPolicy(Qt::TabFocus);
    installLayout(m_strip, {}, makeRow(6, {m_smoothingButton, m_weight, m_weightValue, m_xButton, m_yButton}));
    installLayout(this, {}, makeRow(0, {m_strip, m_allButton}));
    setCompact(false);

    connect(m_resetButton, &QToolButton::clicked, m_resetZoom, &QAction::trigger);
    connect(m_weight, &QSlider::valueChanged, this, &PlotControls::setStrength);
    connect(viewState, &PlotViewState::styleChanged, this, &PlotControls::retranslate);
    connect(viewState, &PlotViewState::zoomChanged, this,
            [this] { m_resetZoom->setEnabled(m_viewState->zoom().has_value()); });
    connect(m_resetZoom, &QAction::enabledChanged, m_resetButton, &QWidget::setVisible);
    m_resetZoom->setEnabled(false);
    retranslate();
}

QAction* PlotControls::addYSwitch(const QKeySequence& shortcut, bool PlotStyle::*field) {
    QAction* action =
        m_yButton->menu()->addAction({}, shortcut, this, [this, field](bool isOn) { m_viewState->set(field, isOn); });
    action->setCheckable(true);
    return action;
}

void PlotControls::setCompact(bool isCompact) {
    m_strip->setVisible(!isCompact);
    m_allButton->setVisible(isCompact);
}

void PlotControls::setStrength(int strength) {
    PlotStyle style = m_viewState->style();
    if (style.smoothingMethod() == SmoothingMethod::MovingAverage) {
        style.smoothing = double(strength) / kSliderSteps;
    } else {
        style.setSmoothing(strength > 0 ? SmoothingMethod::Trend : SmoothingMethod::Off, 0);
        style.trendLevel = strength > 0 ? strength : PlotStyle::kUsualTrendLevel;
    }
    m_viewState->setStyle(style);
}

void PlotControls::showSmoothing() {
    const PlotStyle& style = m_viewState->style();
    const SmoothingMethod method = style.smoothingMethod();
    for (qsizetype each = 0; each < m_methods.size(); ++each)
        m_methods[each]->setText(PlotViewState::smoothingTitles().at(each));
    m_methods[qsizetype(method)]->setChecked(true);
    m_smoother->setText(tr("Smooth more"));
    m_rougher->setText(tr("Smooth less"));
    const bool hasWeight = method == SmoothingMethod::MovingAverage;
    m_smoothingButton->setText(hasWeight ? tr("Moving average") : tr("Smoothing"));
    m_smoothingButton->setToolTip(tr("Smoothing. Right-click a chart to turn it on or off there."));
    m_lastWeight = hasWeight ? style.smoothing.value_or(0) : m_lastWeight;

    const QSignalBlocker blocker(m_weight);
    m_weight->setRange(hasWeight ? 1 : 0, hasWeight ? kSliderSteps - 1 : PlotStyle::kWidestTrendLevel);
    m_weight->setPageStep(hasWeight ? 10 : 1);
    m_weight->setValue(hasWeight                        ? qRound(m_lastWeight * kSliderSteps)
                       : method == SmoothingMethod::Off ? 0
                                                        : style.trendLevel);
    m_weight->setAccessibleName(hasWeight ? tr("Weight of the moving average") : tr("Width of the trend"));
    m_weight->setToolTip(m_weight->accessibleName());

    const qint64 reach = m_viewState->trendReach();
    m_weightValue->setText(hasWeight                        ? QString::number(m_lastWeight, 'f', 2)
                           : method == SmoothingMethod::Off ? tr("off")
                           : reach > 0                      ? tr("±%1 steps").arg(formatCount(reach))
                                                            : QString());
    // The slider must not move while it is dragged, so the label has room for the widest text.
    m_weightValue->setMinimumWidth(fontMetrics().horizontalAdvance(tr("±%1 steps").arg(u"0,000"_s)) + 8);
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

    m_allButton->setText(tr("Chart options"));
    m_menu->setTitle(tr("&Plots"));
    m_toChart->setText(tr("Go to the &charts"));
    m_resetZoom->setText(tr("&Reset zoom"));
    m_resetButton->setText(tr("Reset zoom"));
    m_resetButton->setToolTip(tr("Drag a box or turn the wheel to zoom. Shift-drag pans, and a double click resets."));
}

} // namespace tw
