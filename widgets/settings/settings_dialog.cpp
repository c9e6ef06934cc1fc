#include "settings/settings_dialog.h"

#include "theme/box_layout.h"

#include <QPushButton>
#include <QScreen>

namespace tw {

SettingsDialog::SettingsDialog(const Preferences& preferences, NotifyStore store, QWidget* parent)
    : QDialog(parent), general(new GeneralPage(preferences)), notifications(new NotificationsPage(std::move(store))) {
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_tabs->addTab(tr("General"));
    m_tabs->addTab(tr("Notifications"));
    m_tabs->setAccessibleName(tr("Settings"));
    m_pages->addWidget(general);
    m_pages->addWidget(notifications);
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);

    QPushButton* save = named("saveSettings", makeButton(tr("Save"), this, &QDialog::accept));
    save->setProperty("primary", true);
    save->setDefault(true);
    auto* buttons = makeRow(kUsualSpacing, {stretchItem(), makeButton(tr("Cancel"), this, &QDialog::reject), save});
    installLayout(this, {24, 8, 24, 16}, makeColumn(12, {m_tabs, {m_pages, 1}, buttons}));
    setWindowTitle(tr("Settings"));
    resize(QSize(80 * fontMetrics().horizontalAdvance(u'0'), 36 * fontMetrics().height())
               .boundedTo(screen()->availableSize() * 0.92));
}

void SettingsDialog::addPage(const QString& title, QWidget* page, const std::function<bool()>& save) {
    m_pages->addWidget(page);
    m_tabs->addTab(title);
    m_saves.append({page, save});
    // The page's fields would otherwise come after Save.
    QWidget* last = m_tabs;
    for (QWidget* field = m_tabs->nextInFocusChain(); field != m_tabs; field = field->nextInFocusChain())
        last = page->isAncestorOf(field) && (field->focusPolicy() & Qt::TabFocus) != 0 ? field : last;
    for (QPushButton* button : findChildren<QPushButton*>(Qt::FindDirectChildrenOnly))
        setTabOrder(std::exchange(last, button), button);
}

void SettingsDialog::accept() {
    // A fault in the notifications' file must not keep the other settings from being saved.
    if (notifications->isVisible() || notifications->isChanged()) {
        m_tabs->setCurrentIndex(1);
        if (!notifications->save())
            return;
    }
    for (const auto& [page, save] : std::as_const(m_saves)) {
        if (!save()) {
            showPage(page);
            return;
        }
    }
    QDialog::accept();
}

} // namespace tw
