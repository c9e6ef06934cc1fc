#pragma once

#include "engine/engine.h"
#include "theme/controls.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>

namespace tw {

/// Chooses a folder or a file of a remote host.
class FolderPicker final : public QDialog {
    Q_OBJECT
public:
    FolderPicker(const Engine* engine, QString host, QWidget* parent);

signals:
    /// As `HOST:PATH`.
    void chosen(const QString& address);

private:
    /// Lists the typed folder. If the path is a file, chooses that file instead.
    void goTo(const QString& typed);
    void showEntries(const QString& folder, QList<FileInfo> entries);
    void choose(const QString& path);

    const Engine* m_engine;
    QString m_host;
    QString m_folder;
    int m_asked = 0;
    QLineEdit* m_path = named("remotePath", new QLineEdit);
    QPushButton* m_up = nullptr;
    QListWidget* m_entries = named("remoteEntries", new QListWidget);
    QLabel* m_note = named("remoteNote", makeParagraph(Tone::Muted));
};

} // namespace tw
