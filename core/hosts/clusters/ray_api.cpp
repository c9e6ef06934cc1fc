#include "hosts/clusters/ray_api.h"

#include "base/json.h"
#include "base/language.h"
#include "base/lists.h"
#include "base/secrets.h"
#include "base/threads.h"

#include <QDateTime>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace tw::ray {
namespace {

constexpr int kSilenceMs = 15'000;
constexpr qint64 kLargestAnswer = 256 * kMiB;

ClusterJob jobOf(const QVariantMap& object) {
    static const QHash<QString, ClusterJob::Status> statuses{{u"PENDING"_s, ClusterJob::Pending},
                                                             {u"SUCCEEDED"_s, ClusterJob::Completed},
                                                             {u"STOPPED"_s, ClusterJob::Cancelled},
                                                             {u"FAILED"_s, ClusterJob::Failed}};
    const QVariantMap driver = object[u"driver_info"_s].toMap();
    ClusterJob job;
    job.form = object[u"type"_s].toString() == "DRIVER"_L1 ? ClusterJob::RayDriver : ClusterJob::RaySubmission;
    job.id = object[job.form == ClusterJob::RayDriver ? u"job_id"_s : u"submission_id"_s].toString();
    job.statusWord = object[u"status"_s].toString();
    job.status = statuses.value(job.statusWord, ClusterJob::Running);
    // Ray calls any driver that has gone a success. A failure to set up quotes the runtime_env.
    if (job.form == ClusterJob::RayDriver && job.isOver())
        job.status = ClusterJob::Forgotten;
    const QString message = object[u"message"_s].toString().section(u'\n', 0, 0);
    if (job.status == ClusterJob::Pending || job.status == ClusterJob::Failed)
        job.reason = message.contains("runtime_env"_L1) ? u"runtime_env setup failed"_s : quotable(message, 300);
    job.submittedMs = object[u"start_time"_s].toLongLong();
    job.startMs = job.submittedMs;
    if (const qint64 end = object[u"end_time"_s].toLongLong(); end > 0)
        job.endMs = end;
    job.command = maskSecrets(object[u"entrypoint"_s].toString());
    job.nodes = driver[u"node_ip_address"_s].toString();
    job.driverPid = driver[u"pid"_s].toLongLong();
    if (job.form == ClusterJob::RaySubmission)
        job.logFile = "/jobs/"_L1 + QString::fromLatin1(QUrl::toPercentEncoding(job.id)) + ".log"_L1;
    return job;
}

} // namespace

Answer request(const QByteArray& verb, const QUrl& url, const QString& token) {
    if (!canStartThreads(2)) // Qt needs one for HTTP, and one to look the name up.
        return {.error = describeThreadShortage()};
    QEventLoop loop;
    QNetworkAccessManager network;
    network.setProxy(QNetworkProxy::NoProxy);
    QNetworkRequest request(url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    // Qt's own starts with "Mozilla", and the dashboard lets a browser change nothing.
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Trainwatch"_s);
    request.setTransferTimeout(kSilenceMs);
    if (!token.isEmpty())
        request.setRawHeader("Authorization", "Bearer " + token.simplified().toUtf8());
    const std::unique_ptr<QNetworkReply> reply(network.sendCustomRequest(request, verb));
    bool isTooLarge = false;
    QObject::connect(reply.get(), &QNetworkReply::downloadProgress, &loop, [&](qint64 received) {
        if (received > kLargestAnswer && !std::exchange(isTooLarge, true))
            reply->abort();
    });
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    loop.exec();
    if (isTooLarge)
        return {.error = Tr::tr("The answer is larger than the limit of %1 MiB.").arg(kLargestAnswer / kMiB)};
    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 0 || (status == 200 && reply->error() != QNetworkReply::NoError))
        return {.error = reply->errorString()};
    const QByteArray body = reply->readAll();
    QString lastLine = status == 200 ? QString() : QString::fromUtf8(body).trimmed().section(u'\n', -1);
    if (!token.isEmpty())
        lastLine.replace(token, "***"_L1);
    const QString date = QString::fromLatin1(reply->rawHeader("Date")).replace("GMT"_L1, "+0000"_L1);
    const QDateTime sent = QDateTime::fromString(date, Qt::RFC2822Date);
    const qint64 sentSeconds = sent.isValid() ? sent.toSecsSinceEpoch() : 0;
    const QByteArray challenge = reply->rawHeader("WWW-Authenticate").toLower();
    return {status, body, u"HTTP %1: "_s.arg(status) + quotable(lastLine, 200),
            status == 401 && (challenge.isEmpty() || challenge.contains("bearer")), sentSeconds};
}

std::optional<QList<ClusterJob>> parseJobs(const QByteArray& body) {
    const QVariant document = parseJson(view(body)).valueOr({});
    if (document.typeId() != QMetaType::QVariantList)
        return std::nullopt;
    QList<ClusterJob> jobs = mapped(document.toList(), [](const QVariant& entry) { return jobOf(entry.toMap()); });
    jobs.removeIf([](const ClusterJob& job) { return job.id.isEmpty(); });
    return jobs;
}

} // namespace tw::ray
