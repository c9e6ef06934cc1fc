#pragma once

#include "engine/notices/webhook.h"

namespace tw {

struct WebhookReply {
    int status = 0;
    QByteArray body = {};
    QByteArray retryAfter = {}; ///< The header.
};

/// What became of a request. It holds no secret.
struct WebhookOutcome {
    enum Kind : quint8 {
        Delivered,
        BadUrl,
        UnknownService,
        Unreachable,
        ProxyFailed,
        Insecure,
        TimedOut,
        Redirected,
        RateLimited,
        ServiceDown, ///< With a detail.
        Refused,     ///< With a detail.
        StrangeReply,
        Dropped, ///< It waited too long, or too many were waiting.
        NoThread,
    };

    Kind kind = Delivered;
    QString detail = {};                  ///< The status or code, and the service's words.
    std::chrono::seconds retryAfter = {}; ///< The least pause that the service wants.

    [[nodiscard]] bool isWorthRetrying() const;
};

/// Why nothing can be sent to it, as far as that shows without trying.
[[nodiscard]] std::optional<WebhookOutcome::Kind> mistakeIn(const Webhook& hook);

/// Lark, DingTalk and WeCom refuse inside a reply of status 200, so only their word for success counts as one.
[[nodiscard]] WebhookOutcome judgeReply(const Webhook& hook, const WebhookReply& reply, qint64 nowMs);

/// One plain-text sentence.
[[nodiscard]] QString describe(const WebhookOutcome& outcome);

} // namespace tw
