#include "shell/settings_controller.h"

#include "settings/history_page.h"
#include "settings/rules_page.h"
#include "settings/settings_dialog.h"
#include "settings/watching_page.h"

namespace tw {

SettingsController::SettingsController(const WindowParts& parts, ThemeSwitch* themes, NotifyStore notifyStore,
                                       QString watcherProgram)
    : QObject(parts.window), m_parts(parts), m_themes(themes), m_notifyStore(std::move(notifyStore)),
      m_watcherProgram(std::move(watcherProgram)) {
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
    connect(parts.actions->settings, &QAction::triggered, this, [this] { askForSettings(AnyTopic); });
    connect(parts.actions->addRule, &QAction::triggered, this, [this] { askForSettings(RuleOnRun); });
    connect(parts.tensorBoard, &TensorBoardBar::programWanted, this, [this] { askForSettings(TensorBoard); });

    PreferenceStore* store = parts.preferences;
    PlotViewState* viewState = parts.page->tabs()->viewState();
    viewState->setStyle(store->values.plots);
    connect(viewState, &PlotViewState::styleChanged, this, [store, viewState] {
        const PlotStyle before = std::exchange(store->values.plots, viewState->style());
        if (before.pins != viewState->style().pins || before.charts != viewState->style().charts)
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
    QStringList names = m_parts.engine->hosts().keys();
    // A new name that has never answered is most likely a typo.
    names.removeIf([&](const QString& name) {
        return !m_parts.engine->hosts().value(name).hasAnswered && !stored.contains(name);
    });
    if (std::exchange(stored, names) != names)
        m_parts.preferences->save();
}

void SettingsController::askForSettings(Topic topic) {
    const Preferences shown = m_parts.preferences->values;
    auto* dialog = new SettingsDialog(shown, m_notifyStore, m_parts.window);
    auto* rules = new RulesPage(m_notifyStore.rules(), m_parts.engine, m_parts.selection->id());
    auto* watching = new WatchingPage(m_parts.engine, shown.watchOnClose, m_watcherProgram);
    dialog->addPage(tr("Rules"), rules, [rules] { return rules->save(); });
    dialog->addPage(tr("Watching"), watching, [watching] { return watching->save(); });
    auto* history = new HistoryPage;
    dialog->addPage(tr("History"), history, [history, messages = m_parts.messages] {
        history->save(messages, [messages](const Problem& problem) { messages->showProblem(problem); });
        return true;
    });
    openDialog(dialog);
    connect(dialog->notifications, &NotificationsPage::problemArose, m_parts.messages, &MessageBanner::showProblem);
    connect(dialog->general, &GeneralPage::hostsWanted, m_parts.actions->hosts, &QAction::trigger);
    connect(dialog, &QDialog::accepted, this, [this, dialog, watching, shown] {
        const Preferences chosen = dialog->general->chosen();
        if (chosen.language != shown.language) // Otherwise --lang and --theme stay in force.
            chooseLanguage(chosen.language);
        if (chosen.theme != shown.theme)
            chooseTheme(chosen.theme);
        showOtherUsers(chosen.showsOtherUsers);
        m_parts.page->tabs()->viewState()->setStyle(chosen.plots);
        m_parts.preferences->values.watchOnClose = watching->onClose();
        m_parts.preferences->values.tensorBoardProgram = chosen.tensorBoardProgram;
        m_parts.preferences->save();
        if (chosen.tensorBoardProgram != shown.tensorBoardProgram && m_parts.tensorBoard->isVisible())
            m_parts.actions->tensorBoard->trigger();
    });
    if (topic == TensorBoard)
        dialog->general->focusTensorBoard();
    if (topic == RuleOnRun) {
        dialog->showPage(rules);
        rules->beginRuleOnRun();
    }
}

} // namespace tw
