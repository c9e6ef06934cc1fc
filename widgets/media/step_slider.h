#pragma once

#include "model/media.h"
#include "theme/controls.h"

#include <QSlider>

namespace tw {

/// Chooses one item of a series. It stays on the newest one until it is moved away from there, and then keeps to the
/// chosen step, also in another series.
class StepSlider final : public Translated<> {
    Q_OBJECT

public:
    StepSlider();

    /// Emits nothing.
    void setSeries(const MediaSeries& series);
    /// Of no use while the series is empty.
    [[nodiscard]] int index() const { return m_slider->value(); }
    void choose(int index) { m_slider->setValue(index); }
    void followNewest();

signals:
    void moved();

protected:
    void retranslate() override;
    /// A click on the track moves the handle there, and not by a page.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    MediaSeries m_series;
    std::optional<qint64> m_chosenStep; ///< Nothing while it follows the newest.
    QLabel* m_step = named("mediaStep", makeTitle(TextSize::Normal));
    QSlider* m_slider = named("mediaSlider", new QSlider(Qt::Horizontal));
    QLabel* m_position = makeLabel(Tone::Muted);
    QToolButton* m_newest = named("newestStep", makeLink());
};

} // namespace tw
