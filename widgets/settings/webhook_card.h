#pragma once

#include "engine/notices/webhook_sender.h"
#include "theme/controls.h"

#include <QComboBox>
#include <QLineEdit>

namespace tw {

/// One webhook's fields, and its test.
class WebhookCard final : public QFrame {
    Q_OBJECT
public:
    explicit WebhookCard(const Webhook& hook);

    /// The webhook as typed. The signing key is left out if the service does not use one.
    [[nodiscard]] Webhook webhook() const;
    /// The webhook's number in the list, which error messages use.
    void setNumber(qsizetype number) { m_heading->setText(tr("Webhook %1").arg(number)); }
    /// Returns false, and shows the reason, if no message could ever be sent to this webhook.
    [[nodiscard]] bool validate();

signals:
    void removalWanted();
    void tested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct SecretField {
        QLabel* label;
        QLineEdit* edit = new QLineEdit;
        QToolButton* reveal = makeLink();
    };

    void setUp(SecretField& field, const QString& name, const QString& text);
    void onEdited();
    void showOutcome(const std::optional<WebhookOutcome>& outcome);
    void sendTest();

    std::optional<Webhook> m_tested; ///< While a test is under way.

    QLabel* m_heading = makeTitle(TextSize::Normal);
    SecretField m_url{makeLabel(Tone::Muted, tr("URL"))};
    SecretField m_key{makeLabel(Tone::Muted, tr("Signing key"))};
    QComboBox* m_service = new QComboBox;
    QPushButton* m_test = named("testWebhook", makeButton(tr("Send a test"), this, &WebhookCard::sendTest));
    QLabel* m_result = named("webhookOutcome", makeMessage());
    /// A test is not retried, since the user is waiting for the result.
    WebhookSender m_sender{{.attempts = 1, .longestPause = {}}};
};

} // namespace tw
