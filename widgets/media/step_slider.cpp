#include "media/step_slider.h"

#include "base/format.h"
#include "theme/box_layout.h"

#include <QMouseEvent>
#include <QStyle>

#include <cmath>

namespace tw {

StepSlider::StepSlider() {
    m_slider->installEventFilter(this);
    m_slider->setMinimumHeight(fontMetrics().height());
    m_position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    installLayout(this, {}, makeRow(12, {m_step, {m_slider, 1}, m_position, m_newest, stretchItem()}));
    connect(m_slider, &QSlider::valueChanged, this, [this](int index) {
        m_chosenStep = index == m_slider->maximum() ? std::nullopt : std::optional(m_series.stepAt(index));
        retranslate();
        emit moved();
    });
    connect(m_newest, &QToolButton::clicked, this, [this] {
        m_slider->setFocus(); // The button is about to be disabled.
        followNewest();
    });
    retranslate();
}

void StepSlider::followNewest() {
    m_chosenStep.reset();
    choose(m_slider->maximum());
    retranslate();
}

void StepSlider::setSeries(const MediaSeries& series) {
    m_series = series;
    const auto last = int(qMax<qsizetype>(0, series.size() - 1));
    int chosen = last;
    if (m_chosenStep && index() < series.size() && series.stepAt(index()) == m_chosenStep) {
        chosen = index();
    } else if (m_chosenStep) {
        const auto distanceAt = [&](int at) { return std::abs(double(series.stepAt(at)) - double(*m_chosenStep)); };
        for (int other = last - 1; other >= 0; --other)
            chosen = distanceAt(other) < distanceAt(chosen) ? other : chosen;
    }
    const QSignalBlocker blocker(m_slider);
    m_slider->setRange(0, last);
    m_slider->setPageStep(qMax(1, last / 10));
    m_slider->setValue(chosen);
    for (QWidget* control : std::initializer_list<QWidget*>{m_slider, m_position, m_newest})
        control->setVisible(last > 0);
    retranslate();
}

bool StepSlider::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr int kHandleWidth = 12;
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseMove ||
        event->type() == QEvent::MouseButtonDblClick) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        if (mouse->buttons() == Qt::LeftButton) {
            m_slider->setFocus();
            choose(QStyle::sliderValueFromPosition(0, m_slider->maximum(), mouse->pos().x() - kHandleWidth / 2,
                                                   m_slider->width() - kHandleWidth));
            return true;
        }
    }
    return false;
}

void StepSlider::retranslate() {
    const auto stepText = [&](qsizetype at) {
        return m_series.isEmpty() ? QString() : tr("Step %1").arg(formatCount(m_series.stepAt(at)));
    };
    const auto positionText = [&](qsizetype at) {
        return tr("%1 of %2").arg(formatCount(at + 1), formatCount(m_series.size()));
    };
    // The labels keep the width of their longest texts, so that the track stands still under the pointer.
    m_step->setText(stepText(index()));
    m_step->setMinimumWidth(m_step->fontMetrics().horizontalAdvance(stepText(m_series.size() - 1)) + 4);
    m_position->setText(positionText(index()));
    m_position->setMinimumWidth(fontMetrics().horizontalAdvance(positionText(m_series.size() - 1)) + 4);
    m_newest->setText(tr("Newest"));
    m_newest->setToolTip(tr("Go to the newest step, and stay on it as the run goes on"));
    m_newest->setEnabled(m_chosenStep.has_value());
    m_slider->setAccessibleName(tr("Step"));
}

} // namespace tw
