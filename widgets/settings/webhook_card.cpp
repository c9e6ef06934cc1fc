#include "settings/webhook_card.h"

#include "engine/notices/notice.h"

#include <QGridLayout>
#include <QPainter>

namespace tw {

WebhookCard::WebhookCard(const Webhook& hook) {
    setUp(m_url, u"webhookUrl"_s, hook.url);
    setUp(m_key, u"webhookKey"_s, hook.secret);
    m_service->addItem(QString());
    for (const WebhookService service : kWebhookServices)
        m_service->addItem(QString(), serviceCode(service));
    const auto known = parseService(hook.service);
    if (!known && !hook.service.isEmpty()) // Show a misspelt service from the file, so that the user can correct it.
        m_service->addItem(hook.service.left(20), hook.service);
    m_service->setCurrentIndex(qMax(0, m_service->findData(known ? serviceCode(*known) : hook.service)));
    m_serviceLabel->setBuddy(m_service);
    setFocusProxy(m_url.edit);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 12, 16, 12);
    grid->setSpacing(8);
    grid->setColumnStretch(1, 1);
    grid->addWidget(m_heading, 0, 0, 1, 2);
    grid->addWidget(m_remove, 0, 2, 1, 2, Qt::AlignRight);
    for (const auto& [row, field] : {std::pair(1, &m_url), std::pair(2, &m_key)}) {
        grid->addWidget(field->label, row, 0);
        grid->addWidget(field->edit, row, 1, 1, 2);
        grid->addWidget(field->reveal, row, 3);
    }
    grid->addWidget(m_serviceLabel, 3, 0);
    grid->addWidget(m_service, 3, 1);
    grid->addWidget(m_test, 3, 2);
    grid->addWidget(m_result, 4, 1, 1, 3);

    connect(m_service, &QComboBox::currentIndexChanged, this, &WebhookCard::onEdited);
    connect(m_remove, &QToolButton::clicked, this, &WebhookCard::removalWanted);
    connect(m_test, &QPushButton::clicked, this, &WebhookCard::sendTest);
    connect(&m_sender, &WebhookSender::finished, this,
            [this](const QString& /*label*/, const Notice& /*notice*/, const WebhookOutcome& outcome) {
                if (std::exchange(m_tested, std::nullopt) == webhook()) // The fields may have been edited since.
                    m_outcome = outcome;
                retranslate();
                emit tested();
            });
    retranslate();
}

void WebhookCard::setUp(SecretField& field, const QString& name, const QString& text) {
    field.edit->setText(text);
    field.edit->setObjectName(name);
    field.edit->setEchoMode(QLineEdit::Password);
    field.edit->setCursorPosition(0);
    field.label->setBuddy(field.edit);
    field.reveal->setObjectName(name + "Reveal"_L1);
    connect(field.edit, &QLineEdit::textChanged, this, &WebhookCard::onEdited);
    connect(field.reveal, &QToolButton::clicked, this, [this, edit = field.edit] {
        edit->setEchoMode(edit->echoMode() == QLineEdit::Password ? QLineEdit::Normal : QLineEdit::Password);
        retranslate();
    });
}

Webhook WebhookCard::webhook() const {
    Webhook hook{m_url.edit->text().trimmed(), {}, m_service->currentData().toString()};
    if (takesSigningKey(hook.resolvedService().value_or(WebhookService::Json)))
        hook.secret = m_key.edit->text().trimmed();
    return hook;
}

void WebhookCard::setNumber(qsizetype number) {
    m_number = number;
    retranslate();
}

bool WebhookCard::validate() {
    const Webhook hook = webhook();
    if (hook.target() && hook.resolvedService())
        return true;
    m_outcome = WebhookOutcome{hook.target() ? WebhookOutcome::UnknownService : WebhookOutcome::BadUrl};
    retranslate();
    return false;
}

void WebhookCard::onEdited() {
    m_outcome.reset();
    retranslate();
}

void WebhookCard::sendTest() {
    if (m_tested) // The button stays enabled, to keep the focus.
        return;
    m_tested = webhook();
    m_sender.send(*m_tested, testNotice());
    onEdited();
}

void WebhookCard::retranslate() {
    const Webhook hook = webhook();
    const auto target = hook.target();
    m_heading->setText(tr("Webhook %1").arg(m_number));
    m_remove->setText(tr("Remove"));
    m_service->setAccessibleName(tr("Service"));
    m_url.label->setText(tr("URL"));
    m_url.edit->setPlaceholderText(tr("Paste the bot's webhook URL"));
    m_key.label->setText(tr("Signing key"));
    m_key.edit->setPlaceholderText(tr("Only if the bot checks signatures"));
    for (const SecretField* field : {&m_url, &m_key}) {
        field->reveal->setText(field->edit->echoMode() == QLineEdit::Password ? tr("Show") : tr("Hide"));
        field->reveal->setMinimumWidth(qMax(field->reveal->minimumWidth(), field->reveal->sizeHint().width()));
    }
    // Align the fields of all cards, whether or not they show a key.
    m_url.label->setMinimumWidth(m_key.label->sizeHint().width());
    for (QWidget* part : std::initializer_list<QWidget*>{m_key.label, m_key.edit, m_key.reveal})
        part->setVisible(takesSigningKey(hook.resolvedService().value_or(WebhookService::Json)));
    m_serviceLabel->setText(tr("Service"));
    m_service->setItemText(0, target ? tr("Automatic: %1").arg(serviceName(guessService(*target))) : tr("Automatic"));
    for (const WebhookService service : kWebhookServices)
        m_service->setItemText(m_service->findData(serviceCode(service)), serviceName(service));
    m_test->setText(tr("Send a test"));
    m_test->setEnabled(!hook.url.isEmpty());
    setTone(m_result, !m_outcome                                     ? Tone::Muted
                      : m_outcome->kind == WebhookOutcome::Delivered ? Tone::Good
                                                                     : Tone::Danger);
    setTextOrHide(m_result, m_outcome ? describe(*m_outcome) : m_tested ? tr("Sending…") : QString());
}

void WebhookCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintPanel(painter, rect());
}

} // namespace tw
