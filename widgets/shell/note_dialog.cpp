#include "shell/note_dialog.h"

#include "theme/box_layout.h"

#include <QFormLayout>
#include <QRegularExpression>

namespace tw {
namespace {

QStringList tagsTypedIn(const QString& text) {
    static const QRegularExpression separator(uR"([,，、#\s]+)"_s);
    QStringList tags = text.split(separator, Qt::SkipEmptyParts);
    tags.removeDuplicates();
    return tags;
}

} // namespace

NoteDialog::NoteDialog(Engine* engine, const RunId& id, QWidget* parent)
    : QDialog(parent), m_engine(engine), m_id(id), m_run(engine->snapshot(id)) {
    setWindowTitle(tr("Name, note and tags"));
    QStringList projects;
    for (const SummaryPtr& run : engine->snapshots())
        projects += run->project;
    projects.removeAll(QString());
    projects.removeDuplicates();
    projects.sort(Qt::CaseInsensitive);
    m_project->setEditable(true);
    m_project->setInsertPolicy(QComboBox::NoInsert);
    m_project->setCompleter(nullptr); // It would turn a new name into an older one that begins alike.
    m_project->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_project->addItems(projects);
    m_project->setEditText(m_run->project);
    m_project->lineEdit()->setPlaceholderText(tr("That of its working folder"));
    m_name->setPlaceholderText(m_run->name);
    m_note->setPlaceholderText(tr("What is special about this run?"));
    m_tags->setPlaceholderText(tr("Separated by commas or spaces"));

    auto* form = new QFormLayout;
    form->setSpacing(10);
    const std::initializer_list<std::pair<QString, QWidget*>> fields{
        {tr("Name"), m_name}, {tr("Note"), m_note}, {tr("Tags"), m_tags}, {tr("Project"), m_project}};
    for (const auto& [label, field] : fields) {
        QLabel* caption = makeLabel(Tone::Normal, label);
        caption->setBuddy(field);
        field->setAccessibleName(label);
        form->addRow(caption, field);
    }
    auto* save = named("saveNote", new QPushButton(tr("Save")));
    save->setProperty("primary", true);
    installLayout(
        this, {24, 20, 24, 16},
        makeColumn(16,
                   {form,
                    makeParagraph(Tone::Muted, tr("Trainwatch keeps these itself. The run's folder is not changed.")),
                    makeRow(8, {stretchItem(1), makeButton(tr("Cancel"), this, &QDialog::reject), save})}));
    save->setDefault(true);
    connect(save, &QPushButton::clicked, this, &NoteDialog::accept);
    connect(engine, &Engine::runMoved, this,
            [this](const RunId& from, const RunId& to) { m_id = from == m_id ? to : m_id; });
    resize(64 * fontMetrics().horizontalAdvance(u'0'), sizeHint().height());
    m_note->setFocus();
}

void NoteDialog::accept() {
    if (const QString name = m_name->text().trimmed(); name != m_run->alias)
        m_engine->send(command::Rename{m_id, name});
    const Annotation typed{m_note->text().trimmed(), tagsTypedIn(m_tags->text()), m_project->currentText().trimmed()};
    if (typed != Annotation{m_run->note, m_run->tags, m_run->project})
        m_engine->send(command::Annotate{m_id, typed});
    QDialog::accept();
}

} // namespace tw
