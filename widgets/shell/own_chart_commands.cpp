#include "shell/own_chart_commands.h"

#include "base/encoding.h"
#include "formulas/chart_editor.h"

#include <QDateTime>
#include <QMessageBox>

namespace tw {

OwnChartCommands::OwnChartCommands(const WindowParts& parts)
    : QObject(parts.window), m_page(parts.page), m_viewState(parts.page->tabs()->viewState()) {
    connect(parts.actions->addChart, &QAction::triggered, this, [this] { edit({}); });
    connect(m_viewState, &PlotViewState::chartEditWanted, this, &OwnChartCommands::edit);
    connect(m_viewState, &PlotViewState::chartRemovalWanted, this,
            [this](const QString& id) { askToRemove(id, nullptr); });
}

OwnChart OwnChartCommands::chartWithId(const QString& id) const {
    const OwnCharts& charts = m_viewState->style().charts;
    return charts.value(std::ranges::find(charts, id, &OwnChart::id) - charts.begin());
}

void OwnChartCommands::edit(const QString& id) {
    if (m_page->plotted().members().isEmpty())
        return;
    auto* editor =
        openDialog(new ChartEditor(chartWithId(id), m_page->plotted(), m_viewState->style(), m_page->window()));
    connect(editor, &QDialog::accepted, this, [this, editor] { store(editor->chart()); });
    connect(editor, &ChartEditor::removalWanted, this, [this, id, editor] { askToRemove(id, editor); });
}

void OwnChartCommands::store(OwnChart chart) {
    OwnCharts charts = m_viewState->style().charts;
    if (const auto stored = std::ranges::find(charts, chart.id, &OwnChart::id); stored != charts.end()) {
        *stored = chart;
    } else {
        const qint64 lastId = charts.isEmpty() ? 0 : charts.last().id.toLongLong();
        chart.id = QString::number(qMax(QDateTime::currentMSecsSinceEpoch() - 1, lastId) + 1);
        charts += chart;
    }
    m_viewState->set(&PlotStyle::charts, charts);
    m_page->tabs()->showTab(u"overview"_s);
}

void OwnChartCommands::askToRemove(const QString& id, QDialog* editor) {
    auto* question = new QMessageBox(editor ? editor : m_page->window());
    question->setWindowTitle(tr("Remove chart"));
    question->setTextFormat(Qt::PlainText);
    question->setText(tr("Remove the chart “%1” from every run that shows it? No points are deleted.")
                          .arg(withoutControls(chartWithId(id).shownTitle())));
    QPushButton* remove = named("confirmRemoval", question->addButton(tr("Remove"), QMessageBox::DestructiveRole));
    question->addButton(tr("Cancel"), QMessageBox::RejectRole);
    question->setDefaultButton(remove);
    connect(remove, &QPushButton::clicked, this, [this, id, editor] {
        OwnCharts charts = m_viewState->style().charts;
        charts.removeIf([&](const OwnChart& chart) { return chart.id == id; });
        m_viewState->set(&PlotStyle::charts, charts);
        if (editor)
            editor->reject();
    });
    openDialog(question);
}

} // namespace tw
