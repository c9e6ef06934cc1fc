#include "settings/notifications_page.h"

#include "engine/notices/notice.h"
#include "settings/webhook_card.h"

#include <QTimer>

namespace tw {

NotificationsPage::NotificationsPage(NotifyStore store) : m_store(std::move(store)) {
    m_sleepHint->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_scroll->setWidget(installLayout(new QWidget, {}, m_list));
    m_scroll->setWidgetResizable(true);
    m_scroll->setMinimumHeight(12 * fontMetrics().height());
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    auto* desktop = makeRow(16, {{m_desktop, 1}, m_testDesktop});
    auto* webhooks = makeRow(16, {{m_webhooksHint, 1}, m_add});
    installLayout(this, {},
                  makeColumn(8, {m_banner,
                                 m_desktopHeading,
                                 desktop,
                                 m_desktopResult,
                                 spacingItem(12),
                                 m_webhooksHeading,
                                 webhooks,
                                 {m_scroll, 1},
                                 spacingItem(4),
                                 m_sleepHint}));

    const NotifyStore::Loaded loaded = m_store.load();
    m_problem = loaded.problem;
    m_desktop->setChecked(loaded.settings.showsOnDesktop);
    for (const Webhook& hook : loaded.settings.webhooks)
        addCard(hook);
    m_loaded = typed();

    connect(m_testDesktop, &QPushButton::clicked, this, [this] {
        if (m_notices.isIdle())
            m_notices.show(testNotice(), false);
        setDesktopTest(DesktopTest::Sending);
    });
    connect(&m_notices, &DesktopNotices::finished, this,
            [this](bool isShown) { setDesktopTest(isShown ? DesktopTest::Shown : DesktopTest::NotShown); });
    connect(m_add, &QPushButton::clicked, this, [this] { showCard(addCard({})); });
    retranslate();
}

WebhookCard* NotificationsPage::addCard(const Webhook& hook) {
    auto* card = new WebhookCard(hook);
    m_list->insertWidget(int(m_cards.size()), card);
    m_cards += card;
    QWidget* previous = m_add; // New widgets go last in the tab order, which would put this card after Save.
    for (const WebhookCard* each : std::as_const(m_cards)) {
        for (QWidget* part : each->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if ((part->focusPolicy() & Qt::TabFocus) != 0)
                setTabOrder(std::exchange(previous, part), part);
        }
    }
    connect(card, &WebhookCard::tested, this, [this, card] { scrollTo(card); });
    connect(card, &WebhookCard::removalWanted, this, [this, card] {
        m_cards.removeOne(card);
        m_add->setFocus();
        card->hide();
        card->deleteLater();
        retranslate();
    });
    retranslate();
    return card;
}

void NotificationsPage::showCard(WebhookCard* card) {
    card->show();
    card->setFocus();
    scrollTo(card);
}

void NotificationsPage::scrollTo(WebhookCard* card) {
    QTimer::singleShot(0, card, [this, card] {
        // The card, the list and the viewport each need one layout pass to grow.
        for (int level = 0; level < 3; ++level)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        m_scroll->ensureVisible(0, card->geometry().center().y(), 0, card->height() / 2 + 1);
    });
}

void NotificationsPage::setDesktopTest(DesktopTest test) {
    m_desktopTest = test;
    setTone(m_desktopResult, test == DesktopTest::Shown      ? Tone::Good
                             : test == DesktopTest::NotShown ? Tone::Danger
                                                             : Tone::Muted);
    retranslate();
}

NotifySettings NotificationsPage::typed() const {
    NotifySettings settings{m_desktop->isChecked()};
    for (const WebhookCard* card : m_cards) {
        if (!card->webhook().url.isEmpty())
            settings.webhooks += card->webhook();
    }
    return settings;
}

bool NotificationsPage::save() {
    for (WebhookCard* card : std::as_const(m_cards)) {
        if (!card->webhook().url.isEmpty() && !card->validate()) {
            showCard(card);
            return false;
        }
    }
    const NotifyStore::Saved saved = m_store.save(typed());
    if (!saved.isSaved) {
        m_problem = saved.problem;
        m_banner->forgetDismissed();
        retranslate();
    } else if (saved.problem) {
        emit problemArose(*saved.problem);
    }
    return saved.isSaved;
}

void NotificationsPage::retranslate() {
    QString problem = m_problem ? describe(*m_problem) : QString();
    if (m_problem && m_problem->kind == Problem::BadSyntax)
        problem += u'\n' + tr("Saving keeps that file under another name.");
    m_banner->setLines(Banner::Warning, {problem});
    m_desktopHeading->setText(tr("Desktop"));
    m_desktop->setText(tr("Notify me when a run ends, stalls or goes wrong"));
    m_testDesktop->setText(tr("Send a test"));
    const std::array outcomes{QString(), tr("Sending…"),
                              tr("Sent. If nothing appeared, check whether Do Not Disturb is on."),
                              tr("No notification service answers on this desktop.")};
    setTextOrHide(m_desktopResult, outcomes[size_t(m_desktopTest)]);
    m_webhooksHeading->setText(tr("Webhooks"));
    QString hint = tr("To Slack, Lark, DingTalk, WeCom or your own server.\nMessages may quote the log.");
    if (webhookFromEnvironment())
        hint += u'\n' + tr("One more webhook is set by TRAINWATCH_WEBHOOK.");
    m_webhooksHint->setText(hint);
    m_add->setText(tr("Add a webhook"));
    m_empty->setText(tr("No webhooks yet. Add one to get the news on your phone."));
    m_empty->setVisible(m_cards.isEmpty());
    for (qsizetype index = 0; index < m_cards.size(); ++index)
        m_cards.at(index)->setNumber(index + 1);
    m_sleepHint->setText(tr(
        "A laptop that is asleep or closed sends nothing.\nTo hear overnight, run “trainwatch-cli wait” beside the job."));
}

} // namespace tw
