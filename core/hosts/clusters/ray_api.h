#pragma once

#include "model/job.h"

#include <QUrl>

// Ray's Jobs API.
namespace tw::ray {

struct Answer {
    int status = 0; ///< The HTTP status. 0 if no complete answer arrived.
    QByteArray body = {};
    QString error = {};
    bool asksForToken = false; ///< False if it asks for another kind of login, such as a password.
    qint64 sentSeconds = 0;    ///< The time by the dashboard's clock. 0 if the answer has no date.
};

/// Blocks. Only `url` is contacted: no proxy is used and no redirection followed.
[[nodiscard]] Answer request(const QByteArray& verb, const QUrl& url, const QString& token);

/// Nothing unless the body is a list. A job's `runtime_env` and `metadata`, which can hold secrets, are never read.
[[nodiscard]] std::optional<QList<ClusterJob>> parseJobs(const QByteArray& body);

} // namespace tw::ray
