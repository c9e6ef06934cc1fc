#pragma once

#include "engine/notices/desktop_notices.h"
#include "engine/notices/notify_store.h"
#include "theme/banner.h"
#include "theme/box_layout.h"

#include <QCheckBox>
#include <QScrollArea>

namespace tw {

class WebhookCard;

/// Edits where notifications are sent. "Send a test" uses the values as typed; nothing is stored before Save.
class NotificationsPage final : public QWidget {
    Q_OBJECT
public:
    explicit NotificationsPage(NotifyStore store);

    [[nodiscard]] bool isChanged() const { return typed() != m_loaded; }
    /// If saving fails, the page says why.
    [[nodiscard]] bool save();

signals:
    /// The settings were saved, but a damaged file had to be renamed first.
    void problemArose(const tw::Problem& problem);

private:
    [[nodiscard]] NotifySettings typed() const;
    WebhookCard* addCard(const Webhook& hook);
    void showCard(WebhookCard* card);
    void scrollTo(WebhookCard* card);
    void numberCards();
    void showProblem(const std::optional<Problem>& problem);

    NotifyStore m_store;
    NotifySettings m_loaded;
    QList<WebhookCard*> m_cards;

    Banner* m_banner = new Banner;
    QCheckBox* m_desktop = new QCheckBox(tr("Notify me when a run ends, stalls or goes wrong"));
    QLabel* m_desktopResult = named("desktopOutcome", makeMessage());
    QPushButton* m_add = named("addWebhook", makeButton(tr("Add a webhook"), this, [this] { showCard(addCard({})); }));
    QLabel* m_empty = makePlaceholder();
    QBoxLayout* m_list = makeColumn(8, {{m_empty, 1}, stretchItem()});
    QScrollArea* m_scroll = makeScrollArea({}, m_list);
    DesktopNotices m_notices;
};

} // namespace tw
