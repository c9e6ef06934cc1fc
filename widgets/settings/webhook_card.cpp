#include "settings/webhook_card.h"

#include "base/language.h"
#include "engine/notices/notice.h"

#include <QGridLayout>
#include <QPainter>

namespace tw {

WebhookCard::WebhookCard(const Webhook& hook) {
    setUp(m_url, u"webhookUrl"_s, hook.url);
    setUp(m_key, u"webhookKey"_s, hook.secret);
    m_url.edit->setPlaceholderText(tr("Paste the bot's webhook URL"));
    m_key.edit->setPlaceholderText(tr("Only if the bot checks signatures"));
    m_service->setAccessibleName(tr("Service"));
    m_service->addItem(QString());
    for (const ServiceFacts& service : kWebhookServices)
        m_service->addItem(Tr::tr(service.name), service.code);
    if (hook.hasUnknownService()) // Show a misspelt service from the file, so that the user can correct it.
        m_service->addItem(hook.service.left(20), hook.service);
    if (!hook.service.isEmpty())
        m_service->setCurrentIndex(
            m_service->findData(hook.hasUnknownService() ? hook.service : QString(hook.serviceFacts().code)));
    QLabel* serviceLabel = makeLabel(Tone::Muted, tr("Service"));
    serviceLabel->setBuddy(m_service);
    QToolButton* remove = named("removeWebhook", makeLink());
    remove->setText(tr("Remove"));
    setFocusProxy(m_url.edit);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 12, 16, 12);
    grid->setSpacing(8);
    grid->setColumnStretch(1, 1);
    grid->addWidget(m_heading, 0, 0, 1, 2);
    grid->addWidget(remove, 0, 2, 1, 2, Qt::AlignRight);
    for (const auto& [row, field] : {std::pair(1, &m_url), std::pair(2, &m_key)}) {
        grid->addWidget(field->label, row, 0);
        grid->addWidget(field->edit, row, 1, 1, 2);
        grid->addWidget(field->reveal, row, 3);
    }
    grid->addWidget(serviceLabel, 3, 0);
    grid->addWidget(m_service, 3, 1);
    grid->addWidget(m_test, 3, 2);
    grid->addWidget(m_result, 4, 1, 1, 3);

    connect(m_service, &QComboBox::currentIndexChanged, this, &WebhookCard::onEdited);
    connect(remove, &QToolButton::clicked, this, &WebhookCard::removalWanted);
    // Align the fields of all cards, whether or not they show a key.
    m_url.label->setMinimumWidth(m_key.label->sizeHint().width());
    onEdited();
}

void WebhookCard::setUp(SecretField& field, const QString& name, const QString& text) {
    field.edit->setText(text);
    field.edit->setObjectName(name);
    field.edit->setEchoMode(QLineEdit::Password);
    field.edit->setCursorPosition(0);
    field.label->setBuddy(field.edit);
    field.reveal->setObjectName(name + "Reveal"_L1);
    connect(field.edit, &QLineEdit::textChanged, this, &WebhookCard::onEdited);
    field.reveal->setText(tr("Show"));
    connect(field.reveal, &QToolButton::clicked, this, [edit = field.edit, reveal = field.reveal] {
        const bool wasHidden = edit->echoMode() == QLineEdit::Password;
        edit->setEchoMode(wasHidden ? QLineEdit::Normal : QLineEdit::Password);
        reveal->setMinimumWidth(reveal->width());
        reveal->setText(wasHidden ? tr("Hide") : tr("Show"));
    });
}

Webhook WebhookCard::webhook() const {
    Webhook hook{m_url.edit->text().trimmed(), {}, m_service->currentData().toString()};
    if (hook.serviceFacts().takesSigningKey)
        hook.secret = m_key.edit->text().trimmed();
    return hook;
}

bool WebhookCard::validate() {
    const auto mistake = mistakeIn(webhook());
    if (mistake)
        showOutcome(WebhookOutcome{*mistake});
    return !mistake;
}

void WebhookCard::sendTest() {
    if (m_tested) // The button stays enabled, to keep the focus.
        return;
    m_tested = webhook();
    m_sender.send(*m_tested, testNotice(), [this](const WebhookOutcome& outcome) {
        const bool isUnedited = std::exchange(m_tested, std::nullopt) == webhook();
        showOutcome(isUnedited ? std::optional(outcome) : std::nullopt);
        emit tested();
    });
    showOutcome(std::nullopt);
}

void WebhookCard::onEdited() {
    const Webhook hook = webhook();
    const QString guessed = Tr::tr(Webhook{hook.url}.serviceFacts().name);
    for (QWidget* part : std::initializer_list<QWidget*>{m_key.label, m_key.edit, m_key.reveal})
        part->setVisible(hook.serviceFacts().takesSigningKey);
    m_service->setItemText(0, hook.target() ? tr("Automatic: %1").arg(guessed) : tr("Automatic"));
    m_test->setEnabled(!hook.url.isEmpty());
    showOutcome(std::nullopt);
}

void WebhookCard::showOutcome(const std::optional<WebhookOutcome>& outcome) {
    setTone(m_result, !outcome ? Tone::Muted : outcome->kind == WebhookOutcome::Delivered ? Tone::Good : Tone::Danger);
    setTextOrHide(m_result, outcome ? describe(*outcome) : m_tested ? tr("Sending…") : QString());
}

void WebhookCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintPanel(painter, rect());
}

} // namespace tw
