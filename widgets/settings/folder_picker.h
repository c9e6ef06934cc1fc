#pragma once

#include "base/executor.h"
#include "hosts/host.h"
#include "theme/controls.h"

#include <QDialog>

class QLineEdit;
class QListWidget;
class QPushButton;

namespace tw {

/// Chooses a folder or a file of a remote host. It reads off the GUI thread.
class FolderPicker final : public Translated<QDialog> {
    Q_OBJECT
public:
    FolderPicker(HostPtr host, QWidget* parent);

signals:
    /// As `HOST:PATH`.
    void chosen(const QString& address);

protected:
    void retranslate() override;

private:
    /// A file is chosen instead.
    void goTo(const QString& typed);
    void showEntries(const QString& folder, QList<FileInfo> entries);
    void choose(const QString& path);

    HostPtr m_host;
    QString m_folder;
    int m_asked = 0;
    QLineEdit* m_path;
    QPushButton* m_up;
    QListWidget* m_entries;
    QLabel* m_note = makeLabel(Tone::Muted);
    QPushButton* m_cancel;
    QPushButton* m_open;
};

} // namespace tw
