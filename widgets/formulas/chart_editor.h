#pragma once

#include "formulas/formula_field.h"
#include "formulas/own_plot_source.h"
#include "plots/plot_card.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QScrollArea>

namespace tw {

/// Adds or changes one of the user's charts, with a preview.
class ChartEditor : public QDialog {
    Q_OBJECT
public:
    /// A chart without an id is a new one.
    ChartEditor(const OwnChart& chart, const PlottedRuns& runs, const PlotStyle& style, QWidget* parent);

    /// As it is typed now.
    [[nodiscard]] OwnChart chart() const;
    /// Stays open, and points at the fault, while the chart cannot be saved.
    void accept() override;

signals:
    void removalWanted();

private:
    void addScopes();
    void addLine(const QString& formula);
    void removeLine(FormulaField* field);
    void arrangeLines();
    void showPreview();

    OwnChart m_stored;
    PlottedRuns m_runs;
    QList<FormulaField*> m_lines;
    QList<std::pair<OwnChart::Scope, QString>> m_scopes; ///< In the order of m_scope's items.
    QScrollArea* m_fields = nullptr;
    QBoxLayout* m_lineColumn = new QVBoxLayout;
    QToolButton* m_addLine = named("addLine", makeLink());
    FormulaField* m_x = named("chartX", new FormulaField);
    QLineEdit* m_title = named("chartTitle", new QLineEdit);
    QComboBox* m_scope = named("chartScope", new QComboBox);
    PlotViewState* m_previewState = new PlotViewState(this);
    OwnPlotSource* m_source = new OwnPlotSource(this);
    PlotCard* m_preview = named("chartPreview", new PlotCard(m_previewState, this));
};

} // namespace tw
