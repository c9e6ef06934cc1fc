#pragma once

#include "settings/general_page.h"
#include "settings/notifications_page.h"

#include <QDialog>
#include <QStackedWidget>
#include <QTabBar>

#include <functional>

namespace tw {

/// Every setting. Nothing changes before Save.
class SettingsDialog final : public QDialog {
    Q_OBJECT
public:
    SettingsDialog(const Preferences& preferences, NotifyStore store, QWidget* parent = nullptr);

    /// `save` is called on Save. If it fails, the dialog stays open on that page.
    void addPage(const QString& title, QWidget* page, const std::function<bool()>& save);
    void showPage(QWidget* page) { m_tabs->setCurrentIndex(m_pages->indexOf(page)); }

    /// Saves the notification settings and the added pages, and stays open if that fails. The caller applies the other
    /// settings.
    void accept() override;

    GeneralPage* const general;
    NotificationsPage* const notifications;

private:
    QTabBar* m_tabs = named("settingsTabs", new QTabBar);
    QStackedWidget* m_pages = new QStackedWidget;
    QList<std::pair<QWidget*, std::function<bool()>>> m_saves;
};

} // namespace tw
