#pragma once

#include "analysis/compare/sweep.h"
#include "compare/choice_menu.h"

namespace tw {

/// The line above a comparison's charts: the legend, the filter if there is one, and the choice of how to group and
/// split the runs.
class SweepBar final : public Translated<> {
    Q_OBJECT
public:
    SweepBar();

    /// The bar is hidden if `sweep` is null.
    void setSweep(const SweepPtr& sweep);

signals:
    void choicesChanged(const tw::SweepChoices& choices);

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// The name of the setting that the colours stand for. Empty if they stand for runs or groups.
    [[nodiscard]] QString legendTitle() const;

    SweepPtr m_sweep;
    QWidget* m_legendRoom = named("sweepLegend", new QWidget); ///< The bar paints the legend there.
    ElidedLabel* m_filter = named("sweepFilter", new ElidedLabel);
    QToolButton* m_clear = named("clearSweepFilter", makeLink());
    ChoiceMenu* m_groupBy = new ChoiceMenu("groupBy");
    ChoiceMenu* m_splitBy = new ChoiceMenu("splitBy");
    QAction* m_showSeeds = named("showSeeds", new QAction(this));
};

} // namespace tw
