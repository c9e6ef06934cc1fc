#pragma once

#include "engine/notices/notify_store.h"
#include "shell/window_parts.h"

namespace tw {

/// Applies and stores the choices that are made in the menus and the Settings dialog, and the list of hosts.
class SettingsController : public QObject {
    Q_OBJECT
public:
    SettingsController(const WindowParts& parts, ThemeSwitch* themes, NotifyStore notifyStore, QString watcherProgram);

private:
    enum Topic : quint8 { AnyTopic, TensorBoard, RuleOnRun };

    void askForSettings(Topic topic);
    void chooseLanguage(std::optional<Language> language);
    void chooseTheme(ThemeChoice theme);
    void showOtherUsers(bool shows);
    void storeHosts() const;

    WindowParts m_parts;
    ThemeSwitch* m_themes;
    NotifyStore m_notifyStore;
    QString m_watcherProgram;
};

} // namespace tw
