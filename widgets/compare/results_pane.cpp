#include "compare/results_pane.h"

#include "run/page_metrics.h"
#include "theme/box_layout.h"

namespace tw {

ResultsPane::ResultsPane() {
    constexpr int kTopMargin = 10;
    m_hint->setFont(uiFont(TextSize::Small));
    m_clear->setFont(uiFont(TextSize::Small));
    m_divider->setFixedWidth(1);
    m_sheet->layout()->setContentsMargins(kPageMargin, kTopMargin, kPageMargin, 4);
    auto* top = makeRow(8, {makeHeading(SettingsSide), stretchItem(1), m_hint, m_clear});
    installLayout(m_settings, {kPageMargin, kTopMargin, kPageMargin - 8, 8}, makeColumn(8, {top, {m_chart, 1}}));
    for (QWidget* side : std::initializer_list<QWidget*>{m_sheet, m_settings})
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    installLayout(this, {}, makeRow(0, {{m_sheet, 62}, m_divider, {m_settings, 38}}));
    setMinimumHeight(7 * fontMetrics().height());

    const auto filterBy = [this](const SweepFilter& filter) {
        SweepChoices choices = m_chart->axes().sweep()->choices;
        choices.filter = filter;
        emit choicesChanged(choices);
    };
    connect(m_chart, &ParallelChart::filterChanged, this, filterBy);
    connect(m_clear, &QToolButton::clicked, this, [filterBy] { filterBy({}); });
    connect(m_chart, &ParallelChart::laidOut, this, &ResultsPane::showHint);
    retranslate();
}

QWidget* ResultsPane::makeHeading(Side side) {
    connect(m_switches[side], &SegmentedControl::chosen, this, [this, side](int chosen) {
        const bool hasKeyboard = m_switches[side]->isAncestorOf(focusWidget());
        m_chosenSide = Side(chosen);
        arrange();
        if (hasKeyboard)
            m_switches[m_chosenSide]->findChildren<QAbstractButton*>().at(chosen)->setFocus();
    });
    QWidget* heading = installLayout(new QWidget, {}, makeRow(0, {m_titles[side], m_switches[side]}));
    heading->setMinimumHeight(fontMetrics().height() + 8);
    return heading;
}

void ResultsPane::setSweep(const SweepPtr& sweep, const ComparisonView& view, const RunId& chosenId) {
    m_chart->setSweep(sweep->relatesResults() ? sweep : nullptr);
    arrange();
    m_sheet->setSweep(sweep, view, chosenId);
}

void ResultsPane::clear() {
    m_chart->setSweep(nullptr);
    m_sheet->clear();
}

void ResultsPane::arrange() {
    const bool hasChart = m_chart->axes().sweep() != nullptr;
    const bool isShared = hasChart && width() < kLeastRoomyWidth;
    m_sheet->setVisible(!isShared || m_chosenSide == TableSide);
    m_settings->setVisible(hasChart && (!isShared || m_chosenSide == SettingsSide));
    m_divider->setVisible(hasChart && !isShared);
    for (const Side side : {TableSide, SettingsSide}) {
        m_titles[side]->setVisible(!isShared);
        m_switches[side]->setVisible(isShared);
        m_switches[side]->setCurrent(side);
    }
}

void ResultsPane::showHint() {
    const SweepPtr& sweep = m_chart->axes().sweep();
    const bool isFiltered = sweep && !sweep->choices.filter.isEmpty();
    const auto omitted = int(m_chart->axes().omittedCount());
    m_hint->setText(omitted > 0 ? tr("%n more do(es) not fit", nullptr, omitted) : tr("Drag along an axis to filter"));
    m_hint->setVisible(omitted > 0 || !isFiltered);
    m_clear->setVisible(isFiltered);
}

void ResultsPane::retranslate() {
    const QStringList titles{tr("Results"), tr("Settings that differ")};
    for (const Side side : {TableSide, SettingsSide}) {
        m_titles[side]->setText(titles[side]);
        m_switches[side]->setTexts(titles);
    }
    m_chart->setAccessibleName(titles[SettingsSide]);
    m_chart->setAccessibleDescription(
        tr("Left and Right choose an axis. Up and Down filter by one of its values. Escape shows all runs."));
    m_clear->setText(tr("Clear the filter"));
    showHint();
}

} // namespace tw
