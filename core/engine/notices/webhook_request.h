#pragma once

#include "engine/notices/notice.h"
#include "engine/notices/webhook.h"

namespace tw {

/// A POST of JSON in UTF-8.
struct WebhookRequest {
    QUrl url;
    QByteArray body;
};

/// The notice in the service's format: masked, unable to mention anyone, cut to the size limit, and signed if there is
/// a key. A signature is good for an hour from `nowMs`.
[[nodiscard]] WebhookRequest buildRequest(WebhookService service, const QUrl& url, const QString& secret,
                                          const Notice& notice, qint64 nowMs);

/// Whether `noProxy`, a list as in the variable no_proxy, names the host or a domain above it.
[[nodiscard]] bool isExemptFromProxy(const QString& host, const QString& noProxy);

} // namespace tw
