#include "settings/notifications_page.h"

#include "engine/notices/notice.h"
#include "settings/webhook_card.h"

#include <QTimer>

namespace tw {

NotificationsPage::NotificationsPage(NotifyStore store) : m_store(std::move(store)) {
    QPushButton* test = makeButton(tr("Send a test"), this, [this] {
        setTone(m_desktopResult, Tone::Muted);
        setTextOrHide(m_desktopResult, tr("Sending…"));
        if (m_notices.isIdle())
            m_notices.show(testNotice(), false);
    });
    QString services = tr("To Slack, Lark, DingTalk, WeCom or your own server.\nMessages may quote the log.");
    if (webhookFromEnvironment())
        services += u'\n' + tr("One more webhook is set by TRAINWATCH_WEBHOOK.");
    QLabel* sleepHint = makeParagraph(
        Tone::Muted,
        tr("A laptop that is asleep or closed sends nothing.\nTo hear overnight, run “trainwatch-cli watch” beside the job."));
    sleepHint->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_desktopResult->hide();
    m_empty->setText(tr("No webhooks yet. Add one to get the news on your phone."));
    m_scroll->setMinimumHeight(8 * fontMetrics().height());
    m_scroll->setFocusPolicy(Qt::NoFocus);
    auto* desktop = makeRow(16, {{m_desktop, 1}, named("testDesktop", test)});
    auto* webhooks = makeRow(16, {{named("webhooksHint", makeParagraph(Tone::Muted, services)), 1}, m_add});
    installLayout(this, {},
                  makeColumn(8, {m_banner,
                                 makeTitle(TextSize::Figure, tr("Desktop")),
                                 desktop,
                                 m_desktopResult,
                                 spacingItem(12),
                                 makeTitle(TextSize::Figure, tr("Webhooks")),
                                 webhooks,
                                 {m_scroll, 1},
                                 spacingItem(4),
                                 sleepHint}));

    const NotifyStore::Loaded loaded = m_store.load();
    showProblem(loaded.problem);
    m_desktop->setChecked(loaded.settings.showsOnDesktop);
    for (const Webhook& hook : loaded.settings.webhooks)
        addCard(hook);
    m_loaded = typed();

    connect(&m_notices, &DesktopNotices::finished, this, [this](bool isShown) {
        setTone(m_desktopResult, isShown ? Tone::Good : Tone::Danger);
        m_desktopResult->setText(isShown ? tr("Sent. If nothing appeared, check whether Do Not Disturb is on.")
                                         : tr("No notification service answers on this desktop."));
    });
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
        numberCards();
    });
    numberCards();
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
    const SaveOutcome saved = m_store.save(typed());
    if (!saved.isSaved)
        showProblem(saved.problem);
    else if (saved.problem)
        emit problemArose(*saved.problem);
    return saved.isSaved;
}

void NotificationsPage::showProblem(const std::optional<Problem>& problem) {
    QString text = problem ? describe(*problem) : QString();
    if (problem && problem->kind == Problem::BadSyntax)
        text += u'\n' + tr("Saving keeps that file under another name.");
    m_banner->forgetDismissed();
    m_banner->setLines(Banner::Warning, {text});
}

void NotificationsPage::numberCards() {
    m_empty->setVisible(m_cards.isEmpty());
    for (qsizetype index = 0; index < m_cards.size(); ++index)
        m_cards.at(index)->setNumber(index + 1);
}

} // namespace tw
