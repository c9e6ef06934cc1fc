#pragma once

#include "engine/notices/notify_store.h"
#include "jobs/jobs_page.h"
#include "shell/comparison_controller.h"
#include "shell/opener.h"
#include "shell/run_commands.h"
#include "shell/side_frame.h"
#include "shell/top_bar.h"
#include "shell/tray.h"
#include "theme/desktop.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace tw {

struct WindowSetup {
    Engine* engine = nullptr; ///< It must outlive the window.
    Preferences preferences = {};
    QString preferencesPath = {};          ///< Empty if choices are not to be kept.
    std::optional<Language> language = {}; ///< For this start only.
    std::optional<ThemeChoice> theme = {}; ///< For this start only.
    QString demoProgram = {};
    NotifyStore notifyStore = NotifyStore(); ///< For the Settings dialog.
    QString watcherProgram = {};             ///< If it is empty, closing the window never asks about a watcher.
    Desktop desktop = kThisDesktop;
};

/// Lays out the window's parts. Each of them, and each controller, follows the engine and the selection by itself.
class MainWindow final : public Translated<QMainWindow> {
    Q_OBJECT
public:
    explicit MainWindow(const WindowSetup& setup);

    [[nodiscard]] Opener* opener() const { return m_opener; }
    [[nodiscard]] ComparisonController* comparison() const { return m_comparison; }
    [[nodiscard]] RunPage* page() const { return m_parts.page; }
    [[nodiscard]] MessageBanner* messages() const { return m_parts.messages; }
    [[nodiscard]] Selection* selection() const { return m_parts.selection; }
    /// Takes `jobs`, or the name of a run's tab. An empty name leaves the choice to the window.
    void startOn(const QString& name);
    void bringToFront() { m_tray->showWindow(); }
    void savePreferences() const { m_parts.preferences->save(); }
    /// True once there is nothing more to find or read for now.
    [[nodiscard]] bool hasLoaded() const;

signals:
    /// The user has quit. Unlike Qt's own signal for the last window, it also comes if the window was hidden.
    void closed();

protected:
    void closeEvent(QCloseEvent* event) override;
    void retranslate() override;

private:
    void layOut(SidePanel* sidePanel);
    void connectFrame(SidePanel* sidePanel);
    /// Restores the window's size and splits, and stores them at each save.
    void keepShape();
    void showSelection();
    void showAbout();

    WindowParts m_parts;
    QStackedWidget* m_pages = new QStackedWidget;
    JobsModel* m_jobs = nullptr;
    JobsPage* m_jobsPage = nullptr;
    QLabel* m_reading = makePlaceholder(); ///< The page of a run that has not been read yet.
    TopBar* m_topBar = nullptr;
    SideFrame* m_frame = nullptr;
    Tray* m_tray = nullptr;
    Opener* m_opener = nullptr;
    ComparisonController* m_comparison = nullptr;
    RunCommands* m_commands = nullptr;
};

} // namespace tw
