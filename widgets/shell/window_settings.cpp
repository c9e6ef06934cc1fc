// How the window takes, applies and keeps the user's choices.
#include "settings/settings_dialog.h"
#include "shell/main_window.h"
#include "trainers/trainer.h"

#include <QAction>

namespace tw {

void MainWindow::connectSettings() {
    const auto onChoice = [this](QAction* action, auto choose) {
        connect(action, &QAction::triggered, this, [this, choose] {
            choose();
            savePreferences();
        });
    };
    showOtherUsers(m_setup.preferences.showsOtherUsers);
    onChoice(m_actions->otherUsers, [this] { showOtherUsers(m_actions->otherUsers->isChecked()); });
    m_actions->themes[size_t(m_themes->choice())]->setChecked(true);
    for (const ThemeChoice theme : {ThemeChoice::System, ThemeChoice::Light, ThemeChoice::Dark})
        onChoice(m_actions->themes[size_t(theme)], [this, theme] { chooseTheme(theme); });
    m_actions->languages[size_t(currentLanguage())]->setChecked(true);
    for (const Language language : {Language::English, Language::Chinese})
        onChoice(m_actions->languages[size_t(language)], [this, language] { chooseLanguage(language); });
    connect(m_actions->settings, &QAction::triggered, this, [this] { askForSettings(false); });
    connect(m_tensorBoardBar, &TensorBoardBar::programWanted, this, [this] { askForSettings(true); });
    connect(&m_preferenceWriter, &PreferenceWriter::problemArose, this, &MainWindow::showProblem);
    if (const auto& problem = m_setup.preferences.problem) // Later, since opening a path clears the notice.
        QTimer::singleShot(0, this, [this, problem] { showProblem(*problem); });
    else if (!profileProblems().isEmpty())
        QTimer::singleShot(0, this, [this] { showProblem(profileProblems().first()); });
}

void MainWindow::chooseLanguage(std::optional<Language> language) {
    m_setup.preferences.language = language;
    setLanguage(language.value_or(systemLanguage()));
    m_actions->languages[size_t(currentLanguage())]->setChecked(true);
}

void MainWindow::chooseTheme(ThemeChoice theme) {
    m_themes->choose(m_setup.preferences.theme = theme);
    m_actions->themes[size_t(theme)]->setChecked(true);
}

void MainWindow::showOtherUsers(bool shows) {
    m_actions->otherUsers->setChecked(shows);
    m_engine->send(command::ListOtherUsers{shows});
    if (std::exchange(m_setup.preferences.showsOtherUsers, shows) != shows)
        showTasks();
}

void MainWindow::askForSettings(bool isAboutTensorBoard) {
    Preferences shown = m_setup.preferences;
    shown.plots = m_page->tabs()->viewState()->style();
    auto* dialog = new SettingsDialog(shown, m_setup.notifyStore, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &SettingsDialog::problemArose, this, &MainWindow::showProblem);
    connect(dialog, &SettingsDialog::hostsWanted, m_actions->hosts, &QAction::trigger);
    connect(dialog, &QDialog::accepted, this, [this, dialog, shown] {
        const Preferences chosen = dialog->chosen();
        if (chosen.language != shown.language) // Else --lang and --theme go on holding.
            chooseLanguage(chosen.language);
        if (chosen.theme != shown.theme)
            chooseTheme(chosen.theme);
        showOtherUsers(chosen.showsOtherUsers);
        m_page->tabs()->viewState()->setStyle(chosen.plots);
        m_setup.preferences.tensorBoardProgram = chosen.tensorBoardProgram;
        savePreferences();
        if (chosen.tensorBoardProgram != shown.tensorBoardProgram && m_tensorBoardBar->isVisible())
            m_actions->tensorBoard->trigger();
    });
    dialog->open();
    if (isAboutTensorBoard)
        dialog->focusTensorBoard();
}

void MainWindow::savePreferences() {
    Preferences& preferences = m_setup.preferences;
    preferences.plots = m_page->tabs()->viewState()->style();
    preferences.windowGeometry = saveGeometry();
    preferences.sideSplit = m_sideSplit->saveState();
    if (m_page->isVisible() || !preferences.logSplit.isEmpty()) // A page that was never shown has no real sizes.
        preferences.logSplit = m_page->split();
    if (isActiveWindow() && !m_isNewsDue)
        preferences.lookedMs = QDateTime::currentMSecsSinceEpoch();
    noteComparisonView();
    m_preferenceWriter.save(preferences, m_selection->isComparing());
}

} // namespace tw
