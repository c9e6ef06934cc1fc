#include "hosts/clusters/ray_host.h"

#include "base/json.h"
#include "base/language.h"
#include "base/lists.h"
#include "base/logging.h"
#include "base/paths.h"
#include "hosts/local/stored_file.h"

#include <QDateTime>

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto kRayListPause = 3s;
constexpr auto kRayRetryPause = 10s;
/// Ray gives a log only whole, so a long one is fetched less often.
constexpr qint64 kLogBytesASecond = 256 * kKiB;

/// Where Ray's own client looks for its token if RAY_AUTH_TOKEN is not set.
QString rayTokenFile() {
    const QString named = qEnvironmentVariable("RAY_AUTH_TOKEN_PATH");
    return named.isEmpty() ? joinPath(QDir::homePath(), u".ray/auth_token"_s) : joinPath(QDir::currentPath(), named);
}

} // namespace

ray::Answer RayHost::send(const QByteArray& verb, const QString& id, const QString& action) const {
    const QString path = "/api/jobs/"_L1 + QString::fromLatin1(QUrl::toPercentEncoding(id)) + action;
    // Each request goes without a token first: a dashboard whose authentication is off refuses one, and is not to see
    // it.
    const QUrl url(m_name + path);
    ray::Answer answer = ray::request(verb, url, {});
    // A gateway in front of the dashboard may forbid or redirect instead of asking.
    if (answer.status != 401 && answer.status != 403 && answer.status / 100 != 3)
        return answer;
    QString token = m_token.isEmpty() ? qEnvironmentVariable("RAY_AUTH_TOKEN").trimmed() : m_token;
    if (token.isEmpty() && answer.asksForToken)
        token = QString::fromUtf8(readStored(rayTokenFile(), 64 * kKiB).valueOr({})).section(u'\n', 0, 0).trimmed();
    if (!token.isEmpty())
        return ray::request(verb, url, token);
    if (answer.asksForToken)
        answer.error = Tr::tr("none was given, and none is in RAY_AUTH_TOKEN or %1").arg(rayTokenFile());
    return answer;
}

std::optional<Outage> RayHost::outage() const {
    const std::scoped_lock lock(m_mutex);
    return m_outage;
}

std::optional<Outage> RayHost::reach() const {
    (void)jobs(Recent, {});
    return outage();
}

JobList RayHost::jobs(Freshness freshness, const QList<ClusterJob>& awaited) const {
    const std::scoped_lock listing(m_listingMutex);
    const bool isRefused = outage().value_or(Outage()).needsUser;
    if (m_isRetryWanted.exchange(false) || freshness == Now || (m_listDue.hasExpired() && !isRefused)) {
        const ray::Answer answer = send("GET", {}, {});
        const auto listed = answer.status == 200 ? ray::parseJobs(answer.body) : std::nullopt;
        m_listDue.setRemainingTime(listed ? kRayListPause : kRayRetryPause);
        if (listed)
            m_clockOffsetMs = clockOffsetFrom(answer.sentSeconds);
        const bool wantsToken = answer.status == 401 || answer.status == 403;
        const QString reason = wantsToken             ? Tr::tr("It wants a valid token (%1).").arg(answer.error)
                               : answer.status == 200 ? Tr::tr("It does not answer like a Ray dashboard.")
                                                      : answer.error;
        const std::scoped_lock lock(m_mutex);
        if (listed.has_value() == m_outage.has_value())
            qCDebug(hostsLog).noquote() << m_name
                                        << (listed ? u"is reachable again"_s : QString("is unreachable: "_L1 + reason));
        m_jobs = listed.value_or(m_jobs);
        const qint64 sinceMs = m_outage ? m_outage->sinceMs : QDateTime::currentMSecsSinceEpoch();
        m_outage = listed ? std::nullopt : std::optional(Outage{sinceMs, reason, wantsToken});
    }
    const std::scoped_lock lock(m_mutex);
    if (m_outage)
        return {m_jobs, problemOf(m_name, *m_outage)};
    JobList list{m_jobs};
    for (ClusterJob job : awaited) {
        job.status = ClusterJob::Forgotten;
        if (std::ranges::count(m_jobs, job.id, &ClusterJob::id) == 0)
            list.jobs += job;
    }
    return list;
}

std::optional<Problem> RayHost::cancel(const ClusterJob& job) const {
    if (job.form == ClusterJob::RayDriver)
        return Problem{Problem::RayDriver};
    const JobList now = jobs(Now, {});
    if (now.problem)
        return now.problem;
    const auto same = std::ranges::find(now.jobs, job.id, &ClusterJob::id);
    if (same == now.jobs.end() || same->isOver() || same->submittedMs != job.submittedMs)
        return Problem{Problem::JobChanged, {}, job.id};
    const ray::Answer answer = send("POST", job.id, u"/stop"_s);
    if (answer.status != 200)
        return Problem{Problem::SchedulerSilent, m_name, answer.error};
    if (!parseJsonObject(view(answer.body)).valueOr({}).value(u"stopped"_s).toBool())
        return Problem{Problem::JobChanged, {}, job.id};
    return std::nullopt;
}

Result<FileInfo> RayHost::fetchLog(const QString& path) const {
    std::unique_lock lock(m_mutex);
    const auto listed = std::ranges::find(m_jobs, path, &ClusterJob::logFile);
    if (path.isEmpty() || (listed == m_jobs.end() && !m_logs.contains(path)))
        return Problem{Problem::Missing, path};
    Log& log = m_logs[path];
    if (listed != m_jobs.end() && !m_outage && !(log.isFinal && listed->isOver()) &&
        (log.due.hasExpired() || (listed->isOver() && !log.problem))) {
        const ClusterJob job = *listed;
        log.due.setRemainingTime(kRayListPause);
        lock.unlock();
        const ray::Answer answer = send("GET", job.id, u"/logs"_s);
        const QVariant text = parseJsonObject(view(answer.body)).valueOr({}).value(u"logs"_s);
        lock.lock();
        log.problem.reset();
        if (answer.status == 200 && text.typeId() == QMetaType::QString) {
            log.text.replace(text.toString().toUtf8(), job.endMs.value_or(nowMs()));
            log.isKnown = true;
            log.isFinal = job.isOver();
        } else {
            log.problem = Problem{Problem::SchedulerSilent, m_name, answer.error};
        }
        log.due.setRemainingTime(
            log.problem ? kRayRetryPause : kRayListPause + std::chrono::seconds(answer.body.size() / kLogBytesASecond));
    }
    return log.problem && !log.isKnown ? Result<FileInfo>(*log.problem) : log.text.info(path);
}

QList<Result<FileInfo>> RayHost::statAll(const QStringList& paths) const {
    return mapped(paths, [this](const QString& path) { return fetchLog(path); });
}

Result<qint64> RayHost::read(const QString& path, qint64 offset, std::span<char> into) const {
    const std::scoped_lock lock(m_mutex);
    const auto log = m_logs.find(path);
    return log == m_logs.end() ? Result<qint64>(Problem{Problem::Missing, path}) : log->second.text.read(offset, into);
}

} // namespace tw
