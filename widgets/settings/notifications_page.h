#pragma once

#include "engine/notices/desktop_notices.h"
#include "engine/notices/notify_store.h"
#include "theme/controls.h"

#include <QCheckBox>
#include <QPushButton>
#include <QScrollArea>

class QBoxLayout;

namespace tw {

class Banner;
class TestOutcomeLabel;
class WebhookCard;

/// Edits where notices go. Tests use what is typed; nothing is stored before Save.
class NotificationsPage final : public Translated<> {
    Q_OBJECT
public:
    explicit NotificationsPage(NotifyStore store);

    [[nodiscard]] bool isChanged() const { return typed() != m_loaded; }
    /// If saving fails, the page says why.
    [[nodiscard]] bool save();

signals:
    /// The store was saved, but a damaged file had to be set aside for that.
    void problemArose(const tw::Problem& problem);

protected:
    void retranslate() override;

private:
    enum class DesktopTest : quint8 { None, Sending, Shown, NotShown };

    void layOut();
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

    Banner* m_banner;
    QLabel* m_desktopHeading = makeLabel();
    QCheckBox* m_desktop = new QCheckBox;
    QPushButton* m_testDesktop = named("testDesktop", new QPushButton);
    TestOutcomeLabel* m_desktopResult;
    QLabel* m_webhooksHeading = makeLabel();
    QLabel* m_webhooksHint = named("webhooksHint", makeParagraph(Tone::Muted));
    QPushButton* m_add = named("addWebhook", new QPushButton);
    QScrollArea* m_scroll = new QScrollArea;
    QBoxLayout* m_list = nullptr;
    QLabel* m_empty = makePlaceholder();
    QLabel* m_sleepHint = makeParagraph(Tone::Muted);

    DesktopNotices m_notices;
};

} // namespace tw
