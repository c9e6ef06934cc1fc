#include "engine/notices/webhook_sender.h"

#include "base/literals.h"
#include "base/threads.h"
#include "engine/notices/webhook_request.h"

#include <QDateTime>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRandomGenerator>
#include <QTimer>

namespace tw {
namespace {

constexpr qint64 kLongestWebhookReply = 64 * kKiB;

/// It may block, as on a proxy script that has to be fetched. Such a script is not shown the secret path.
QNetworkProxy proxyForWebhook(const QUrl& url) {
    const QString host = url.host();
    if (host == "localhost"_L1 || host.endsWith(".localhost"_L1) || QHostAddress(host).isLoopback() ||
        isExemptFromProxy(host, qEnvironmentVariable("no_proxy", qEnvironmentVariable("NO_PROXY"))))
        return {QNetworkProxy::NoProxy};
    const QNetworkProxyQuery query(url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery));
    return QNetworkProxyFactory::systemProxyForQuery(query).value(0, {QNetworkProxy::NoProxy});
}

QNetworkRequest webhookHeaders(const QUrl& url) {
    QNetworkRequest request(url);
    request.setHeader(QNetworkRequest::ContentTypeHeader, u"application/json; charset=utf-8"_s);
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Trainwatch"_s);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    return request;
}

/// Never errorString(), which quotes the URL.
WebhookOutcome::Kind kindOfNetworkError(QNetworkReply::NetworkError error) {
    if (error == QNetworkReply::SslHandshakeFailedError)
        return WebhookOutcome::Insecure;
    if (error >= QNetworkReply::ProxyConnectionRefusedError && error <= QNetworkReply::UnknownProxyError)
        return WebhookOutcome::ProxyFailed;
    return error == QNetworkReply::TimeoutError ? WebhookOutcome::TimedOut : WebhookOutcome::Unreachable;
}

} // namespace

void WebhookSender::send(const Webhook& hook, const Notice& notice, const Done& done) {
    ++m_unfinished;
    const Message message{hook, notice, done};
    if (const auto mistake = mistakeIn(hook)) {
        report(message, {*mistake});
        return;
    }
    const QUrl url = hook.target().value_or(QUrl());
    QList<Message>& messages = m_queues[url].messages;
    messages += message;
    if (messages.size() == 1)
        schedule(url);
}

void WebhookSender::schedule(const QUrl& url) {
    QTimer::singleShot(int(m_queues[url].quiet.remainingTime()), Qt::PreciseTimer, this, [this, url] {
        executor().submit(
            this, [url] { return proxyForWebhook(url); }, [this, url](const QNetworkProxy& proxy) { post(url, proxy); },
            Executor::Short);
    });
}

void WebhookSender::post(const QUrl& url, const QNetworkProxy& proxy) {
    if (!canStartThreads(2)) { // Qt needs one for HTTP, and one to look the name up.
        conclude(url, {WebhookOutcome::NoThread});
        return;
    }
    const Message& message = m_queues[url].messages.constFirst();
    const WebhookRequest request = buildRequest(message.hook.resolvedService(), url, message.hook.secret,
                                                message.notice, QDateTime::currentMSecsSinceEpoch());
    auto* network = new QNetworkAccessManager(this); // Its thread and its connection end with the attempt.
    network->setProxy(proxy);
    QNetworkReply* reply = network->post(webhookHeaders(request.url), request.body);
    reply->setReadBufferSize(kLongestWebhookReply);
    // Qt's own time-out starts again with each byte, so a server that trickles could hold the queue for ever.
    auto* deadline = new QTimer(reply);
    const auto end = [this, url, hook = message.hook, network, reply, deadline](bool isLate) {
        deadline->stop();
        reply->disconnect(this);
        const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        WebhookOutcome outcome{isLate ? WebhookOutcome::TimedOut : kindOfNetworkError(reply->error())};
        if (status != 0) {
            const WebhookOutcome judged =
                judgeReply(hook, {status, reply->read(kLongestWebhookReply), reply->rawHeader("Retry-After")},
                           QDateTime::currentMSecsSinceEpoch());
            const bool isCutShort = isLate || reply->error() != QNetworkReply::NoError;
            if (!isCutShort || judged.kind != WebhookOutcome::StrangeReply)
                outcome = judged;
        }
        reply->abort();
        network->deleteLater();
        conclude(url, outcome);
    };
    connect(deadline, &QTimer::timeout, this, [end] { end(true); });
    connect(reply, &QNetworkReply::finished, this, [end] { end(false); });
    connect(reply, &QNetworkReply::readyRead, this, [end, reply] {
        if (reply->bytesAvailable() >= kLongestWebhookReply)
            end(false);
    });
    deadline->start(m_rules.timeout);
}

void WebhookSender::conclude(const QUrl& url, const WebhookOutcome& outcome) {
    Queue& queue = m_queues[url];
    Message& message = queue.messages.first();
    const std::chrono::milliseconds backOff = m_rules.firstBackOff * (1 << (2 * std::min(message.attempts, 2)));
    const int mostAttempts = m_rules.attempts * (outcome.kind == WebhookOutcome::RateLimited ? 2 : 1);
    const bool triesAgain =
        ++message.attempts < mostAttempts && outcome.isWorthRetrying() && outcome.retryAfter <= m_rules.longestPause;
    const auto asked = std::min<std::chrono::milliseconds>(outcome.retryAfter, m_rules.longestPause);
    auto pause = std::max(std::chrono::milliseconds(message.hook.serviceFacts().spacingMs), asked);
    if (triesAgain)
        pause = std::max(pause, backOff) +
                std::chrono::milliseconds(QRandomGenerator::global()->bounded(int(backOff.count()) + 1));
    queue.quiet.setRemainingTime(pause, Qt::PreciseTimer);
    if (!triesAgain)
        report(queue.messages.takeFirst(), outcome);
    if (!queue.messages.isEmpty())
        schedule(url);
}

void WebhookSender::report(const Message& message, const WebhookOutcome& outcome) {
    QTimer::singleShot(0, this, [this, done = message.done, outcome] {
        --m_unfinished;
        done(outcome);
    });
}

} // namespace tw
