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
class NotificationsPage final : public Translated<> {
    Q_OBJECT
public:
    explicit NotificationsPage(NotifyStore store);

    [[nodiscard]] bool isChanged() const { return typed() != m_loaded; }
    /// If saving fails, the page says why.
    [[nodiscard]] bool save();

signals:
    /// The settings were saved, but a damaged file had to be renamed first.
    void problemArose(const tw::Problem& problem);

protected:
    void retranslate() override;

private:
    enum class DesktopTest : quint8 { None, Sending, Shown, NotShown };

    [[nodiscard]] NotifySettings typed() const;
    WebhookCard* addCard(const Webhook& hook);
    void showCard(WebhookCard* card);
    void scrollTo(WebhookCard* card);
    void setDesktopTest(DesktopTest test);

    NotifyStore m_store;
    NotifySettings m_loaded;
    std::optional<Problem> m_problem;
    DesktopTest m_desktopTest = DesktopTest::None;
    QList<WebhookCard*> m_cards;

    Banner* m_banner = new Banner;
    QLabel* m_desktopHeading = makeTitle(TextSize::Figure);
    QCheckBox* m_desktop = new QCheckBox;
    QPushButton* m_testDesktop = named("testDesktop", makeButton());
    QLabel* m_desktopResult = named("desktopOutcome", makeMessage());
    QLabel* m_webhooksHeading = makeTitle(TextSize::Figure);
    QLabel* m_webhooksHint = named("webhooksHint", makeParagraph(Tone::Muted));
    QPushButton* m_add = named("addWebhook", makeButton());
    QScrollArea* m_scroll = new QScrollArea;
    QLabel* m_empty = makePlaceholder();
    QBoxLayout* m_list = makeColumn(8, {{m_empty, 1}, stretchItem()});
    QLabel* m_sleepHint = makeParagraph(Tone::Muted);

    DesktopNotices m_notices;
};

} // namespace tw
