#include "shell/stacks_dialog.h"

#include "analysis/stacks/stack_wording.h"
#include "base/encoding.h"
#include "base/lists.h"
#include "theme/box_layout.h"
#include "theme/theme.h"

namespace tw {
namespace {

QString withoutControlsInLines(const QStringList& lines) { return mapped(lines, withoutControls).join(u'\n'); }

QTreeWidgetItem* makeStackGroupItem(const StackGroup& group) {
    const QString heading = headingOf(group);
    auto* item = new QTreeWidgetItem({group.isOdd ? StacksDialog::tr("%1 · Odd one out").arg(heading) : heading});
    item->setFont(0, uiFont(TextSize::Normal, true));
    if (group.isOdd)
        item->setForeground(0, Theme::current().warning);
    for (const StackLine& line : linesOf(group)) {
        auto* row = new QTreeWidgetItem(item, {withoutControls(line.text)});
        QFont font = fixedFont();
        font.setBold(line.isUsersCode);
        row->setFont(0, font);
        row->setToolTip(0, plainToolTip(row->text(0)));
        if (!line.isUsersCode)
            row->setForeground(0, Theme::current().mutedText);
    }
    return item;
}

} // namespace

StacksDialog::StacksDialog(Engine* engine, SummaryPtr run, const QString& runName, QWidget* parent)
    : QDialog(parent), m_engine(engine), m_run(std::move(run)), m_task(m_run->task.value_or(Task()).id) {
    setWindowTitle(tr("Stacks of %1").arg(runName));
    m_summary->setFont(uiFont(TextSize::Figure, true));
    m_commands->setFont(fixedFont());
    m_groups->setAccessibleName(tr("Stacks, with the innermost call first"));
    m_groups->setHeaderHidden(true);
    m_groups->setIndentation(16);
    m_groups->setTextElideMode(Qt::ElideMiddle);
    m_groups->setSelectionMode(QAbstractItemView::NoSelection);
    m_groups->setFocusPolicy(Qt::TabFocus);
    QPushButton* closing = makeButton(tr("Close"), this, &QDialog::reject);
    closing->setDefault(true);
    auto* buttons = makeRow(kUsualSpacing, {m_again, m_copy, stretchItem(), closing});
    installLayout(this, {24, 20, 24, 16},
                  makeColumn(12, {m_summary, m_explanation, m_commands, {m_groups, 1}, buttons}));
    resize(100 * fontMetrics().horizontalAdvance(u'0'), qMin(36 * fontMetrics().height(), parent->height() - 48));
    closing->setFocus();

    connect(engine, &Engine::runChanged, this, [this](const RunId& /*id*/, const SummaryPtr& changed) {
        if (changed->task && changed->task->id == m_task)
            m_run = changed;
    });
    connect(engine, &Engine::stacksDumped, this, [this](const ProcessId& task, const StackDump& dump) {
        if (task == m_task)
            showStacks(dump);
    });
    askForStacks();
}

void StacksDialog::askForStacks() {
    m_summary->setText(tr("Looking where each rank stands…"));
    setTextOrHide(m_explanation, tr("This takes a few seconds, and does not pause the job."));
    m_commands->hide();
    m_groups->clear();
    m_again->setEnabled(false);
    m_copy->setEnabled(false);
    m_engine->send(command::DumpStacks{m_run});
}

void StacksDialog::showStacks(const StackDump& dump) {
    const StackGroups stacks = groupStacks(dump);
    const StackRemedy remedy = remedyFor(dump);
    m_report = stackReportOf(dump);
    m_summary->setText(withoutControls(summaryOf(stacks)));
    setTextOrHide(m_explanation, withoutControlsInLines(explanationOf(stacks, dump) + remedy.sentences));
    setTextOrHide(m_commands, withoutControlsInLines(remedy.commands.split(u'\n')));
    m_groups->clear();
    for (qsizetype oddCount = 0; const StackGroup& group : stacks.groups) // The odd ones go to the top.
        m_groups->insertTopLevelItem(group.isOdd ? int(oddCount++) : m_groups->topLevelItemCount(),
                                     makeStackGroupItem(group));
    m_groups->expandAll();
    m_again->setEnabled(true);
    m_copy->setEnabled(true);
}

void StacksDialog::copyStacks() { copyToClipboard(withoutControlsInLines(m_report)); }

} // namespace tw
