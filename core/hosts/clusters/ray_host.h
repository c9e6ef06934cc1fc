#pragma once

#include "base/clock.h"
#include "hosts/clusters/ray_api.h"
#include "hosts/clusters/scheduler.h"
#include "hosts/held_log.h"

#include <atomic>
#include <map>
#include <mutex>

namespace tw {

/// A Ray dashboard, as a host whose only files are its jobs' logs, and whose processes cannot be seen.
/// While the dashboard is out of reach, calls give the last known jobs and logs.
class RayHost final : public Host, public Scheduler {
public:
    /// `name` is from dashboardName(). Without a `token`, it is read from where Ray's client keeps one.
    RayHost(QString name, QString token) : m_name(std::move(name)), m_token(std::move(token)) {}

    [[nodiscard]] JobList jobs(Freshness freshness, const QList<ClusterJob>& awaited) const override;
    [[nodiscard]] std::optional<Problem> cancel(const ClusterJob& job) const override;

    [[nodiscard]] QString name() const override { return m_name; }
    [[nodiscard]] std::optional<Outage> outage() const override;
    [[nodiscard]] qint64 clockOffsetMs() const override { return m_clockOffsetMs; }
    void reconnect() const override { m_isRetryWanted = true; }
    [[nodiscard]] std::optional<Outage> reach() const override;
    [[nodiscard]] QList<Result<FileInfo>> statAll(const QStringList& paths) const override;
    Result<qint64> read(const QString& path, qint64 offset, std::span<char> into) const override;

    [[nodiscard]] QString homeFolder() const override { return u"/"_s; }
    [[nodiscard]] QString machineName() const override { return {}; }
    [[nodiscard]] User currentUser() const override { return {}; }
    Result<QList<FileInfo>> list(const QString& folder) const override { return Problem{Problem::Missing, folder}; }
    [[nodiscard]] QString canonical(const QString& path) const override { return path; }
    [[nodiscard]] std::optional<qint64> freeBytes(const QString&) const override { return std::nullopt; }

private:
    struct Log {
        HeldLog text;
        Deadline due;
        bool isKnown = false;
        bool isFinal = false; ///< The log was fetched after its job had ended.
        std::optional<Problem> problem;
    };

    [[nodiscard]] ray::Answer send(const QByteArray& verb, const QString& id, const QString& action) const;
    Result<FileInfo> fetchLog(const QString& path) const;

    QString m_name;
    QString m_token;
    mutable std::atomic<bool> m_isRetryWanted = false;
    mutable std::atomic<qint64> m_clockOffsetMs = 0;
    mutable std::mutex m_listingMutex; ///< Held while the list is fetched.
    mutable Deadline m_listDue;
    mutable std::mutex m_mutex; ///< For what follows. Never held during a request.
    mutable QList<ClusterJob> m_jobs;
    mutable std::optional<Outage> m_outage;
    mutable std::map<QString, Log> m_logs;
};

} // namespace tw
