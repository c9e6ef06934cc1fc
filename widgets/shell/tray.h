#pragma once

#include "jobs/jobs_model.h"

#include <QIcon>

class QAction;
class QMenu;
class QSystemTrayIcon;

namespace tw {

/// An icon in the desktop's tray. Where there is no tray, as on stock GNOME, it does nothing.
class Tray : public QObject {
    Q_OBJECT
public:
    /// `window` owns the tray.
    Tray(QWidget* window, QAction* quit, const Engine* engine, const JobsModel* jobs);

    [[nodiscard]] QString toolTip() const;
    /// The application's icon, with a badge while a job needs the user.
    [[nodiscard]] QIcon icon() const;
    /// Brings the window to the front, also from being minimised.
    void showWindow();

    /// The jobs with their verdicts, then Show and Quit.
    [[nodiscard]] QMenu* menu() const { return m_menu; }

    /// Shows the verdicts, in the current language.
    void refresh();

signals:
    void chosen(const RunId& id);

private:
    /// Those that need attention or are running, as far as a menu has room for them.
    [[nodiscard]] QList<JobsModel::Job> listedJobs() const;
    void makeIcon();
    /// Puts the number of jobs that need the user on the taskbar's button or the Dock's icon, and alerts when it rises.
    void drawAttention();
    void refreshIfChanged();

    const JobsModel* m_jobs;
    QWidget* m_window;
    QAction* m_quit;
    QMenu* m_menu;
    QSystemTrayIcon* m_icon = nullptr; ///< Made once the desktop is seen to have a tray.
    bool m_hasStarted = false;
    int m_needing = 0;
    RunId m_lastNoticed;
    QString m_shown; ///< The counts, names and verdicts at the last refresh().
};

} // namespace tw
