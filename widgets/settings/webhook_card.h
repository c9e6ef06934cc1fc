#pragma once

#include "engine/notices/webhook_sender.h"
#include "theme/controls.h"

#include <QComboBox>
#include <QLineEdit>

namespace tw {

/// One webhook's fields, and its test.
class WebhookCard final : public Translated<QFrame> {
    Q_OBJECT
public:
    explicit WebhookCard(const Webhook& hook);

    /// The webhook as typed. The signing key is left out if the service does not use one.
    [[nodiscard]] Webhook webhook() const;
    /// The webhook's number in the list, which error messages use.
    void setNumber(qsizetype number);
    /// Returns false, and shows the reason, if no message could ever be sent to this webhook.
    [[nodiscard]] bool validate();

signals:
    void removalWanted();
    void tested();

protected:
    void retranslate() override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct SecretField {
        QLabel* label = makeLabel(Tone::Muted);
        QLineEdit* edit = new QLineEdit;
        QToolButton* reveal = makeLink();
    };

    void setUp(SecretField& field, const QString& name, const QString& text);
    void onEdited();
    void sendTest();

    qsizetype m_number = 1;
    std::optional<Webhook> m_tested; ///< While a test is under way.
    std::optional<WebhookOutcome> m_outcome;

    QLabel* m_heading = makeTitle(TextSize::Normal);
    QToolButton* m_remove = named("removeWebhook", makeLink());
    SecretField m_url;
    SecretField m_key;
    QLabel* m_serviceLabel = makeLabel(Tone::Muted);
    QComboBox* m_service = new QComboBox;
    QPushButton* m_test = named("testWebhook", makeButton());
    QLabel* m_result = named("webhookOutcome", makeMessage());
    /// A test is not retried, since the user is waiting for the result.
    WebhookSender m_sender{{.attempts = 1, .longestPause = {}}};
};

} // namespace tw
