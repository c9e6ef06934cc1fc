#pragma once

#include "model/job.h"

#include <QUrl>

// Ray's Jobs API.
namespace tw::ray {

/// `http://head:8265` for that, or for `head`. Empty for what is no such address.
[[nodiscard]] QString dashboardName(const QString& typed);

struct Answer {
    int status = 0; ///< Of HTTP. 0 if nothing whole came back.
    QByteArray body = {};
    QString error = {};
    bool asksForToken = false; ///< Not for a password or any other kind of login.
    qint64 sentSeconds = 0;    ///< By the dashboard's clock. 0 if it does not say.
};

/// Blocks. It contacts only that address: no proxy, and no redirection.
[[nodiscard]] Answer request(const QByteArray& verb, const QUrl& url, const QString& token);

/// Nothing unless it is a list. A job's `runtime_env` and `metadata`, which can hold secrets, are never read.
[[nodiscard]] std::optional<QList<ClusterJob>> parseJobs(const QByteArray& body);

} // namespace tw::ray
