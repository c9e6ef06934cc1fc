#include "settings/folder_picker.h"

#include "base/encoding.h"
#include "base/paths.h"
#include "model/host_path.h"
#include "theme/box_layout.h"

namespace tw {

FolderPicker::FolderPicker(const Engine* engine, QString host, QWidget* parent)
    : QDialog(parent), m_engine(engine), m_host(std::move(host)) {
    m_path->setFont(fixedFont());
    m_entries->setUniformItemSizes(true);
    m_path->setAccessibleName(tr("Folder"));
    m_entries->setAccessibleName(tr("Contents of the folder"));
    m_up = makeButton(tr("Up"), this, [this] { goTo(parentOf(m_folder)); });
    QPushButton* confirm = makeButton(tr("Open"), this, [this] {
        const QListWidgetItem* item = m_entries->selectedItems().value(0);
        choose(m_path->isModified() ? m_path->text() : item ? item->data(Qt::UserRole).toString() : m_folder);
    });
    named("openRemote", confirm)->setProperty("primary", true);
    auto* top = makeRow(kUsualSpacing, {m_up, {m_path, 1}});
    auto* bottom = makeRow(kUsualSpacing, {{m_note, 1}, makeButton(tr("Cancel"), this, &QDialog::reject), confirm});
    installLayout(this, {24, 20, 24, 16}, makeColumn(kUsualSpacing, {top, {m_entries, 1}, bottom}));
    resize(80 * fontMetrics().horizontalAdvance(u'0'), 26 * fontMetrics().height());
    connect(m_path, &QLineEdit::returnPressed, this, [this] { goTo(m_path->text()); });
    connect(m_entries, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* item) { goTo(item->data(Qt::UserRole).toString()); });
    setWindowTitle(tr("Open on %1").arg(m_host));
    m_path->setFocus();
    goTo(u"~"_s);
}

void FolderPicker::goTo(const QString& typed) {
    m_note->setText(tr("Reading…"));
    m_engine->browse({m_host, typed}, this, [this, number = ++m_asked](const FolderContents& contents) {
        if (number != m_asked)
            return;
        if (contents.isFile)
            choose(contents.path);
        else if (contents.entries)
            showEntries(contents.path, *contents.entries);
        else
            m_note->setText(describe(contents.entries.problem()));
    });
}

void FolderPicker::showEntries(const QString& folder, QList<FileInfo> entries) {
    m_folder = folder;
    if (m_asked > 1 || !m_path->isModified())
        m_path->setText(folder);
    m_up->setEnabled(!isRoot(folder));
    m_entries->clear();
    entries.removeIf(
        [](const FileInfo& entry) { return entry.kind == FileInfo::Other || baseName(entry.path).startsWith(u'.'); });
    std::ranges::stable_sort(entries, {}, [](const FileInfo& entry) { return entry.kind != FileInfo::Folder; });
    for (const FileInfo& entry : std::as_const(entries)) {
        const bool isFolder = entry.kind == FileInfo::Folder;
        auto* item =
            new QListWidgetItem(withoutControls(baseName(entry.path)) + (isFolder ? u"/"_s : QString()), m_entries);
        item->setData(Qt::UserRole, entry.path);
        item->setForeground(isFolder ? Theme::current().text : Theme::current().mutedText);
    }
    m_note->setText(entries.isEmpty() ? tr("This folder is empty.") : tr("Choose a run, a folder of runs, or a log."));
}

void FolderPicker::choose(const QString& path) {
    accept();
    emit chosen(HostPath{m_host, path}.text());
}

} // namespace tw
