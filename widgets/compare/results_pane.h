#pragma once

#include "compare/parallel_chart.h"
#include "compare/sheet_panel.h"
#include "theme/segmented_control.h"

#include <array>

namespace tw {

/// The lower part of a comparison's page: the table, and the parallel coordinates beside it. In a narrow window the two
/// share the pane, with a switch.
class ResultsPane final : public Translated<> {
    Q_OBJECT
public:
    ResultsPane();

    void setSweep(const SweepPtr& sweep, const ComparisonView& view, const RunId& chosenId);
    /// Lets go of the runs.
    void clear();
    [[nodiscard]] SheetPanel* sheet() const { return m_sheet; }

signals:
    void choicesChanged(const tw::SweepChoices& choices);

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }

private:
    enum Side : quint8 { TableSide, SettingsSide };

    /// The side's title, or the switch in its place.
    [[nodiscard]] QWidget* makeHeading(Side side);
    void arrange();
    void showHint();

    Side m_chosenSide = TableSide;
    std::array<QLabel*, 2> m_titles{makeTitle(TextSize::Normal), makeTitle(TextSize::Normal)};
    std::array<SegmentedControl*, 2> m_switches{named("resultsSwitch", new SegmentedControl(2)),
                                                new SegmentedControl(2)};
    SheetPanel* m_sheet = new SheetPanel(makeHeading(TableSide));
    QFrame* m_divider = named("resultsDivider", new QFrame);
    QWidget* m_settings = new QWidget;
    ParallelChart* m_chart = new ParallelChart;
    ElidedLabel* m_hint = new ElidedLabel(Tone::Muted);
    QToolButton* m_clear = named("clearAxes", makeLink());
};

} // namespace tw
