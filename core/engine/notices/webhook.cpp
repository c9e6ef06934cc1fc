#include "engine/notices/webhook.h"

#include "base/language.h"
#include "base/literals.h"

#include <QRegularExpression>

namespace tw {
namespace {

struct ServiceFacts {
    QLatin1StringView code;
    const char* name;
    int spacingMs;
    std::array<QLatin1StringView, 2> domains;
};

/// In the order of WebhookService. Slack takes one request a second, Lark 100 a minute, DingTalk and WeCom 20 a minute.
constexpr std::array<ServiceFacts, kWebhookServices.size()> kServiceFacts{{
    {"slack"_L1, "Slack", 1000, {".slack.com"_L1, ".slack-gov.com"_L1}},
    {"lark"_L1, QT_TRANSLATE_NOOP("Tr", "Lark / Feishu"), 620, {".feishu.cn"_L1, ".larksuite.com"_L1}},
    {"dingtalk"_L1, QT_TRANSLATE_NOOP("Tr", "DingTalk"), 3100, {".dingtalk.com"_L1, ".dingtalk.io"_L1}},
    {"wecom"_L1, QT_TRANSLATE_NOOP("Tr", "WeCom"), 3100, {".qyapi.weixin.qq.com"_L1}},
    {"json"_L1, QT_TRANSLATE_NOOP("Tr", "Plain JSON"), 0, {}},
}};

const ServiceFacts& factsOf(WebhookService service) { return kServiceFacts.at(size_t(service)); }

} // namespace

QString serviceCode(WebhookService service) { return factsOf(service).code; }

QString serviceName(WebhookService service) { return Tr::tr(factsOf(service).name); }

std::chrono::milliseconds requestSpacing(WebhookService service) {
    return std::chrono::milliseconds(factsOf(service).spacingMs);
}

std::optional<WebhookService> parseService(const QString& code) {
    const QString word = code.trimmed().toLower();
    for (const WebhookService service : kWebhookServices) {
        if (word == serviceCode(service))
            return service;
    }
    return word == "feishu"_L1 ? std::optional(WebhookService::Lark) : std::nullopt;
}

WebhookService guessService(const QUrl& url) {
    const QString host = u'.' + url.host();
    const auto isUnder = [&](QLatin1StringView domain) { return !domain.isEmpty() && host.endsWith(domain); };
    for (const WebhookService service : kWebhookServices) {
        if (std::ranges::any_of(factsOf(service).domains, isUnder))
            return service;
    }
    return WebhookService::Json;
}

bool takesSigningKey(WebhookService service) {
    return service == WebhookService::Lark || service == WebhookService::DingTalk;
}

std::optional<QUrl> Webhook::target() const {
    const QUrl parsed(url.trimmed(), QUrl::StrictMode);
    const bool isWeb = parsed.scheme() == "https"_L1 || parsed.scheme() == "http"_L1;
    return parsed.isValid() && isWeb && !parsed.host().isEmpty() ? std::optional(parsed) : std::nullopt;
}

std::optional<WebhookService> Webhook::resolvedService() const {
    return service.isEmpty() ? guessService(target().value_or(QUrl())) : parseService(service);
}

QString Webhook::scrub(QString text) const {
    /// Shorter parts of a URL are words, such as `services`. The shortest token, Slack's, has 24 characters.
    constexpr qsizetype kShortestUrlToken = 16;
    static const QRegularExpression delimiters(u"[/?&=:@#]"_s);
    QStringList secrets{secret.trimmed()};
    if (const auto parsed = target()) { // Any other text may be a common word.
        QStringList tokens = parsed->toString().split(delimiters);
        tokens.removeIf([](const QString& part) { return part.size() < kShortestUrlToken; });
        secrets = QStringList{url.trimmed()} + tokens + secrets;
    }
    for (const QString& part : std::as_const(secrets)) {
        if (!part.isEmpty())
            text.replace(part, "***"_L1);
    }
    return text;
}

std::optional<Webhook> webhookFromEnvironment() {
    const Webhook hook{qEnvironmentVariable(kWebhookVariable).trimmed(), qEnvironmentVariable(kWebhookSecretVariable),
                       qEnvironmentVariable(kWebhookServiceVariable)};
    return hook.url.isEmpty() ? std::nullopt : std::optional(hook);
}

} // namespace tw
