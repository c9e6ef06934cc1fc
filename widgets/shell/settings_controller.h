#pragma once

#include "engine/notices/notify_store.h"
#include "shell/window_parts.h"

namespace tw {

/// Applies and stores the choices that are made in the menus and the Settings dialog, and the list of hosts.
class SettingsController : public QObject {
    Q_OBJECT
public:
    SettingsController(const WindowParts& parts, ThemeSwitch* themes, NotifyStore notifyStore);

private:
    void askForSettings(bool isAboutTensorBoard);
    void chooseLanguage(std::optional<Language> language);
    void chooseTheme(ThemeChoice theme);
    void showOtherUsers(bool shows);
    void storeHosts() const;

    WindowParts m_parts;
    ThemeSwitch* m_themes;
    NotifyStore m_notifyStore;
};

} // namespace tw
