#include "engine/notices/webhook.h"

#include "base/literals.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString serviceCodeIn(const QString& typed) { return typed.trimmed().toLower().replace("feishu"_L1, "lark"_L1); }

} // namespace

// Slack takes one request a second, Lark 100 a minute, DingTalk and WeCom 20 a minute.
const std::array<ServiceFacts, 5> kWebhookServices{{
    {"slack"_L1, "Slack", false, 1000, {".slack.com"_L1, ".slack-gov.com"_L1}},
    {"lark"_L1, QT_TRANSLATE_NOOP("Tr", "Lark / Feishu"), true, 620, {".feishu.cn"_L1, ".larksuite.com"_L1}},
    {"dingtalk"_L1, QT_TRANSLATE_NOOP("Tr", "DingTalk"), true, 3100, {".dingtalk.com"_L1, ".dingtalk.io"_L1}},
    {"wecom"_L1, QT_TRANSLATE_NOOP("Tr", "WeCom"), false, 3100, {".qyapi.weixin.qq.com"_L1}},
    {"json"_L1, QT_TRANSLATE_NOOP("Tr", "Plain JSON"), false, 0, {}},
}};

std::optional<QUrl> Webhook::target() const {
    const QUrl parsed(url.trimmed(), QUrl::StrictMode);
    const bool isWeb = parsed.scheme() == "https"_L1 || parsed.scheme() == "http"_L1;
    return parsed.isValid() && isWeb && !parsed.host().isEmpty() ? std::optional(parsed) : std::nullopt;
}

bool Webhook::hasUnknownService() const { return !service.isEmpty() && serviceFacts().code != serviceCodeIn(service); }

WebhookService Webhook::resolvedService() const {
    const QString host = u'.' + target().value_or(QUrl()).host();
    const auto isUnder = [&](QLatin1StringView domain) { return !domain.isEmpty() && host.endsWith(domain); };
    const auto found =
        std::find_if(kWebhookServices.begin(), kWebhookServices.end() - 1, [&](const ServiceFacts& each) {
            return service.isEmpty() ? std::ranges::any_of(each.domains, isUnder) : each.code == serviceCodeIn(service);
        });
    return WebhookService(found - kWebhookServices.begin());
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
