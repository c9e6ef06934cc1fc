#pragma once

#include "base/clock.h"
#include "hosts/clusters/scheduler.h"

#include <mutex>

namespace tw {

/// Slurm, through its commands on a host. The latest answer is kept in a file on this machine, so that all Trainwatch
/// programs together ask only twice a minute.
class Slurm final : public Scheduler {
public:
    static constexpr qint64 kPauseMs = 30'000;

    explicit Slurm(HostPtr host);

    [[nodiscard]] JobList jobs(Freshness freshness, const QList<ClusterJob>& awaited) const override;
    [[nodiscard]] std::optional<Problem> cancel(const ClusterJob& job) const override;

private:
    struct Answer {
        qint64 askedMs = 0;
        QString jobs = {};
        QString sluids = {};
        QString steps = {};
        QString endings = {};
        QStringList endingsAsked = {};
        QString error = {};         ///< If set, the other fields are from an earlier answer.
        int accountingFailures = 0; ///< How many calls of sacct have failed in a row.
    };

    [[nodiscard]] CommandResult run(const QStringList& command) const;
    void load() const;
    void save() const;
    void ask(const QList<ClusterJob>& awaited) const;

    HostPtr m_host;
    QString m_file;
    mutable std::mutex m_mutex;
    mutable Answer m_answer;
    mutable Deadline m_absenceEnd; ///< Until then, Slurm is taken not to be installed.
};

} // namespace tw
