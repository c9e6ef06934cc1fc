#pragma once

#include "engine/engine.h"

#include <QIcon>

class QAction;
class QSystemTrayIcon;

namespace tw {

/// An icon in the desktop's tray. Where there is no tray, as on stock GNOME, it does nothing.
class Tray : public QObject {
    Q_OBJECT
public:
    /// `window` owns the tray.
    Tray(QWidget* window, QAction* quit, const Engine* engine);

    [[nodiscard]] QString toolTip() const;
    /// The application's icon, with a badge while a run is in trouble.
    [[nodiscard]] QIcon icon() const;
    /// Brings the window to the front, also from being minimised.
    void showWindow();

    /// Shows the counts, in the current language.
    void refresh();

private:
    void countRuns();

    const Engine* m_engine;
    QWidget* m_window;
    QAction* m_quit;
    QAction* m_show = nullptr;
    QSystemTrayIcon* m_icon = nullptr; ///< Made once the desktop is seen to have a tray.
    bool m_hasStarted = false;
    int m_running = 0;
    int m_troubled = 0;
};

} // namespace tw
