#include "engine/notices/webhook_reply.h"

#include "base/encoding.h"
#include "base/json.h"
#include "base/language.h"
#include "base/secrets.h"
#include "base/threads.h"
#include "engine/notices/notice.h"

#include <QDateTime>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr qsizetype kLongestServiceWords = 200;

/// The codes that mean "not now", and how long each service then keeps refusing.
struct PassingCode {
    WebhookService service;
    qint64 code;
    WebhookOutcome::Kind kind;
    int pauseSeconds;
};
constexpr std::array<PassingCode, 7> kPassingCodes{{
    {WebhookService::Lark, 11232, WebhookOutcome::RateLimited, 0},
    {WebhookService::DingTalk, -1, WebhookOutcome::ServiceDown, 0},
    {WebhookService::DingTalk, 130101, WebhookOutcome::RateLimited, 600},
    {WebhookService::DingTalk, 410100, WebhookOutcome::RateLimited, 600},
    {WebhookService::DingTalk, 660026, WebhookOutcome::RateLimited, 60},
    {WebhookService::WeCom, -1, WebhookOutcome::ServiceDown, 0},
    {WebhookService::WeCom, 45009, WebhookOutcome::RateLimited, 60},
}};

/// The header is a number of seconds, or a date.
std::chrono::seconds parseRetryAfter(const QByteArray& header, qint64 nowMs) {
    bool isNumber = false;
    qint64 seconds = header.toLongLong(&isNumber);
    if (!isNumber) {
        const QString text = QString::fromLatin1(header).replace("GMT"_L1, "+0000"_L1);
        const QDateTime date = QDateTime::fromString(text, Qt::RFC2822Date);
        seconds = date.isValid() ? date.toSecsSinceEpoch() - nowMs / 1000 : 0;
    }
    return std::chrono::seconds(std::clamp<qint64>(seconds, 0, 86'400));
}

WebhookOutcome::Kind kindOfHttpStatus(int status) {
    if (status == 429)
        return WebhookOutcome::RateLimited;
    if (status == 408 || (status >= 500 && status != 501 && status != 505))
        return WebhookOutcome::ServiceDown;
    if (status / 100 == 3)
        return WebhookOutcome::Redirected;
    return status / 100 == 2 ? WebhookOutcome::Delivered : WebhookOutcome::Refused;
}

/// Slack answers with one word, such as `no_service`; its workflows answer with JSON.
void readSlackReply(const Webhook& hook, const QByteArray& body, WebhookOutcome& outcome) {
    static const QRegularExpression oneWord(u"^[a-z_]{1,64}$"_s);
    const QVariantMap object = parseJsonObject(view(body)).valueOr({});
    const QVariant error = object[u"error"_s];
    const QString word = error.typeId() == QMetaType::QString ? error.toString() : QString::fromUtf8(body).trimmed();
    const bool isWord = oneWord.match(word).hasMatch();
    if (isWord)
        outcome.detail += ", "_L1 + hook.scrub(word);
    if (outcome.kind == WebhookOutcome::Delivered && word != "ok"_L1 && object[u"ok"_s] != true)
        outcome.kind = isWord ? WebhookOutcome::Refused : WebhookOutcome::StrangeReply;
}

void readCodedReply(const Webhook& hook, WebhookService service, const QByteArray& body, WebhookOutcome& outcome) {
    const QVariantMap object = parseJsonObject(view(body)).valueOr({});
    const bool isLark = service == WebhookService::Lark;
    QVariant number = object[isLark ? u"code"_s : u"errcode"_s];
    if (isLark && !isNumber(number)) // Its older name.
        number = object[u"StatusCode"_s];
    bool hasCode = false;
    const qint64 code = number.toLongLong(&hasCode);
    if (outcome.kind == WebhookOutcome::Delivered && (!hasCode || code != 0))
        outcome.kind = hasCode ? WebhookOutcome::Refused : WebhookOutcome::StrangeReply;
    if (code == 0)
        return;
    outcome.detail = QString::number(code);
    const QString words = object[isLark ? u"msg"_s : u"errmsg"_s].toString();
    if (!words.isEmpty())
        outcome.detail += ", "_L1 + cutToLength(maskSecrets(withoutControls(hook.scrub(words))), kLongestServiceWords);
    // The services use more codes for this than they document, and Lark's 9499 also stands for a bad request.
    static const QRegularExpression tooFast(
        u"too many (request|message)|too (fast|frequent)|(rate|frequency) limit|频繁|限流"_s,
        QRegularExpression::CaseInsensitiveOption);
    if (words.contains(tooFast))
        outcome.kind = WebhookOutcome::RateLimited;
    for (const PassingCode& passing : kPassingCodes) {
        if (passing.service == service && passing.code == code) {
            outcome.kind = passing.kind;
            outcome.retryAfter = std::max(outcome.retryAfter, std::chrono::seconds(passing.pauseSeconds));
        }
    }
}

} // namespace

bool WebhookOutcome::isWorthRetrying() const {
    return kind == Unreachable || kind == ProxyFailed || kind == TimedOut || kind == RateLimited ||
           kind == ServiceDown || kind == NoThread;
}

std::optional<WebhookOutcome::Kind> mistakeIn(const Webhook& hook) {
    if (!hook.target())
        return WebhookOutcome::BadUrl;
    return hook.hasUnknownService() ? std::optional(WebhookOutcome::UnknownService) : std::nullopt;
}

WebhookOutcome judgeReply(const Webhook& hook, const WebhookReply& reply, qint64 nowMs) {
    WebhookOutcome outcome{kindOfHttpStatus(reply.status), "HTTP "_L1 + QString::number(reply.status),
                           parseRetryAfter(reply.retryAfter, nowMs)};
    // An unknown server's page is never quoted: it often repeats the path that was asked for.
    const WebhookService service = hook.resolvedService();
    if (service == WebhookService::Slack)
        readSlackReply(hook, reply.body, outcome);
    else if (service != WebhookService::Json)
        readCodedReply(hook, service, reply.body, outcome);
    return outcome;
}

QString describe(const WebhookOutcome& outcome) {
    switch (outcome.kind) {
    case WebhookOutcome::Delivered:
        break;
    case WebhookOutcome::BadUrl:
        return Tr::tr("The URL must be complete, and start with https:// or http://.");
    case WebhookOutcome::UnknownService:
        return Tr::tr("The service must be slack, lark, dingtalk, wecom or json.");
    case WebhookOutcome::Unreachable:
        return Tr::tr("The server could not be reached. Check the URL and the network.");
    case WebhookOutcome::ProxyFailed:
        return Tr::tr("The proxy did not pass the message on.");
    case WebhookOutcome::Insecure:
        return Tr::tr("No secure connection could be made. The server's certificate may not be trusted.");
    case WebhookOutcome::TimedOut:
        return Tr::tr("The server did not answer in time.");
    case WebhookOutcome::Redirected:
        return Tr::tr("The server answered with a redirect, which is not followed. Check the URL.");
    case WebhookOutcome::RateLimited:
        return Tr::tr("The service is getting too many messages (%1).").arg(outcome.detail);
    case WebhookOutcome::ServiceDown:
        return Tr::tr("The service is busy or out of order (%1).").arg(outcome.detail);
    case WebhookOutcome::Refused:
        return Tr::tr("The service refused the message (%1).").arg(outcome.detail);
    case WebhookOutcome::StrangeReply:
        return Tr::tr("The answer is not one that this service gives. Check the URL and the service.");
    case WebhookOutcome::Dropped:
        return Tr::tr("It has waited for a week, or too many messages were waiting.");
    case WebhookOutcome::NoThread:
        return describeThreadShortage();
    }
    return Tr::tr("Delivered.");
}

} // namespace tw
