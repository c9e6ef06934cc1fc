#include "shell/settings_controller.h"

#include "settings/settings_dialog.h"

namespace tw {

SettingsController::SettingsController(const WindowParts& parts, ThemeSwitch* themes, NotifyStore notifyStore,
                                       const TensorBoardBar* tensorBoard)
    : QObject(parts.window), m_parts(parts), m_themes(themes), m_notifyStore(std::move(notifyStore)),
      m_tensorBoard(tensorBoard) {
    const auto onChoice = [this](QAction* action, auto choose) {
        connect(action, &QAction::triggered, this, [this, choose] {
            choose();
            m_parts.preferences->save();
        });
    };
    showOtherUsers(m_parts.preferences->values.showsOtherUsers);
    onChoice(parts.actions->otherUsers, [this] { showOtherUsers(m_parts.actions->otherUsers->isChecked()); });
    parts.actions->themes[size_t(m_themes->choice())]->setChecked(true);
    for (const ThemeChoice theme : {ThemeChoice::System, ThemeChoice::Light, ThemeChoice::Dark})
        onChoice(parts.actions->themes[size_t(theme)], [this, theme] { chooseTheme(theme); });
    parts.actions->languages[size_t(currentLanguage())]->setChecked(true);
    for (const Language language : {Language::English, Language::Chinese})
        onChoice(parts.actions->languages[size_t(language)], [this, language] { chooseLanguage(language); });
    connect(parts.actions->settings, &QAction::triggered, this, [this] { askForSettings(false); });
    connect(tensorBoard, &TensorBoardBar::programWanted, this, [this] { askForSettings(true); });

    PreferenceStore* store = parts.preferences;
    PlotViewState* viewState = parts.page->tabs()->viewState();
    viewState->setStyle(store->values.plots);
    connect(viewState, &PlotViewState::styleChanged, this, [store, viewState] {
        if (std::exchange(store->values.plots, viewState->style()).pins != viewState->style().pins)
            store->save();
    });
    connect(store, &PreferenceStore::problemArose, parts.messages, &MessageBanner::showProblem);
    for (const QString& name : std::as_const(store->values.hosts))
        parts.engine->send(command::AddHost{name});
    connect(parts.engine, &Engine::hostsChanged, this, &SettingsController::storeHosts);
}

void SettingsController::chooseLanguage(std::optional<Language> language) {
    m_parts.preferences->values.language = language;
    setLanguage(language.value_or(systemLanguage()));
    m_parts.actions->languages[size_t(currentLanguage())]->setChecked(true);
}

void SettingsController::chooseTheme(ThemeChoice theme) {
    m_themes->choose(m_parts.preferences->values.theme = theme);
    m_parts.actions->themes[size_t(theme)]->setChecked(true);
}

void SettingsController::showOtherUsers(bool shows) {
    m_parts.actions->otherUsers->setChecked(shows);
    m_parts.engine->send(command::ListOtherUsers{shows});
    m_parts.preferences->values.showsOtherUsers = shows;
}

void SettingsController::storeHosts() const {
    QStringList& stored = m_parts.preferences->values.hosts;
    QStringList names;
    for (const auto hosts = m_parts.engine->hosts(); const auto& [name, host] : hosts.asKeyValueRange()) {
        if (host.hasAnswered || stored.contains(name)) // Any other name is most likely a typo.
            names += name;
    }
    if (std::exchange(stored, names) != names)
        m_parts.preferences->save();
}

void SettingsController::askForSettings(bool isAboutTensorBoard) {
    const Preferences shown = m_parts.preferences->values;
    auto* dialog = new SettingsDialog(shown, m_notifyStore, m_parts.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &SettingsDialog::problemArose, m_parts.messages, &MessageBanner::showProblem);
    connect(dialog, &SettingsDialog::hostsWanted, m_parts.actions->hosts, &QAction::trigger);
    connect(dialog, &QDialog::accepted, this, [this, dialog, shown] {
        const Preferences chosen = dialog->chosen();
        if (chosen.language != shown.language) // Otherwise --lang and --theme stay in force.
            chooseLanguage(chosen.language);
        if (chosen.theme != shown.theme)
            chooseTheme(chosen.theme);
        showOtherUsers(chosen.showsOtherUsers);
        m_parts.page->tabs()->viewState()->setStyle(chosen.plots);
        m_parts.preferences->values.tensorBoardProgram = chosen.tensorBoardProgram;
        m_parts.preferences->save();
        if (chosen.tensorBoardProgram != shown.tensorBoardProgram && m_tensorBoard->isVisible())
            m_parts.actions->tensorBoard->trigger();
    });
    dialog->open();
    if (isAboutTensorBoard)
        dialog->focusTensorBoard();
}

} // namespace tw
