#pragma once

#include "base/executor.h"
#include "engine/notices/notice.h"
#include "engine/notices/webhook_reply.h"

#include <QDeadlineTimer>
#include <QMap>

class QNetworkProxy;

namespace tw {

struct SendingRules {
    std::chrono::milliseconds timeout = std::chrono::seconds(10); ///< For one attempt, from start to end.
    int attempts = 4; ///< Twice as many while the service says that it gets too many messages.
    /// The second is four times as long, and the later ones sixteen times. Each is lengthened at random up to its
    /// double, so that programs which share a bot and were refused together do not try again together.
    std::chrono::milliseconds firstBackOff = std::chrono::seconds(2);
    /// A service that asks for a longer pause is given up on.
    std::chrono::milliseconds longestPause = std::chrono::minutes(15);
    /// The Notifier sends a notice again this long after the attempts have run out.
    std::chrono::milliseconds nextRound = std::chrono::minutes(1);
};

/// Posts notices in order, one at a time to each URL. It holds no thread or socket while nothing is being sent.
class WebhookSender : public QObject {
public:
    explicit WebhookSender(SendingRules rules = {}, QObject* parent = nullptr) : QObject(parent), m_rules(rules) {}

    using Done = std::function<void(const WebhookOutcome&)>;
    /// Calls `done` exactly once, and never before it returns.
    void send(const Webhook& hook, const Notice& notice, const Done& done);
    [[nodiscard]] bool isIdle() const { return m_unfinished == 0; }

private:
    struct Message {
        Webhook hook;
        Notice notice;
        Done done;
        int attempts = 0;
    };
    struct Queue {
        QList<Message> messages; ///< The first is under way.
        QDeadlineTimer quiet;    ///< No request goes out before it expires.
    };

    void schedule(const QUrl& url);
    void post(const QUrl& url, const QNetworkProxy& proxy);
    void conclude(const QUrl& url, const WebhookOutcome& outcome);
    void report(const Message& message, const WebhookOutcome& outcome);

    SendingRules m_rules;
    QMap<QUrl, Queue> m_queues;
    int m_unfinished = 0;
};

} // namespace tw
