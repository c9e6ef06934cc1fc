#pragma once

#include "engine/engine.h"
#include "theme/controls.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

namespace tw {

/// Edits a run's name, note, tags and project, and has the engine store what has changed.
class NoteDialog final : public QDialog {
    Q_OBJECT
public:
    /// The engine must have a snapshot of the run.
    NoteDialog(Engine* engine, const RunId& id, QWidget* parent);

    void accept() override;

private:
    Engine* m_engine;
    RunId m_id;
    SummaryPtr m_run;
    QLineEdit* m_name = named("nameField", new QLineEdit(m_run->alias));
    QLineEdit* m_note = named("noteField", new QLineEdit(m_run->note));
    QLineEdit* m_tags = named("tagsField", new QLineEdit(m_run->tags.join(QStringLiteral(", "))));
    QComboBox* m_project = named("projectField", new QComboBox);
};

} // namespace tw
