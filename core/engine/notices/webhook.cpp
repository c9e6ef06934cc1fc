#include "engine/notices/webhook.h"

#include "base/language.h"
#include "base/literals.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Shorter parts of a URL are words, such as `services`. The shortest token, Slack's, has 24 characters.
constexpr qsizetype kShortestUrlToken = 16;

} // namespace

QString serviceCode(WebhookService service) {
    constexpr std::array codes{"slack"_L1, "lark"_L1, "dingtalk"_L1, "wecom"_L1, "json"_L1};
    return codes.at(size_t(service));
}

QString serviceName(WebhookService service) {
    switch (service) {
    case WebhookService::Slack:
        return u"Slack"_s;
    case WebhookService::Lark:
        return Tr::tr("Lark / Feishu");
    case WebhookService::DingTalk:
        return Tr::tr("DingTalk");
    case WebhookService::WeCom:
        return Tr::tr("WeCom");
    case WebhookService::Json:
        break;
    }
    return Tr::tr("Plain JSON");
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
    const auto isUnder = [host = QString(u'.' + url.host())](QLatin1StringView domain) {
        return host.endsWith(domain);
    };
    if (isUnder(".slack.com"_L1) || isUnder(".slack-gov.com"_L1))
        return WebhookService::Slack;
    if (isUnder(".feishu.cn"_L1) || isUnder(".larksuite.com"_L1))
        return WebhookService::Lark;
    if (isUnder(".dingtalk.com"_L1) || isUnder(".dingtalk.io"_L1))
        return WebhookService::DingTalk;
    return isUnder(".qyapi.weixin.qq.com"_L1) ? WebhookService::WeCom : WebhookService::Json;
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
