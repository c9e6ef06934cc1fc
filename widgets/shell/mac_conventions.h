#pragma once

#include "shell/actions.h"

#include <QMainWindow>

namespace tw {

/// Makes the window behave as those of macOS do. Its menus are in the menu bar, with the shortcuts that are usual
/// there. Closing it only hides it, and Trainwatch goes on watching until it is told to quit. The Dock brings it back.
class MacConventions : public QObject {
    Q_OBJECT
public:
    MacConventions(QMainWindow* window, const Actions& actions);

signals:
    /// A file or folder was dropped on the icon in the Dock, or opened with Trainwatch in the Finder.
    void openRequested(const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fillMenuBar(const Actions& actions);
    void hideWindow();
    void retranslate();

    QMainWindow* m_window;
    QMenu* m_windowMenu;
    QAction* m_minimise;
    QAction* m_zoom;
    QAction* m_close;
};

} // namespace tw
