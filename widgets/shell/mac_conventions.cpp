#include "shell/mac_conventions.h"

#include <QApplication>
#include <QFileOpenEvent>
#include <QMenuBar>

namespace tw {
namespace {

/// Qt would guess by their words which items belong to the application's menu.
void clearMenuRoles(const QMenu& menu) {
    for (QAction* action : menu.actions()) {
        action->setMenuRole(QAction::NoRole);
        if (const QMenu* inner = QMenu::menuInAction(action))
            clearMenuRoles(*inner);
    }
}

/// Qt's Ctrl is the Command key. A Mac's keyboard has no Home, and its function keys need Fn.
void useMacShortcuts(const Actions& actions) {
    actions.showMenu->setShortcut({});
    actions.allJobs->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    actions.editNote->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    actions.refresh->setShortcut(Qt::CTRL | Qt::Key_R);
    actions.forget->setShortcut(Qt::CTRL | Qt::Key_Backspace);
}

} // namespace

MacConventions::MacConventions(QMainWindow* window, const Actions& actions)
    : QObject(window), m_window(window), m_windowMenu(new QMenu(window)),
      m_minimise(m_windowMenu->addAction({}, Qt::CTRL | Qt::Key_M, window, &QWidget::showMinimized)),
      m_zoom(m_windowMenu->addAction(
          {}, window, [window] { window->setWindowState(window->windowState() ^ Qt::WindowMaximized); })),
      m_close(m_windowMenu->addAction({}, Qt::CTRL | Qt::Key_W, this, &MacConventions::hideWindow)) {
    useMacShortcuts(actions);
    retranslate();
    fillMenuBar(actions);
    qApp->installEventFilter(this); // It sees the events of the window before CloseQuestion does.
    // Qt reports a click in the Dock in this way, even if the application was active already.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [window](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && window->isHidden())
            window->show();
    });
}

void MacConventions::fillMenuBar(const Actions& actions) {
    clearMenuRoles(*actions.mainMenu());
    clearMenuRoles(*m_windowMenu);
    actions.about->setMenuRole(QAction::AboutRole);
    actions.settings->setMenuRole(QAction::PreferencesRole);
    actions.quit->setMenuRole(QAction::QuitRole);
    const QList<QAction*> menus = actions.mainMenu()->actions();
    m_window->menuBar()->addActions(menus);
    m_window->menuBar()->insertMenu(menus.last(), m_windowMenu); // Before Help.
}

void MacConventions::hideWindow() {
    if (m_window->isFullScreen()) // Hiding it would leave an empty screen behind.
        m_window->showNormal();
    else
        m_window->hide();
}

void MacConventions::retranslate() {
    m_windowMenu->setTitle(tr("Window"));
    m_minimise->setText(tr("Minimise"));
    m_zoom->setText(tr("Zoom"));
    m_close->setText(tr("Close window"));
}

bool MacConventions::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FileOpen) {
        emit openRequested(static_cast<QFileOpenEvent*>(event)->file());
        return true;
    }
    if (watched != m_window)
        return false;
    if (event->type() == QEvent::LanguageChange)
        retranslate();
    if (event->type() != QEvent::Close || !event->spontaneous()) // Only the window's own button is spontaneous.
        return false;
    event->ignore();
    hideWindow();
    return true;
}

} // namespace tw
