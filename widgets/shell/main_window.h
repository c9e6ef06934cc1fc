#pragma once

#include "engine/demo/demo_job.h"
#include "engine/notices/notify_store.h"
#include "jobs/run_list.h"
#include "run/run_page.h"
#include "settings/preference_writer.h"
#include "shell/empty_page.h"
#include "shell/selection.h"
#include "shell/tensorboard_bar.h"
#include "shell/top_bar.h"
#include "shell/tray.h"

#include <QDir>
#include <QMainWindow>

class QStackedWidget;

namespace tw {

struct WindowSetup {
    Engine* engine = nullptr; ///< It must outlive the window.
    Preferences preferences = {};
    QString preferencesPath = {};          ///< Empty if choices are not to be kept.
    std::optional<Language> language = {}; ///< For this start only.
    std::optional<ThemeChoice> theme = {}; ///< For this start only.
    QString demoProgram = {};

    NotifyStore notifyStore = NotifyStore(); ///< For the Settings dialog.
};

/// Puts the panels together and connects them to the monitor. Its commands are carried out in the window_*.cpp files.
class MainWindow final : public Translated<QMainWindow> {
    Q_OBJECT
public:
    explicit MainWindow(WindowSetup setup);

    /// A run, a folder of runs, a pid, `HOST:PATH` or `slurm:ID`, as the user gave it.
    void open(const QString& typed) { openFrom(typed, QDir::currentPath()); }
    /// The same, where a relative path starts at `folder`.
    void openFrom(const QString& typed, const QString& folder);
    void bringToFront() { m_tray->showWindow(); }
    /// The runs that are being opened are compared, once they are all known.
    void compareOpened() { m_toCompare.emplace(); }
    /// Goes back to the comparison that was shown at the last exit, if any.
    void restoreComparison() { m_restoresComparison = m_setup.preferences.comparison.ids.size() > 1; }
    void startDemo();
    [[nodiscard]] RunPage* page() const { return m_page; }
    /// True once there is nothing more to find or read for now.
    [[nodiscard]] bool hasLoaded() const;
    /// Writes the choices and the window's shape, off this thread.
    void savePreferences();

signals:
    void problemShown(const QString& sentence);

protected:
    void retranslate() override;
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void connectEngine();
    void showSelection();
    void showTasks();
    void showProblem(const Problem& problem);
    /// Brings the title, the page in view and what is enabled in line with the selected run.
    void updateChrome();
    [[nodiscard]] SnapshotPtr selectedRun() const { return m_engine->snapshot(m_selection->id()); }

    // In window_comparison.cpp.
    void connectComparison();
    void startPendingComparison();
    void compareRuns(QStringList ids);
    void compareWithPrevious();
    /// Of the selected run: as the table calls it, and as the list does.
    [[nodiscard]] QString shownName(const RunSnapshot& run) const;
    /// At once, or as soon as drawing leaves time for other things.
    void showComparisonSoon();
    void showComparison();
    void noteComparisonView();

    // In window_hosts.cpp.
    void connectHosts();
    void showHosts();

    // In window_settings.cpp.
    void connectSettings();
    void askForSettings(bool isAboutTensorBoard);
    void chooseLanguage(std::optional<Language> language);
    void chooseTheme(ThemeChoice theme);
    void showOtherUsers(bool shows);

    // In window_news.cpp.
    void connectNews();
    void showNote(const QString& sentence, Banner::Level level = Banner::Note);
    /// Says what happened while the user was away, once all runs have been read.
    void showNews();
    void updateTray();

    // In window_commands.cpp.
    void connectCommands();
    void askForPath(bool wantsFolder);

    void askToStop();

    void showAbout();

    WindowSetup m_setup;
    ThemeSwitch* m_themes;
    Engine* m_engine;

    TensorBoards* m_tensorBoards;
    Actions* m_actions;
    TopBar* m_topBar;
    RunList* m_runList;
    Selection* m_selection;
    EmptyPage* m_emptyPage;
    TensorBoardBar* m_tensorBoardBar;
    RunPage* m_page;
    Banner* m_notice;
    Banner* m_news = new Banner;
    Banner* m_pendingStop = new Banner;
    Tray* m_tray = nullptr;
    qint64 m_newsSinceMs = 0; ///< Of the news that are shown, or still to be shown.
    bool m_isNewsDue = true;
    PreferenceWriter m_preferenceWriter{m_setup.preferencesPath, m_setup.preferences};
    Comparison m_comparison;
    std::optional<QStringList> m_toCompare;
    bool m_isComparisonWhole = false; ///< As it was last shown.
    bool m_restoresComparison = false;
    ComparisonView m_storedComparison = m_setup.preferences.comparison; ///< As it was at the start.
    QList<double> m_restoredZoom;                                       ///< Waits until the runs are read.
    QTimer m_comparisonTimer;
    std::chrono::milliseconds m_comparisonPause{50};

    QStackedWidget* m_pages;
    QSplitter* m_sideSplit;
    QString m_traceFolder; ///< Set while the TensorBoard bar is about it, and not the logging folder.
    std::optional<Problem> m_problem;
    std::unique_ptr<DemoJob> m_demo;
};

} // namespace tw
