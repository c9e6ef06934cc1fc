#include "formulas/chart_editor.h"

#include "base/encoding.h"
#include "theme/box_layout.h"

#include <QFormLayout>

namespace tw {

ChartEditor::ChartEditor(const OwnChart& chart, const PlottedRuns& runs, const PlotStyle& style, QWidget* parent)
    : QDialog(parent), m_stored(chart), m_runs(runs) {
    setWindowTitle(chart.id.isEmpty() ? tr("Add chart") : tr("Edit chart"));
    m_previewState->setStyle(style);
    m_previewState->setRuns(runs);
    m_preview->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_preview->setMinimumSize(360, 260);
    m_addLine->setText(tr("Add a line"));
    m_x->setPlaceholderText(tr("As in the other charts"));
    m_x->setRuns(runs);
    m_x->setText(chart.x);
    m_title->setText(chart.title);
    m_lineColumn->setSpacing(6);
    addScopes();

    auto* form = new QFormLayout;
    form->setSpacing(10);
    const auto addRow = [form](const QString& label, QWidget* field, QLayout* contents) {
        QLabel* caption = makeLabel(Tone::Normal, label);
        caption->setFixedHeight(field->sizeHint().height());
        field->setAccessibleName(label);
        form->addRow(caption, contents);
    };
    addRow(tr("Lines"), m_x, makeColumn(4, {m_lineColumn, {m_addLine, 0, Qt::AlignLeft}}));
    addRow(tr("X axis"), m_x, makeColumn(3, {m_x, m_x->note()}));
    addRow(tr("Title"), m_title, makeColumn(0, {m_title}));
    addRow(tr("Show for"), m_scope, makeColumn(0, {m_scope}));

    QLabel* help = makeParagraph(
        Tone::Muted, tr("Examples: exp(eval_loss), chosen - rejected") + u'\n' +
                         tr("The Down key lists the names. Tags are combined only at the steps that they share."));
    QPushButton* remove = named("removeChart", makeButton(tr("Remove…"), this, &ChartEditor::removalWanted));
    remove->setProperty("danger", true);
    remove->setHidden(chart.id.isEmpty());
    auto* save = named("saveChart", new QPushButton(tr("Save")));
    save->setProperty("primary", true);
    m_fields = makeScrollArea({}, makeColumn(12, {form, stretchItem(1), help}));
    m_fields->setMinimumWidth(400);
    m_fields->setFocusPolicy(Qt::NoFocus);
    installLayout(
        this, {24, 20, 24, 16},
        makeColumn(16, {makeRow(28, {{m_fields, 1}, {m_preview, 1}}),
                        makeRow(8, {remove, stretchItem(1), makeButton(tr("Cancel"), this, &QDialog::reject), save})}));
    save->setDefault(true);
    for (const QString& formula : chart.formulas.isEmpty() ? QStringList{QString()} : chart.formulas)
        addLine(formula);
    m_lines.first()->setFocus();
    connect(save, &QPushButton::clicked, this, &ChartEditor::accept);
    connect(m_addLine, &QToolButton::clicked, this, [this] { addLine({}); });
    connect(m_x, &QLineEdit::textChanged, this, &ChartEditor::showPreview);
    connect(m_title, &QLineEdit::textChanged, this, &ChartEditor::showPreview);
    connect(m_source, &OwnPlotSource::computed, this, &ChartEditor::showPreview);
    resize(940, 460);
}

void ChartEditor::addScopes() {
    if (!m_stored.id.isEmpty())
        m_scopes.append({m_stored.scope, m_stored.owner});
    for (const OwnChart::Scope scope : {OwnChart::Project, OwnChart::TaskType}) {
        for (const Member& member : m_runs.members()) {
            const std::pair choice(scope, scope == OwnChart::Project ? member.run->project : member.run->taskType);
            if (!m_scopes.contains(choice))
                m_scopes += choice;
        }
    }
    for (const auto& [scope, owner] : std::as_const(m_scopes)) {
        if (scope == OwnChart::Project)
            m_scope->addItem(owner.isEmpty() ? tr("Runs without a project")
                                             : tr("Runs of the project %1").arg(withoutControls(owner)));
        else
            m_scope->addItem(owner.isEmpty() ? tr("Runs whose task type is unknown")
                                             : tr("All %1 runs").arg(withoutControls(owner.toUpper())));
    }
    m_scope->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ChartEditor::addLine(const QString& formula) {
    auto* field = named("chartLine", new FormulaField);
    field->setPlaceholderText(tr("A tag or a formula"));
    field->setRuns(m_runs);
    auto* remove = named("removeLine", new IconButton(u"close"_s));
    remove->setLabel(tr("Remove this line"));
    m_lineColumn->addWidget(
        installLayout(new QWidget, {}, makeColumn(3, {makeRow(4, {{field, 1}, remove}), field->note()})));
    field->setText(formula);
    m_lines += field;
    connect(remove, &QToolButton::clicked, this, [this, field] { removeLine(field); });
    connect(field, &QLineEdit::textChanged, this, &ChartEditor::showPreview);
    arrangeLines();
    field->setFocus();
    // Queued, so that the layout has placed the field by then.
    QMetaObject::invokeMethod(
        field, [this, field] { m_fields->ensureWidgetVisible(field); }, Qt::QueuedConnection);
}

void ChartEditor::removeLine(FormulaField* field) {
    m_lines.removeOne(field);
    m_lines.last()->setFocus();
    field->parentWidget()->hide();
    field->parentWidget()->deleteLater();
    arrangeLines();
}

void ChartEditor::arrangeLines() {
    QList<QWidget*> order;
    for (FormulaField* field : std::as_const(m_lines)) {
        field->setAccessibleName(tr("Line %1").arg(m_lines.indexOf(field) + 1));
        auto* remove = field->parentWidget()->findChild<IconButton*>();
        remove->setVisible(m_lines.size() > 1);
        order << field << remove;
    }
    order << m_addLine << m_x << m_title << m_scope;
    for (QPushButton* button : findChildren<QPushButton*>())
        order += button;
    for (qsizetype index = 1; index < order.size(); ++index)
        setTabOrder(order[index - 1], order[index]);
    m_addLine->setEnabled(m_lines.size() < OwnChart::kMostLines);
    showPreview();
}

OwnChart ChartEditor::chart() const {
    OwnChart typed{m_stored.id, m_title->text().simplified(), {}, m_x->text().trimmed()};
    for (const FormulaField* field : m_lines)
        typed.formulas += field->text().trimmed();
    typed.formulas.removeAll(QString());
    typed.formulas.removeDuplicates();
    std::tie(typed.scope, typed.owner) = m_scopes.value(m_scope->currentIndex());
    return typed;
}

void ChartEditor::showPreview() {
    OwnChart draft = chart();
    draft.id = u"preview"_s;
    m_title->setPlaceholderText(draft.formulas.join(", "_L1));
    const OwnPlots own = m_source->plotsOf(m_runs, draft.formulas.isEmpty() ? OwnCharts() : OwnCharts{draft});
    // In a comparison each line has a chart of its own, and the one that is being typed is shown.
    const auto typed = std::ranges::find(m_lines, focusWidget());
    const qsizetype line = typed == m_lines.end() ? 0 : draft.formulas.indexOf((*typed)->text().trimmed());
    const Plot empty{.title = tr("Preview"), .ownId = draft.id, .note = tr("The chart appears here as you type.")};
    m_preview->setPlot(own.plots.value(line, own.plots.value(0, empty)), own.runs, std::nullopt, false);
    m_preview->setFocusPolicy(Qt::NoFocus);
    for (QWidget* part : m_preview->findChildren<QWidget*>())
        part->setFocusPolicy(Qt::NoFocus);
}

void ChartEditor::accept() {
    const QList<FormulaField*> fields = m_lines + QList{m_x};
    if (const auto faulty = std::ranges::find(fields, false, &FormulaField::isUsable); faulty != fields.end())
        (*faulty)->showError();
    else if (chart().formulas.isEmpty())
        m_lines.first()->setFocus();
    else
        QDialog::accept();
}

} // namespace tw
