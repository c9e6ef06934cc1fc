#include "settings/settings_dialog.h"

#include "theme/box_layout.h"

#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>

namespace tw {

SettingsDialog::SettingsDialog(const Preferences& preferences, NotifyStore store, QWidget* parent)
    : QDialog(parent), general(new GeneralPage(preferences)), notifications(new NotificationsPage(std::move(store))) {
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_tabs->addTab(tr("General"));
    m_tabs->addTab(tr("Notifications"));
    m_tabs->setAccessibleName(tr("Settings"));
    auto* pages = new QStackedWidget;
    pages->addWidget(general);
    pages->addWidget(notifications);
    connect(m_tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);

    QPushButton* save = named("saveSettings", makeButton(tr("Save"), this, &QDialog::accept));
    save->setProperty("primary", true);
    save->setDefault(true);
    auto* buttons = makeRow(kUsualSpacing, {stretchItem(), makeButton(tr("Cancel"), this, &QDialog::reject), save});
    installLayout(this, {24, 8, 24, 16}, makeColumn(12, {m_tabs, {pages, 1}, buttons}));
    setWindowTitle(tr("Settings"));
    resize(QSize(80 * fontMetrics().horizontalAdvance(u'0'), 36 * fontMetrics().height())
               .boundedTo(screen()->availableSize() * 0.92));
}

void SettingsDialog::accept() {
    // A fault in the notifications' file must not keep the other settings from being saved.
    if (notifications->isVisible() || notifications->isChanged()) {
        m_tabs->setCurrentIndex(1);
        if (!notifications->save())
            return;
    }
    QDialog::accept();
}

} // namespace tw
