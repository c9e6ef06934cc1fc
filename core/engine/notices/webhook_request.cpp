#include "engine/notices/webhook_request.h"

#include "base/json_writer.h"
#include "base/literals.h"

#include <QMessageAuthenticationCode>
#include <QUrlQuery>

namespace tw {
namespace {

constexpr qsizetype kSlackCharacters = 4000;
constexpr qsizetype kWeComTextBytes = 2048;
/// Lark's and DingTalk's limit. Plain JSON keeps to it too.
constexpr qsizetype kRequestBytes = 20'000;

QByteArray compactJson(const QVariantMap& object) { return jsonText(object, JsonWriter::Compact); }

QString base64Hmac(const QString& key, const QString& message) {
    return QString::fromLatin1(
        QMessageAuthenticationCode::hash(message.toUtf8(), key.toUtf8(), QCryptographicHash::Sha256).toBase64());
}

/// Every service's mentions start with `@` or `<`. A zero-width space after each breaks them, and reads the same.
QString withoutMentions(QString text) { return text.replace(u'@', u"@\u200B"_s).replace(u'<', u"<\u200B"_s); }

/// The request that `wrap` makes of as much of `text` as the limit allows.
QByteArray fittedRequest(const QString& text, const std::function<QVariantMap(const QString&)>& wrap) {
    const auto encoded = [&wrap](const QString& part) { return compactJson(wrap(withoutMentions(part))); };
    return encoded(cutToFit(text, [&encoded](const QString& part) { return encoded(part).size() <= kRequestBytes; }));
}

QByteArray slackBody(const QString& text) {
    const auto encoded = [](const QString& part) { return withoutMentions(escapeMarkup(part)); };
    const auto fits = [&encoded](const QString& part) { return encoded(part).size() <= kSlackCharacters; };
    return compactJson({{u"text"_s, encoded(cutToFit(text, fits))},
                        {u"mrkdwn"_s, false},
                        {u"unfurl_links"_s, false},
                        {u"unfurl_media"_s, false}});
}

QByteArray larkBody(const QString& text, const QString& secret, qint64 nowMs) {
    QVariantMap message{{u"msg_type"_s, u"text"_s}};
    if (!secret.isEmpty()) {
        const QString seconds = QString::number(nowMs / 1000);
        message[u"timestamp"_s] = seconds;
        message[u"sign"_s] = base64Hmac(seconds + u'\n' + secret, {}); // Lark does sign an empty message.
    }
    return fittedRequest(text, [&message](const QString& part) {
        message[u"content"_s] = QVariantMap{{u"text"_s, part}};
        return message;
    });
}

QUrl dingTalkUrl(QUrl url, const QString& secret, qint64 nowMs) {
    if (secret.isEmpty())
        return url;
    const QString time = QString::number(nowMs);
    const QString sign = QString::fromLatin1(QUrl::toPercentEncoding(base64Hmac(secret, time + u'\n' + secret)));
    QUrlQuery query(url);
    query.removeAllQueryItems(u"timestamp"_s);
    query.removeAllQueryItems(u"sign"_s);
    query.addQueryItem(u"timestamp"_s, time);
    url.setQuery(query.toString(QUrl::FullyEncoded) + "&sign="_L1 + sign);
    return url;
}

QByteArray dingTalkBody(const QString& text) {
    return fittedRequest(text, [](const QString& part) {
        return QVariantMap{{u"msgtype"_s, u"text"_s},
                           {u"text"_s, QVariantMap{{u"content"_s, part}}},
                           {u"at"_s, QVariantMap{{u"isAtAll"_s, false}}}};
    });
}

QByteArray weComBody(const QString& text) {
    const auto fits = [](const QString& part) { return withoutMentions(part).toUtf8().size() <= kWeComTextBytes; };
    return compactJson(
        {{u"msgtype"_s, u"text"_s}, {u"text"_s, QVariantMap{{u"content"_s, withoutMentions(cutToFit(text, fits))}}}});
}

/// Its words are made harmless too, since receivers pass them on to a chat. The id is for programs, and stays exact.
QByteArray plainJsonBody(const Notice& notice, qint64 nowMs) {
    const auto orNull = [](const QString& text) { return text.isEmpty() ? QVariant() : QVariant(text); };
    QVariantMap message{{u"source"_s, u"trainwatch"_s},
                        {u"version"_s, 1},
                        {u"time_ms"_s, nowMs},
                        {u"id"_s, orNull(notice.id)},
                        {u"event"_s, notice.event},
                        {u"verdict"_s, orNull(notice.verdict)},
                        {u"run_id"_s, notice.runId},
                        {u"run_name"_s, withoutMentions(notice.runName)},
                        {u"step"_s, notice.step ? QVariant(*notice.step) : QVariant()},
                        {u"urgent"_s, notice.isUrgent},
                        {u"title"_s, withoutMentions(notice.title)}};
    return fittedRequest(notice.body, [&message](const QString& part) {
        message[u"body"_s] = part;
        return message;
    });
}

} // namespace

WebhookRequest buildRequest(WebhookService service, const QUrl& url, const QString& secret, const Notice& notice,
                            qint64 nowMs) {
    const Notice shown = presentable(notice);
    // The name is the same in every language, so that it can be the keyword which a Lark or DingTalk bot asks for.
    const QString text = QString("[Trainwatch] "_L1 + shown.title + u'\n' + shown.body).trimmed();
    switch (service) {
    case WebhookService::Slack:
        return {url, slackBody(text)};
    case WebhookService::Lark:
        return {url, larkBody(text, secret.trimmed(), nowMs)};
    case WebhookService::DingTalk:
        return {dingTalkUrl(url, secret.trimmed(), nowMs), dingTalkBody(text)};
    case WebhookService::WeCom:
        return {url, weComBody(text)};
    case WebhookService::Json:
        break;
    }
    return {url, plainJsonBody(shown, nowMs)};
}

bool isExemptFromProxy(const QString& host, const QString& noProxy) {
    return std::ranges::any_of(noProxy.split(u','), [dotted = QString(u'.' + host)](const QString& entry) {
        const QString name = entry.trimmed();
        return name == u'*' || (!name.isEmpty() && dotted.endsWith(name.startsWith(u'.') ? name : QString(u'.' + name),
                                                                   Qt::CaseInsensitive));
    });
}

} // namespace tw
