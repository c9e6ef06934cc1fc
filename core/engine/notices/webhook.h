#pragma once

#include <QUrl>

#include <array>
#include <chrono>
#include <optional>

namespace tw {

enum class WebhookService : quint8 { Slack, Lark, DingTalk, WeCom, Json };
inline constexpr std::array kWebhookServices{WebhookService::Slack, WebhookService::Lark, WebhookService::DingTalk,
                                             WebhookService::WeCom, WebhookService::Json};

[[nodiscard]] QString serviceCode(WebhookService service);
[[nodiscard]] QString serviceName(WebhookService service);
[[nodiscard]] std::optional<WebhookService> parseService(const QString& code);
/// Plain JSON for a host that belongs to none of the services.
[[nodiscard]] WebhookService guessService(const QUrl& url);
[[nodiscard]] bool takesSigningKey(WebhookService service);
/// The pause between two requests to one webhook that keeps within the service's rate limit.
[[nodiscard]] std::chrono::milliseconds requestSpacing(WebhookService service);

/// A webhook as the user wrote it, mistakes included. The URL and the key are secrets, and so is the host: some
/// receivers put their token there.
struct Webhook {
    QString url;
    QString secret = {};
    QString service = {}; ///< A serviceCode(), or empty to go by the host.

    /// Nothing unless it is a whole http or https URL.
    [[nodiscard]] std::optional<QUrl> target() const;
    /// Nothing for a misspelt code.
    [[nodiscard]] std::optional<WebhookService> resolvedService() const;
    /// `text` without the URL, the tokens in it, and the key.
    [[nodiscard]] QString scrub(QString text) const;

    bool operator==(const Webhook&) const = default;
};

constexpr auto kWebhookVariable = "TRAINWATCH_WEBHOOK";
constexpr auto kWebhookSecretVariable = "TRAINWATCH_WEBHOOK_SECRET";
constexpr auto kWebhookServiceVariable = "TRAINWATCH_WEBHOOK_SERVICE";
/// From those three variables.
[[nodiscard]] std::optional<Webhook> webhookFromEnvironment();

} // namespace tw
