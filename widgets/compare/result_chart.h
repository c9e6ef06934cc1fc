#pragma once

#include "analysis/compare/sweep.h"
#include "analysis/plots/axis.h"
#include "compare/choice_menu.h"

namespace tw {

/// Each run's best result against one setting. Lines join the means of the groups that differ only in that setting.
class ResultChart final : public Translated<> {
    Q_OBJECT
public:
    struct Dot {
        qsizetype member = 0;
        QPointF pixel;
    };

    ResultChart();

    /// The chart is hidden unless the sweep has results to relate to a setting.
    void setSweep(const SweepPtr& sweep);
    /// One for each run that is drawn and has a result or has diverged.
    [[nodiscard]] const QList<Dot>& dots() const { return m_dots; }

signals:
    void choicesChanged(const tw::SweepChoices& choices);
    void runChosen(const tw::RunId& id);

protected:
    void retranslate() override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { layOut(); }
    void mousePressEvent(QMouseEvent* event) override;

private:
    void layOut();
    [[nodiscard]] std::optional<qsizetype> memberAt(const QPointF& pixel) const;
    [[nodiscard]] double xOfValue(qsizetype value) const;
    [[nodiscard]] double yOfResult(double result) const;
    /// Which of the shapes the member's dot has.
    [[nodiscard]] qsizetype shapeOf(qsizetype member) const { return m_shaping ? m_shaping->valueOf[member] : 1; }
    void paintAxisLabels(QPainter& painter) const;
    void paintMeans(QPainter& painter) const;
    void paintShapeKeys(QPainter& painter) const;

    SweepPtr m_sweep;
    const SweepSetting* m_across = nullptr;  ///< Points into m_sweep, like the next.
    const SweepSetting* m_shaping = nullptr; ///< Its values have a shape each. Null if no setting's do.
    QList<double> m_places;
    QRectF m_area;
    Axis m_axis;
    QList<Dot> m_dots;
    ElidedLabel* m_title = new ElidedLabel;
    ChoiceMenu* m_against = new ChoiceMenu("plottedAgainst");
};

} // namespace tw
