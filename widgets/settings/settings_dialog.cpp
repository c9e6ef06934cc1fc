#include "settings/settings_dialog.h"

#include "theme/box_layout.h"

#include <QPushButton>
#include <QScreen>

namespace tw {

SettingsDialog::SettingsDialog(const Preferences& preferences, NotifyStore store, QWidget* parent)
    : Translated(parent), m_general(new GeneralPage(preferences)),
      m_notifications(new NotificationsPage(std::move(store))) {
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    for (QWidget* page : std::initializer_list<QWidget*>{m_general, m_notifications}) {
        m_tabs->addTab({});
        m_pages->addWidget(page);
    }
    m_save->setProperty("primary", true);
    m_save->setDefault(true);
    auto* buttons = makeRow(kUsualSpacing, {stretchItem(), m_cancel, m_save});
    installLayout(this, {24, 8, 24, 16}, makeColumn(12, {m_tabs, {m_pages, 1}, buttons}));
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(m_general, &GeneralPage::hostsWanted, this, &SettingsDialog::hostsWanted);
    connect(m_notifications, &NotificationsPage::problemArose, this, &SettingsDialog::problemArose);
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &SettingsDialog::accept);
    retranslate();
    resize(QSize(80 * fontMetrics().horizontalAdvance(u'0'), 36 * fontMetrics().height())
               .boundedTo(screen()->availableSize() * 0.92));
}

void SettingsDialog::accept() {
    // A fault in the notifications' file must not keep the other settings from being saved.
    if (m_notifications->isVisible() || m_notifications->isChanged()) {
        m_tabs->setCurrentIndex(m_pages->indexOf(m_notifications));
        if (!m_notifications->save())
            return;
    }
    QDialog::accept();
}

void SettingsDialog::retranslate() {
    setWindowTitle(tr("Settings"));
    m_tabs->setTabText(0, tr("General"));
    m_tabs->setTabText(1, tr("Notifications"));
    m_tabs->setAccessibleName(tr("Settings"));
    m_cancel->setText(tr("Cancel"));
    m_save->setText(tr("Save"));
}

} // namespace tw
