#pragma once

#include "settings/general_page.h"
#include "settings/notifications_page.h"

#include <QDialog>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {

/// Every setting. Nothing changes before Save.
class SettingsDialog final : public Translated<QDialog> {
    Q_OBJECT
public:
    SettingsDialog(const Preferences& preferences, NotifyStore store, QWidget* parent = nullptr);

    [[nodiscard]] Preferences chosen() const { return m_general->chosen(); }
    void focusTensorBoard() { m_general->focusTensorBoard(); }
    /// Saves the notification settings, and stays open if that fails. The caller applies the other settings.
    void accept() override;

signals:
    void problemArose(const tw::Problem& problem);
    void hostsWanted();

protected:
    void retranslate() override;

private:
    QTabBar* m_tabs = named("settingsTabs", new QTabBar);
    QStackedWidget* m_pages = new QStackedWidget;
    GeneralPage* m_general;
    NotificationsPage* m_notifications;
    QPushButton* m_cancel = makeButton();
    QPushButton* m_save = named("saveSettings", new QPushButton);
};

} // namespace tw
