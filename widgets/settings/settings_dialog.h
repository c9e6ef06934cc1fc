#pragma once

#include "settings/general_page.h"
#include "settings/notifications_page.h"

#include <QDialog>
#include <QTabBar>

namespace tw {

/// Every setting. Nothing changes before Save.
class SettingsDialog final : public QDialog {
    Q_OBJECT
public:
    SettingsDialog(const Preferences& preferences, NotifyStore store, QWidget* parent = nullptr);

    /// Saves the notification settings, and stays open if that fails. The caller applies the other settings.
    void accept() override;

    GeneralPage* const general;
    NotificationsPage* const notifications;

private:
    QTabBar* m_tabs = named("settingsTabs", new QTabBar);
};

} // namespace tw
