#pragma once

#include "engine/engine.h"
#include "theme/controls.h"

#include <QDialog>
#include <QTreeWidget>

namespace tw {

/// Has the engine dump the stacks of a run's ranks, and shows them in groups, with the odd one named.
class StacksDialog final : public QDialog {
    Q_OBJECT
public:
    /// The run must have a task.
    StacksDialog(Engine* engine, SummaryPtr run, const QString& runName, QWidget* parent);

private:
    void askForStacks();
    void showStacks(const StackDump& dump);
    void copyStacks();

    Engine* m_engine;
    SummaryPtr m_run;
    ProcessId m_task;
    QStringList m_report;

    QLabel* m_summary = named("stacksSummary", makeMessage());
    QLabel* m_explanation = named("stacksExplanation", makeMessage());
    QLabel* m_commands = named("stacksCommands", makeMessage());
    QTreeWidget* m_groups = named("stackGroups", new QTreeWidget);
    QPushButton* m_again = named("lookAgain", makeButton(tr("Look again"), this, &StacksDialog::askForStacks));
    QPushButton* m_copy = named("copyStacks", makeButton(tr("Copy all"), this, &StacksDialog::copyStacks));
};

} // namespace tw
