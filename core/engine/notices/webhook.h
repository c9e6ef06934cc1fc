#pragma once

#include <QUrl>

#include <array>
#include <optional>

namespace tw {

enum class WebhookService : quint8 { Slack, Lark, DingTalk, WeCom, Json };

struct ServiceFacts {
    QLatin1StringView code; ///< As it is written in the settings.
    const char* name;       ///< To be translated with Tr.
    bool takesSigningKey;
    int spacingMs; ///< The pause between two requests to one webhook that keeps within the rate limit.
    std::array<QLatin1StringView, 2> domains;
};
/// In the order of WebhookService.
extern const std::array<ServiceFacts, 5> kWebhookServices;

/// A webhook as the user wrote it, mistakes included. The URL and the key are secrets, and so is the host: some
/// receivers put their token there.
struct Webhook {
    QString url;
    QString secret = {};
    QString service = {}; ///< A service's code, or empty to go by the host.

    /// Nothing unless it is a whole http or https URL.
    [[nodiscard]] std::optional<QUrl> target() const;
    /// True if `service` is set and names none of the services.
    [[nodiscard]] bool hasUnknownService() const;
    /// The service that is named or, if none is, that the host belongs to. Plain JSON if that gives none.
    [[nodiscard]] WebhookService resolvedService() const;
    [[nodiscard]] const ServiceFacts& serviceFacts() const { return kWebhookServices.at(size_t(resolvedService())); }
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
